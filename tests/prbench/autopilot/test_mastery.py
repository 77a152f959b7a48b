"""The saturation draft says what is mastered, and its commands start the next season."""

import re

import pytest
from dial import GENERATE, HIGHEST, add_dial, as_good_as_named
from helpers import SALT


@pytest.fixture
def operator(empty, api, monkeypatch):
    add_dial(monkeypatch)
    monkeypatch.setenv("PRBENCH_SALT", SALT)
    api.respond = as_good_as_named
    return empty


def draft_after_a_day(operator, *models, splits=("public", "holdout")):
    operator.configure(splits=splits, pinned_models=[f"local:{model}" for model in models])
    operator.ok("auto")
    return (operator / "drafts/saturation.md").read_text()


def start(operator, flags=""):
    operator.ok(f"{GENERATE} {flags}")
    operator.commit()


def follow(operator, draft):
    """Run the draft's commands, and give the split, level and size of each data set that they made."""
    before = len(operator.receipts("dataset"))
    for command in re.findall(r"^    python3 -m prbench (.*)", draft, re.MULTILINE):
        operator.ok(command)
    return [(each["split"], each["level"], each["size"]) for each in operator.receipts("dataset")[before:]]


def verdicts_by_level(draft):
    return re.findall(r"^\| (\d+) \| 2 \|.* (\w+) \|$", draft, re.MULTILINE)


def test_the_level_is_kept_until_the_best_model_masters_it(operator):
    start(operator, "--level 10")
    draft = draft_after_a_day(operator, "upto-0", "upto-5")
    assert "the best model, local:upto-5, has mastered" in draft and "| Kind of fault |" in draft
    assert verdicts_by_level(draft) == [("0", "MASTERED"), ("5", "MASTERED"), ("10", "open")]
    assert "Keep level 10: the best model has not mastered it on public" in draft
    assert "come from public and revealed sets" in draft
    assert follow(operator, draft) == [("holdout", 10, 3)]


def test_a_mastered_level_is_raised_as_far_as_the_dial_goes(operator):
    start(operator)
    draft = draft_after_a_day(operator, "upto-99")
    assert "Raise the top level to 12" in draft
    assert follow(operator, draft) == [("public", 12, 6), ("holdout", 12, 3)]
    assert len(operator.receipts("reveal")) == 1 and len(operator.receipts("commit")) == 2

    draft = draft_after_a_day(operator)
    assert "Keep level 12: no model has a score" in draft and "## last season's holdout" in draft
    draft = draft_after_a_day(operator, "upto-99")
    assert follow(operator, draft) == [("public", HIGHEST, 6), ("holdout", HIGHEST, 3)]
    assert "That is the highest level" in draft_after_a_day(operator, "upto-99")


def test_a_holdout_alone_speaks_once_it_is_revealed(operator):
    operator.ok("generate --split holdout --holdout-n 6")
    operator.commit()
    draft = draft_after_a_day(operator, "upto-99", splits=["holdout"])
    assert not verdicts_by_level(draft) and "Keep level 8: no model has a score" in draft
    follow(operator, draft)
    draft = draft_after_a_day(operator, splits=["holdout"])
    assert "mastered level 8 on last season's holdout. Raise the top level to 12" in draft
