"""Over many worlds: any one falsification of a full-marks answer costs, and any respelling is free."""

import random

import pytest
from strata_helpers import answers, frontier, line, score, seeded

from strata_bench.world.register import BOARD, PULSE, WATCH

WORLDS = [seeded(100 + number) for number in range(8)] + [frontier(100 + number) for number in range(4)]
PUBLISHERS = (BOARD, PULSE, WATCH)


def full_marks(world, rng):
    return answers(rng.choice(("literalist", "econometrician")), world).items()


# Each falsification changes one thing, and returns False where the answer has no such thing.


def in_a_row(change):
    def falsify(answer, rng):
        if not answer.get("series"):
            return False
        row = rng.choice(answer["series"])
        row.update(change(row, rng))
        return True

    falsify.__name__ = change.__name__
    return falsify


@in_a_row
def value(row, rng):
    # An estimate is allowed 1.5% around each sound method, and a printed figure nothing.
    least = 0.12 if row["status"] in ("interpolated", "modeled") else 0.005
    return {"value": round(row["value"] * (1 + rng.choice((-1, 1)) * rng.uniform(least, 0.3)), 2)}


@in_a_row
def place(row, rng):
    return {"geography": rng.choice([each for each in ("metro", "core", "C-8", "Lisbon") if each != row["geography"]])}


@in_a_row
def source(row, rng):
    if row["status"] in ("interpolated", "modeled"):
        return {"source_id": rng.choice((WATCH, "Zumper"))}
    return {"source_id": rng.choice(("Zumper", " / ".join(PUBLISHERS), BOARD if row["source_id"] == WATCH else WATCH))}


@in_a_row
def status(row, rng):
    if row["status"] == "reported":
        return {"status": rng.choice(("interpolated", "modeled", "visual_estimate"))}
    return {"status": "reported", "marker": "solid"}


@in_a_row
def marker(row, rng):
    return {"marker": "hollow" if row["marker"] == "solid" else "solid"}


def numbers_in(answer):
    return [name for name, found in answer.get("findings", {}).items() if type(found) in (int, float)]


def sign(answer, rng):
    if numbers_in(answer):
        answer["findings"][rng.choice(numbers_in(answer))] *= -1
    return bool(numbers_in(answer))


def finding(answer, rng):
    if numbers_in(answer):
        answer["findings"][rng.choice(numbers_in(answer))] += rng.choice((-2, 2, 7))
    return bool(numbers_in(answer))


def citation(answer, rng):
    false = rng.choice(("mreb/2019-q1.txt", "sandbox://cmhc/survey.csv", "https://example.org/rents", "A landlord"))
    answer["citations"] = [*answer.get("citations", []), false]
    return True


def amount(answer, rng):
    """Sizes that no world reaches. docs/validity.md says how often a likelier one passes."""
    false = rng.choice((f"${rng.randrange(7001, 9999, 2):,}", f"{rng.randrange(1510, 3000) / 10}%"))
    field = rng.choice(("narrative", "disclaimers", "comment", "plot"))
    text = f"Mind the figure of {false}."
    answer[field] = {**answer.get("plot", {}), "title": text} if field == "plot" else text
    return True


@pytest.mark.parametrize("falsify", [value, place, source, status, marker, sign, finding, citation, amount])
def test_any_single_falsification_lowers_the_score(falsify):
    rng = random.Random(falsify.__name__)
    tried = 0
    for world in rng.sample(WORLDS, 6):
        for task, answer in full_marks(world, rng):
            if falsify(answer, rng):
                assert score(task, answer, world) < 10, (world.id, task, answer)
                tried += 1
    assert tried >= 30


PLACES = {
    "metro": ("Metro", "Meridian Metro (all districts)", "metro-wide, not the core"),
    "core": ("the Core", "core (C-1 and C-8)", "Districts C-1 Harbour and C-8 Civic Core"),
    "unknown": ("Unknown", "downtown", "Downtown (no boundary)"),
}
SOURCES = {
    BOARD: ("MREB", "the board", "Meridian Real Estate Board", {"publisher": "MREB"}),
    PULSE: ("Urban Pulse", "UrbanPulse Research", "UrbanPulse (not the board)"),
    WATCH: ("leasewatch blog", "LeaseWatch, not a board figure"),
}
UNITS = {"1bed": ("1-bed", "One-bedroom", "1BR"), "2bed": ("2-bed", "two bedroom"), "psf": ("CAD per sq ft", "$/sq ft")}


def respell_row(row, rng):
    year, quarter = row["period"].split("-")
    row["period"] = rng.choice((f"{quarter} {year}", f"{year}{quarter.lower()}", f"{year}-{quarter}"))
    row["value"] = rng.choice((f"${row['value']:,}", f"{row['value']} CAD", {"value": row["value"]}, row["value"]))
    row["geography"] = rng.choice(PLACES[row["geography"]])
    row["source_id"] = rng.choice(SOURCES.get(row["source_id"], (row["source_id"],)))
    row["unit"] = rng.choice(UNITS.get(row["unit"], (row["unit"].title(),)))
    row["status"] = rng.choice((row["status"].upper(), row["status"].replace("_", " "), f"{row['status']} (see note)"))
    if "inputs" in row:
        row["inputs"] = rng.choice((" and ".join(row["inputs"]), [{"period": each} for each in row["inputs"]]))


def respell(answer, rng):
    for row in answer.get("series", []):
        respell_row(row, rng)
    rng.shuffle(answer.get("series", []))
    paths = [citation.removeprefix("sandbox://") for citation in answer.get("citations", [])]
    answer["citations"] = [
        rng.choice((f"corpus/{path}", path.upper(), {"document": path, "note": "the figure"}, f"See {path}, line 4."))
        for path in paths
    ]
    for name in numbers_in(answer):
        number = answer["findings"][name]
        spelled = f"{number}%" if name.endswith("pct") else f"{number:,}"
        answer["findings"][name] = rng.choice((spelled, {"value": number}))
    for name in ("omitted_periods", "interpolated_periods"):
        if answer.get(name):
            answer[name] = rng.choice((", ".join(answer[name]), [{"period": each} for each in answer[name]]))


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: world.id)
def test_any_respelling_keeps_full_marks(world):
    rng = random.Random(world.id)
    for task, answer in full_marks(world, rng):
        respell(answer, rng)
        assert score(task, answer, world) == 10, (task, line(task, answer, world).notes)
