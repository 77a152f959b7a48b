"""Episodes, rewards and pickles, as a training loop uses them."""

import pickle
import random
import re
from statistics import mean

import pytest
from helpers import REPOSITORY, process, write_rows
from tiny_counties import TRUTH, use_tiny_counties

import prbench
from prbench.benchmarks import CATALOG


@pytest.mark.parametrize("split", ["public", "public_hard", "public_frontier", "strata_public"])
def test_lazy_policies_earn_little_and_the_careful_baseline_much(split):
    benchmark, recipe = CATALOG.recipe(split)
    problems = [prbench.problem(split, seed="r", index=index) for index in range(36 if "strata" in split else 200)]
    rewards = {
        name: mean(problem.grade(solve(problem.item)).reward for problem in problems)
        for name, solve in benchmark.baselines(recipe.tier).items()
    }
    assert next(iter(rewards.values())) > 0.8
    assert max(rewards.get(name, 0) for name in ("naive", "paranoid", "blind", "extractor")) < 0.1


def test_a_better_answer_never_earns_less():
    rng = random.Random(5)
    problem = prbench.problem("public_hard", seed="r", index=0)
    careful = CATALOG.recipe("public_hard")[0].baselines("hard")["rules"](problem.item)
    answers = [{**careful, "estimate_usd": careful["estimate_usd"] * rng.uniform(0.7, 1.3)} for _ in range(50)]
    answers += [{name: value for name, value in careful.items() if rng.random() < 0.8} for _ in range(50)]
    rewards = [score.reward for score in sorted(map(problem.grade, answers), key=lambda score: score.composite)]
    assert rewards == sorted(rewards) and rewards[0] == 0 and 0.5 < rewards[-1] <= 1


def test_a_county_has_its_level_and_budget_and_its_pickle_grades_without_building(monkeypatch):
    built = use_tiny_counties(monkeypatch)
    problems = [
        prbench.problem("county_public", seed="t", index=index, level=3, queries=2) for index in range(0, 18, 3)
    ]
    assert built == [3] * 6
    copy = pickle.loads(pickle.dumps(problems[0]))
    assert copy.grade({"estimate": TRUTH, "p10": TRUTH, "p90": TRUTH}).reward == 1 and len(built) == 6

    assert [tool["name"] for tool in copy.tools] == ["sql"] and copy.tools[0]["parameters"]["required"] == ["query"]
    for _ in range(2):
        with copy.episode() as episode:
            assert episode.opening.startswith(copy.item.task) and "You have 2 queries" in episode.opening
            results = [episode.call("sql", {"query": "SELECT count(*) AS n FROM sales"}) for _ in range(3)]
        assert results[0].splitlines() == ["n", "1", "[1 query left.]"] and "not run" in results[2]
    with copy.episode() as episode:
        assert episode.call("sql", '{"query": "SELECT count(*) AS n FROM sales"}') == results[0]
        assert episode.call("sql", '{"query": "SEL').startswith("Error")


def test_strata_reads_its_documents_in_an_episode_and_a_packet_has_no_tools():
    problem = prbench.problem("strata_public", seed="t", index=0)
    with problem.episode() as episode:
        path = episode.call("list_files", {}).splitlines()[0]
        assert episode.call("read_file", {"path": path}) == problem.item.documents[path]
        assert problem.item.documents[path] not in episode.opening
    packet = prbench.problem("public", seed="t", index=0)
    with packet.episode() as episode:
        assert (packet.tools, episode.opening) == ([], packet.item.prompt)


@pytest.mark.parametrize(
    ("split", "options", "said"),
    [
        ("public", {"level": 2}, "has no levels"),
        ("public", {"queries": 2}, "has no budget"),
        ("county_public", {"level": 99}, "from 0 to 32"),
        ("county_public", {"queries": 0}, "1 or more"),
    ],
)
def test_a_level_or_budget_that_cannot_be_is_refused(split, options, said):
    with pytest.raises(prbench.BenchError, match=said):
        prbench.problem(split, seed=1, index=0, **options)


@pytest.mark.slow
def test_the_documented_training_script_runs(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (REPOSITORY / "docs/python-api.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "train.py").write_text(next(example for example in examples if "rollout" in example))
    assert process("train.py", cwd=tmp_path).out.startswith("64 rollouts")


def test_submit_makes_a_public_split_that_the_workspace_lacks(empty, tmp_path):
    items = prbench.load_items("public", root=tmp_path)
    write_rows(tmp_path / "answers.json", [{"id": item.id, "response": "No idea."} for item in items])
    assert "Generated public" in empty.ok("submit --split public --name m", tmp_path / "answers.json").text
    assert "holdout" in empty.refused("submit --split holdout --name m", tmp_path / "answers.json")
