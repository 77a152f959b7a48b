"""What `verify` catches. docs/audit.md sums it up."""

import random
import shutil

import pytest
from helpers import SALT, rows, snapshot, write_rows

from benchcore.base import files
from prbench.parcel.benchmark import PARCEL
from prbench.parcel.scoring.scorer import ParcelScorer

LEDGER, REPLIES, GRADES = "receipts/ledger.jsonl", "results/000010/replies.jsonl", "results/000010/grades-v3.jsonl"


def edit(workspace, name, old, new):
    data = (workspace / name).read_bytes()
    assert old in data
    (workspace / name).write_bytes(data.replace(old, new, 1))


def edit_lines(workspace, name, change):
    (workspace / name).write_bytes(b"".join(change((workspace / name).read_bytes().splitlines(keepends=True))))


def rechained(change):
    def alter(workspace):
        receipts = workspace.receipts()
        workspace.rechain(change(receipts) or receipts)

    return alter


def cut_the_tail(workspace):
    edit_lines(workspace, LEDGER, lambda lines: lines[:16])
    shutil.rmtree(workspace / "results/000016")


def empty_everything(workspace):
    (workspace / LEDGER).write_bytes(b"")
    shutil.rmtree(workspace / "results")


def swap_the_key(workspace):
    key = rows(workspace / "data/holdout/key.jsonl")
    write_rows(workspace / "data/holdout/key.jsonl", [{**row, "truth_value": 1} for row in key])


def replace_the_commitment(workspace):
    workspace.ok("reveal --salt", SALT)
    rechained(lambda receipts: receipts[3].update(key_commitment="0" * 64))(workspace)


def swap_a_reply_and_rehash(workspace):
    best = (workspace / "results/000004/replies.jsonl").read_bytes().split(b"\n")[0]
    edit_lines(workspace, REPLIES, lambda lines: [best + b"\n", *lines[1:]])
    rechained(lambda receipts: receipts[11].update(sha256=files.sha256(best)))(workspace)


def drop_a_model_from_the_queue(receipts):
    receipts[-1].update(known=receipts[-1]["queued"], queued=[])


NEED_A_CHECKPOINT = {
    "1 rewritten chain": (rechained(lambda receipts: receipts[10].update(solver="star", kind="function")), "rewritten"),
    "2 cut tail": (cut_the_tail, "cut"),
    "8 commitment replaced while sealed": (rechained(lambda r: r[3].update(key_commitment="0" * 64)), "rewritten"),
}
ALTERATIONS = {
    "1 reply swapped and rehashed": (swap_a_reply_and_rehash, "re-scoring gives"),
    "2 emptied": (empty_everything, "missing or empty"),
    "3 file deleted": (lambda w: (w / REPLIES).unlink(), "missing"),
    "3 row deleted": (
        lambda w: edit_lines(w, REPLIES, lambda lines: lines[1:]),
        f"1 problem, the first at {REPLIES}:1 (item public-0001)",
    ),
    "3 row repeated": (lambda w: edit_lines(w, REPLIES, lambda lines: lines + lines[:1]), "without a receipt"),
    "4 summary": (rechained(lambda receipts: receipts[15]["summary"].update(composite=10**6)), "don't reproduce"),
    "4 sealed summary": (
        rechained(lambda receipts: receipts[20]["summary"].update(composite=10**6)),
        "don't reproduce",
    ),
    "4 item score": (lambda w: edit(w, GRADES, b'"score":', b'"score":1'), f"{GRADES}:1 (item public-0001)"),
    "5 solver renamed": (lambda w: edit(w, LEDGER, b'"naive"', b'"star"'), "prev is not"),
    "5 run renamed": (lambda w: (w / "results/000010").rename(w / "results/star"), "no receipt"),
    "5 invented file": (lambda w: (w / "results/star.json").write_text("{}"), "no receipt"),
    "6 public key removed": (lambda w: (w / "data/public/key.jsonl").unlink(), "missing"),
    "7 key swapped": (swap_the_key, "data/holdout/key.jsonl"),
    "8 commitment replaced": (replace_the_commitment, "does not open"),
    "8 committed after the run": (rechained(lambda r: [*r[:3], r[16], r[3]]), "before its commitment"),
    "9 prompt": (lambda w: edit(w, "data/public/items.jsonl", b"sqft", b"SQFT"), "items.jsonl"),
    "9 metadata": (lambda w: edit(w, "data/public/meta.json", b"parcel", b"Parcel"), "meta.json"),
    "10 second receipt": (rechained(lambda r: [*r[:20], r[19], r[20]]), "a second answer"),
    "13 blank line": (lambda w: edit(w, LEDGER, b"\n", b"\n\n"), f"{LEDGER}:2"),
    "13 repeated key": (lambda w: edit(w, LEDGER, b'"scorer":3', b'"scorer":4,"scorer":3'), "repeated key"),
    "line endings": (lambda w: edit_lines(w, REPLIES, lambda lines: [x[:-1] + b"\r\n" for x in lines]), "CRLF"),
}


@pytest.mark.parametrize("name", ALTERATIONS)
def test_an_alteration_fails_with_its_place(season, name):
    alter, message = ALTERATIONS[name]
    alter(season)
    before = snapshot(season.root)
    said = season.refused("verify", status=1)
    assert message in said and said.splitlines()[-1].startswith("[verify] FAIL")
    assert snapshot(season.root) == before


@pytest.mark.parametrize("name", NEED_A_CHECKPOINT)
def test_a_whole_rewrite_fails_against_a_checkpoint_and_verify_says_when_it_has_none(season, name, tmp_path):
    alter, message = NEED_A_CHECKPOINT[name]
    season.ok("checkpoint -o", tmp_path / "checkpoint")
    alter(season)
    assert "none given" in season.ok("verify").out
    assert message in season.refused("verify --checkpoint", tmp_path / "checkpoint", status=1)


def test_12_an_edited_model_queue_fails_against_a_checkpoint_only(season, tmp_path):
    seen = {"type": "seen", "time": "2026-01-01T00:00:00Z", "provider": "local", "known": [], "queued": ["rival"]}
    season.rechain([*season.receipts(), seen])
    season.ok("checkpoint -o", tmp_path / "checkpoint")
    rechained(drop_a_model_from_the_queue)(season)
    season.ok("verify")
    assert "rewritten" in season.refused("verify --checkpoint", tmp_path / "checkpoint", status=1)


def test_6_a_sealed_sets_absent_key_is_counted_as_unchecked(season):
    (season / "data/holdout/key.jsonl").unlink()
    verdict = season.json("verify")
    assert (verdict["answers"]["rescored"], verdict["answers"]["sealed"], len(verdict["unchecked"])) == (8, 3, 1)
    season.refused("verify --strict", status=1)


def test_a_sealed_total_that_contradicts_its_parts_fails_without_the_key(season):
    shutil.rmtree(season / "data/holdout")
    rechained(lambda receipts: receipts[20]["summary"].update(composite=10**6))(season)
    assert "does not follow from its parts" in season.refused("verify", status=1)


def test_11_cherry_picked_runs_stay_unranked(season):
    assert "limited" in season.json("run --solver oracle --split public --limit 1")["unranked"]
    repeat = "run --solver rules --split public --again"
    assert season.json(repeat)["unranked"] == "repeats run 4"
    season.ok("retract 4 --reason unlucky")
    board = season.json("leaderboard")["boards"][0]
    assert [entry["solver"] for entry in board["ranked"]] == ["naive"]
    season.ok("run --solver rules --split public")
    assert season.json("leaderboard")["boards"][0]["ranked"][0]["replaces_retracted"] == [4]
    season.ok("verify --strict")


def test_12_an_altered_scorer_no_longer_gives_the_recorded_scores(season, monkeypatch):
    monkeypatch.setattr(ParcelScorer, "weights", {**PARCEL.weights, "valuation": 31})
    season.refused("verify", status=1)


def test_litter_is_no_fault(season):
    for name in ("data/.DS_Store", "results/000004/._replies.jsonl", "receipts/Thumbs.db"):
        (season / name).write_text("x")
    season.ok("verify --strict")


def test_reproduce_catches_a_picked_data_set_and_a_false_baseline(empty, monkeypatch):
    with monkeypatch.context() as patch:
        generate = PARCEL.generate
        patch.setattr(PARCEL, "generate", lambda split, seed, prefix, size: generate(split, "picked", prefix, size))
        empty.ok("generate --split public --public-n 3")
    empty.ok("run --solver naive --split public")
    rechained(lambda receipts: receipts[2].update(solver="rules"))(empty)
    empty.ok("verify --strict")
    said = empty.refused("verify --reproduce", status=1)
    assert "gives another data set" in said and "does not give this reply" in said


def single_edit(rng, data):
    lines = data.splitlines(keepends=True)
    line, other, position = rng.randrange(len(lines)), rng.randrange(len(lines)), rng.randrange(len(data))
    swapped = list(lines)
    swapped[line], swapped[other] = lines[other], lines[line]
    return rng.choice(
        [
            *[data[:position] + bytes([rng.choice([rng.randrange(256), data[position] ^ 1])]) + data[position + 1 :]]
            * 4,
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join(lines[: line + 1] + lines[line:]),
            b"".join(swapped),
            None,
        ]
    )


@pytest.mark.slow
def test_a_thousand_single_edits_each_fail(season, tmp_path):
    season.ok("reveal --salt", SALT)
    season.ok("checkpoint -o", tmp_path / "checkpoint")
    rng = random.Random(5)
    bound = {name: data for name, data in sorted(snapshot(season.root).items()) if "/" in name}
    names, tail = [*bound, *[LEDGER] * 5], bound[LEDGER].splitlines(keepends=True)[-1]
    for _ in range(1000):
        name = rng.choice(names)
        while (edited := single_edit(rng, bound[name])) == bound[name]:
            pass
        (season / name).unlink()
        if edited is not None:
            (season / name).write_bytes(edited)
        tail_changed = name == LEDGER and edited and not edited.endswith(tail)
        season.refused("verify", *(["--checkpoint", tmp_path / "checkpoint"] if tail_changed else []), status=1)
        (season / name).write_bytes(bound[name])
    season.ok("verify --strict --reproduce --checkpoint", tmp_path / "checkpoint")


def test_a_day_that_no_calendar_has_fails(season):
    season.rechain([{**row, "time": "2026-99-01T00:00:00Z"} for row in season.receipts()])
    assert "time is missing or malformed" in season.refused("verify", status=1)
