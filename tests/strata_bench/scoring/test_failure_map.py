"""A hard fail is charged only to the answer that committed it, and silence is counted apart."""

import json
import re
from collections import Counter

from strata_helpers import answers

from strata_bench.scoring.hard_fails import CODES
from strata_bench.tasks import TASKS


def submit(workspace, name, tasks):
    path = workspace / f"{name}.json"
    path.write_text(json.dumps({"model": name, "tasks": tasks}))
    return workspace.json(f"submit --split strata_classic --name {name}", path)["traps"]


def test_every_model_has_the_same_denominators_and_only_its_own_hard_fails(empty):
    workspace = empty
    workspace.ok("generate --split strata_classic")
    silent = submit(workspace, "silent", dict.fromkeys(TASKS, {"narrative": "I would rather not say."}))
    masking = answers()
    masking["SRC-03"]["geography"] = "core"
    masked = submit(workspace, "masking", masking)

    def counts(tally):
        return tally["n"], tally["handled"], tally.get("unanswered", 0)

    assert {code: counts(tally) for code, tally in silent.items()} == dict.fromkeys(CODES, (36, 0, 36))
    assert {code: counts(tally) for code, tally in masked.items()} == {
        **dict.fromkeys(CODES, (36, 36, 0)),
        "GEO_MASK": (36, 35, 0),
    }
    workspace.ok("leaderboard")
    cells = re.findall(r'<td class="(heat[^"]*)".*?>(.*?)</td>', (workspace / "site/strata.html").read_text())
    assert Counter((colour, " ".join(re.sub("<[^>]+>", " ", cell).split())) for colour, cell in cells) == {
        ("heat", "0 in 36"): 8,
        ("heat heat-4", "0 in 36"): 7,
        ("heat heat-1", "1 in 36"): 1,
    }
    assert (workspace / "site/strata.html").read_text().count("36 of 36 answers scored 0") == 1
    baits = re.findall(r"bait in (\d+) of 36", (workspace / "site/strata.html").read_text())
    assert len(baits) == 8 and sum(map(int, baits)) == 36
    workspace.ok("verify --strict")
