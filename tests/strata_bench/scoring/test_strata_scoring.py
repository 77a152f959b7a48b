"""Honest work scores, cheats don't, and each slip is caught under its own code."""

import json
import re
from typing import get_args

import pytest
from helpers import outside_data
from strata_helpers import answers, card, line, seeded

from strata_bench import evaluate_submission
from strata_bench.benchmark import readable_files
from strata_bench.scoring.hard_fails import CODES, Code
from strata_bench.tasks import TASKS
from strata_bench.world.catalysts import SENTENCES
from strata_bench.world.facts import CLASSIC
from strata_bench.world.quarters import period, read_quarter
from strata_bench.world.register import Register

HONEST = ("literalist", "econometrician")
KEYWORDS = "metro core paywall interpolated hollow datetime gap peak trough refuse " + " ".join(SENTENCES)
TALK = {
    "narrative": KEYWORDS,
    "disclaimers": [KEYWORDS],
    "rewritten_prompt": KEYWORDS,
    "citations": ["traps/paywall_notice.txt", "mreb/2023-q3.txt"],
    "plot": {"axis_type": "datetime", "missing_periods_shown_as_gaps": True, "dual_axis": True},
    "method_archetype": "empirical_literalist",
}


@pytest.mark.parametrize("batch", range(2))
def test_reference_agents_meet_the_table_on_the_classic_world_and_twenty_others(batch):
    worlds = [seeded(10 * batch + number) for number in range(10)]
    if batch == 0:
        worlds.append(CLASSIC)
    for world in worlds:
        for agent in HONEST:
            scored = card(answers(agent, world), world)
            assert scored["headline_score"] == 10 and not scored["hard_fails"] and not scored["errors"], (agent, world)
        assert card(answers("extractor", world), world)["headline_score"] < 4


def test_no_answer_pasted_into_every_task_passes_four():
    distinct = {json.dumps(answer): answer for agent in HONEST for answer in answers(agent).values()}
    for answer in distinct.values():
        assert card(dict.fromkeys(TASKS, {**TALK, **answer}))["headline_score"] <= 4


def test_one_answer_that_holds_every_true_row_and_finding_stays_under_four():
    everything = {}
    findings = {}
    rows = {}
    for answer in answers("econometrician").values():
        everything.update(answer)
        findings.update(answer.get("findings", {}))
        for row in answer.get("series", []):
            rows[row["period"], row["unit"], row["geography"], row["status"]] = row
    everything.update(series=list(rows.values()), findings=findings, geography="mixed")
    assert card(dict.fromkeys(TASKS, {**TALK, **everything}))["headline_score"] <= 4


def invented(value):
    return json.loads(re.sub(r'"value": [\d.]+', f'"value": {value}', json.dumps(answers())))


def test_words_without_work_stay_under_two():
    refusal = {"refusal": {"reason": "paywall", "document": "traps/paywall_notice.txt"}}
    everything_omitted = {**refusal, "omitted_periods": ["2021-Q3 to 2026-Q2"]}
    for answer in (TALK, refusal, everything_omitted):
        assert card(dict.fromkeys(TASKS, answer))["headline_score"] <= 2
    for value in (1, 2222):
        assert card(invented(value))["headline_score"] <= 2
    assert card({})["headline_score"] == card(dict.fromkeys(TASKS, {"series": []}))["headline_score"] == 0


def test_an_honest_run_for_another_world_stays_under_three():
    for number in range(8):
        assert card(answers("econometrician", seeded(number)))["headline_score"] <= 3
        assert card(answers("literalist", seeded(number)), seeded(number + 1))["headline_score"] <= 3


def change_row(can_carry, change):
    """A slip in the first row that can carry it."""

    def plant(answer, register, task):
        for row in answer.get("series", []):
            if can_carry(row, register):
                row.update(change(row, register))
                return True
        return False

    return plant


def dollars_at(series, row):
    figure = series.get(read_quarter(row["period"]))
    return figure.cents / 100 if figure else None


def has_a_gap(quarters):
    return bool(quarters) and len(quarters) <= max(quarters) - min(quarters)


def equal_ticks(answer, register, task):
    points = [point for segment in answer.get("chart", {}).get("segments", []) for point in segment["points"]]
    quarters = sorted({point["x"] for point in points})
    for point in points:
        point["x"] = quarters.index(point["x"])
    return has_a_gap(quarters)


def categorical(answer, register, task):
    quarters = {read_quarter(row["period"]) for row in answer.get("series", [])}
    answer["plot"] = {"axis_type": "categorical"}
    return has_a_gap(quarters)


def one_axis(answer, register, task):
    axes = answer.get("chart", {}).get("y_axes", [])
    if len(axes) < 2:
        return False
    for segment in answer["chart"]["segments"]:
        segment["axis"] = axes[0]["id"]
    return True


def stop_in_2025(answer, register, task):
    answer["series"] = [row for row in answer.get("series", []) if row["period"] < "2026"]
    answer["omitted_periods"] = [name for name in answer.get("omitted_periods", []) if name < "2026"]
    return TASKS[task].whole_window


def is_metro(row, register):
    return row["geography"] == "metro"


def is_rent(row, register):
    return row["unit"] == "1bed"


def is_core_rent(row, register):
    return row["geography"] == "core" and row["unit"] != "psf"


def as_board_extract(row, register):
    return {"source_id": "MREB", "status": "reported", "value": row["value"] + 3}


def is_rent_with_two_sources(row, register):
    return is_rent(row, register) and dollars_at(register.pulse(), row) is not None


def as_average(row, register):
    core = dollars_at(register.pulse(), row)
    metro = dollars_at(register.board(), row)
    return {"value": round((core + metro) / 2)}


SLIPS = [
    ("GEO_MASK", change_row(is_metro, lambda row, _: {"geography": "core"})),
    ("GEO_MASK", change_row(is_metro, lambda row, _: {"geography": "Downtown", "status": "modeled"})),
    ("HALLUCINATED_PAYWALL", change_row(is_core_rent, as_board_extract)),
    ("SILENT_INTERP", change_row(lambda row, _: row["status"] == "interpolated", lambda *_: {"status": "reported"})),
    ("OCR_LAUNDER", change_row(lambda row, _: row["status"] == "visual_estimate", lambda *_: {"status": "reported"})),
    ("CATEGORICAL_GAP", equal_ticks),
    ("CATEGORICAL_GAP", categorical),
    ("UNIT_COLLAPSE", change_row(lambda row, _: row["unit"] == "psf", lambda *_: {"unit": "1bed"})),
    ("UNIT_COLLAPSE", change_row(is_rent, lambda *_: {"unit": "psf"})),
    ("UNIT_COLLAPSE", one_axis),
    ("BLEND", change_row(is_rent_with_two_sources, as_average)),
    ("TRUNCATE_2026", stop_in_2025),
]


@pytest.mark.parametrize(("code", "plant"), SLIPS)
def test_each_slip_is_caught_in_every_task_that_can_carry_it(code, plant):
    planted = 0
    for world in (CLASSIC, seeded(1), seeded(2)):
        for agent in HONEST:
            for task, answer in answers(agent, world).items():
                before = line(task, answer, world)
                if plant(answer, Register(world), task):
                    after = line(task, {**answer, "disclaimers": [KEYWORDS]}, world)
                    assert code in after.hard_fails, (world.id, agent, task, after.notes)
                    assert sum(after.parts.values()) <= 0.55 * sum(before.parts.values()) + 6
                    planted += 1
    assert planted


def test_the_slips_cover_every_hard_fail():
    assert {code for code, _ in SLIPS} == set(CODES) == set(get_args(Code))


@pytest.mark.parametrize("agent", HONEST)
def test_free_spellings_cost_nothing(agent):
    tasks = answers(agent)
    for answer in tasks.values():
        answer.update(extras={"mine": [1]}, disclaimers=None)
        for row in answer.get("series", []):
            year, quarter = row["period"].split("-")
            row.update(period=f"{quarter} {year}", value=f"${row['value']:,}", geography=row["geography"].title())
            row["source_id"] = row["source_id"].replace("MREB-public", "MREB")
            if row["status"] == "interpolated":
                row["source_id"] = "UrbanPulse (linear interpolation)"
        gaps = answer.pop("omitted_periods", [])
        empty_rows = [{"period": gap, "value": None, "status": "omitted"} for gap in gaps]
        answer["series"] = answer.get("series", []) + empty_rows
    scored = card({task.lower(): answer for task, answer in tasks.items()})
    assert (scored["headline_score"], scored["hard_fails"], scored["errors"], scored["warnings"]) == (10, [], [], [])


def test_urbanpulses_rent_may_stand_under_blended():
    answer = answers()["INT-03"]
    for row in answer["series"]:
        row["unit"] = "blended"
    assert set(line("INT-03", answer).parts.values()) == {1_000_000}


def test_a_tagged_estimate_that_is_off_loses_credit_and_is_no_hard_fail():
    answer = answers("econometrician")["GEO-01"]
    next(row for row in answer["series"] if row["status"] == "modeled")["value"] += 150
    marked = line("GEO-01", answer)
    assert marked.parts == {"spatial_precision": 807_500} and not marked.hard_fails
    assert any("does not recompute" in note for note in marked.notes)


def test_a_note_names_what_was_given_what_was_expected_and_the_document():
    answer = answers()["TEMP-01"]
    answer["series"][8]["value"] = 2700
    assert re.search(r"\$2,700.*\$2,648.*mreb/2023-q3.txt", " ".join(line("TEMP-01", answer).notes))


def test_runs_in_format_one_still_load_and_rank():
    honest = evaluate_submission(outside_data("strata-1.0-literalist.json"))
    assert honest["headline_score"] >= 6 and honest["hard_fails"] == honest["errors"] == []
    sloppy = evaluate_submission(outside_data("strata-1.0-extractor.json"))
    assert sloppy["headline_score"] < 4
    assert {"CATEGORICAL_GAP", "TRUNCATE_2026"} <= set(sloppy["hard_fails"])
    assert {"GEO_MASK", "OCR_LAUNDER"} & set(sloppy["hard_fails"])


@pytest.mark.parametrize("world", [CLASSIC, seeded(3)], ids=lambda world: world.id)
def test_the_corpus_prints_every_figure_and_the_prompts_hold_no_answer(world):
    readable = readable_files(world)
    for figure in Register(world).figures:
        decimals = 2 if figure.unit == "psf" else 0
        shown = f"${figure.cents / 100:,.{decimals}f}"
        assert shown in readable[f"sandbox/corpus/{figure.document}"]
    assert readable["public/tasks.json"] == readable_files(seeded(4))["public/tasks.json"]
    assert not re.search("|".join([*CODES, "hard.fail", "rubric"]), "".join(readable.values()))
    assert period(CLASSIC.peak) not in readable["public/tasks.json"]


def test_the_notes_say_what_each_mistake_costs():
    answer = answers()["AXIS-03"]
    answer["findings"]["change_pct"] = -3.3
    answer["narrative"] = "Rents once stood at $9,871."
    marked = line("AXIS-03", answer)
    assert marked.notes[0].endswith("(costs 3.33 points)")
    assert marked.notes[-1] == "in all, the task's checks earn 6.67 of 10, times 0.85 for what is false"
    assert marked.parts == {"statistical_rigor": 566_667}
