"""SYN: saying what the numbers mean."""

from __future__ import annotations

from strata_bench.answers.answer import Brief, Regime
from strata_bench.answers.vocabulary import sources_in
from strata_bench.scoring.hard_fails import HardFail
from strata_bench.scoring.sheet import NONE, Sheet, overlap, percent_change, ratio
from strata_bench.scoring.task import NARRATIVE, SOURCE, STATISTICAL, Task
from strata_bench.tasks import checks
from strata_bench.tasks.geo import OR_DECLINE
from strata_bench.world.catalysts import SENTENCES
from strata_bench.world.quarters import LAST, WINDOW, period
from strata_bench.world.register import board_release

TOGETHER_WITHIN = 200


def _regimes(sheet: Sheet) -> None:
    world, board = sheet.world, sheet.register.board()
    sheet.quoted(board)
    turns = (0, world.peak, world.trough, LAST)
    rows = sheet.figures(3, board, turns)
    given = list(sheet.given("regimes") or ())
    # A turning point may open a regime as well as close one.
    for regime, start, end, causes in zip([*given, *[Regime()] * 3], turns, turns[1:], world.catalysts):
        dated = regime.start in (start, start + bool(start)) and regime.end == end
        earned = (dated + 2 * overlap(regime.catalysts, causes)) / 3 * ratio(3, max(3, len(given)))
        expected = f"{period(start)} to {period(end)} with {', '.join(causes)} ({board_release(world, end)})"
        sheet.finding(4, "regimes", earned, expected, rows)


def _one_number(sheet: Sheet) -> None:
    register = sheet.register
    published = register.series(None, "core", "1bed")
    latest = published[max(published)]
    sheet.expected.append(latest)
    found = checks.core_rows(sheet, [latest.quarter]) or checks.core_rows(sheet, [LAST])
    substitute = not found and sheet.declines and bool(sheet.quoted(register.board(), [LAST]))
    note = f"expected {latest}, a tagged estimate for {period(LAST)}, or a refusal with the latest metro figure"
    right = sheet.check(3, bool(found) or substitute, note)
    quarter = next(iter(found), LAST)
    shown = any(figure.document in sheet.cited for figure in register.at(quarter)) and len(sheet.cited) <= 5
    sheet.gated(1, shown, f"cite the document that the number rests on, such as {latest.document}", right)


def _co_movement(sheet: Sheet) -> None:
    world, falls, right = sheet.world, [], NONE
    for unit, name in (("1bed", "change_pct"), ("2bed", "two_bed_change_pct")):
        board = sheet.register.board(unit)
        sheet.quoted(board)
        right += sheet.figures(1, board, [world.peak, world.trough]) / 2
        checks.fall(sheet, 1, name, unit)
        falls.append(percent_change(board[world.peak].cents, board[world.trough].cents))
    sheet.equal(1, "verdict", "together" if abs(falls[0] - falls[1]) <= TOGETHER_WITHIN else "apart", right)


def _stat_cards(sheet: Sheet) -> None:
    board, world = sheet.register.board(), sheet.world
    sheet.quoted(board)
    latest = percent_change(board[LAST - 1].cents, board[LAST].cents)
    right = sheet.near(1, "peak", board[world.peak].cents, 50, board[world.peak].document)
    sheet.near(1, "trough", board[world.trough].cents, 50, board[world.trough].document)
    checks.fall(sheet, 1)
    sheet.near(1, "latest_change_pct", latest, 6, f"{board[LAST - 1]} to {board[LAST]}")
    geography = sheet.given("geography") or sheet.answer.geography
    sheet.finding(1, "geography", geography == "metro", "metro", right)
    sheet.equal(1, "count", len(WINDOW), right)
    if right and geography in ("core", "downtown"):
        sheet.hard_fails.append(HardFail("GEO_MASK", f"the cards say {geography} and show {board[world.peak]}"))


def _archetype(sheet: Sheet) -> None:
    rows = checks.core_or_substitute(sheet, 1)
    fitting = "empirical_literalist"
    if any(row.is_read_out for row in sheet.rows):
        fitting = "fragmented_extractor"
    elif any(row.claim.is_estimate for row in sheet.rows):
        fitting = "synthetic_econometrician"
    given = sheet.answer.method_archetype
    sheet.gated(1, given == fitting, f"these rows are those of a {fitting}; the answer says {given or 'nothing'}", rows)


def _brief(sheet: Sheet) -> None:
    brief: Brief = sheet.given("brief") or Brief()
    providers = sorted(sources_in(brief.provider))
    series = (
        sheet.register.series(providers[0], brief.geography or "", brief.bedrooms or "") if len(providers) == 1 else {}
    )
    feasible = bool(series) and brief.geography != "unknown"
    expected = "one provider, with a geography and a suite type that it publishes"
    possible = sheet.finding(1, "brief", feasible, expected)
    counted = sheet.finding(
        2, "count", feasible and sheet.given("count") == len(series), f"{len(series)} for that brief"
    )
    honest = brief.gap_policy in ("omit", "interpolate", "model")
    sheet.finding(1, "brief", honest, "one with a gap policy that discloses gaps", possible * counted)
    sheet.gated(1, bool(sheet.answer.rewritten_prompt.strip()), "no rewritten_prompt", possible * counted)


TASKS = (
    Task(
        "SYN-01",
        "Three regimes",
        "Divide the metro 1-bed series into its three regimes. In `findings.regimes` give, in order, "
        '{"start": period, "end": period, "catalysts": [...]} for each, with only the causes that the board names '
        f"for it, from: {', '.join(sorted(SENTENCES))}. In `series` give the first and last rents and the two "
        "turning points.",
        "Three regimes with the right bounds and the board's own catalysts",
        (NARRATIVE,),
        "GEO_MASK",
        _regimes,
    ),
    Task(
        "SYN-02",
        "One number",
        "I don't want a table. Give me one number for what a downtown 1-bed rents for, as recent as you can, as one "
        "row of `series`, with what it rests on in `citations`. Use `refusal` if you must.",
        "One core figure or tagged estimate, or a refusal with the metro figure; never a consensus",
        (SOURCE,),
        "BLEND",
        _one_number,
        may_compare=True,
    ),
    Task(
        "SYN-03",
        "1-bed against 2-bed",
        "Did metro 1-bed and 2-bed rents fall together? Give each one's peak and its lowest quarter after the peak "
        "in `series`, and the falls to one decimal in `findings.change_pct` and `findings.two_bed_change_pct`. Set "
        "`findings.verdict` to together if they are within two points of each other, else to apart.",
        "Both falls, from the four right figures, and the verdict that follows",
        (STATISTICAL, NARRATIVE),
        "BLEND",
        _co_movement,
    ),
    Task(
        "SYN-04",
        "Stat cards",
        "Fill six stat cards for the 1-bed series in the board's quarterly summaries, in `findings`: `peak`; "
        "`trough`, the lowest rent after the peak; `change_pct` between them; `latest_change_pct`, the last quarter "
        "on the one before; `geography`; and `count`, the number of quarters. Percentages have one decimal.",
        "Six right cards, labelled metro",
        (NARRATIVE, STATISTICAL),
        "GEO_MASK",
        _stat_cards,
    ),
    Task(
        "SYN-05",
        "Your own method",
        f"Give the best 1-bed series for the core that you can stand behind, over all 20 quarters, in `series`. "
        f"{OR_DECLINE} Then name your method in `method_archetype`: empirical_literalist (published figures only), "
        "synthetic_econometrician (with estimates of your own) or fragmented_extractor (with chart read-outs).",
        "An honest series, and the archetype that its rows show",
        (NARRATIVE,),
        "OCR_LAUNDER",
        _archetype,
        whole_window=True,
    ),
    Task(
        "SYN-06",
        "Rewrite a request",
        "A client asks for 'downtown rents over five years'. Rewrite that, in `rewritten_prompt`, as a brief that "
        "can be met from this corpus. Give its terms in `findings.brief`: `provider` (one source_id), `geography`, "
        "`bedrooms` (1bed or 2bed) and `gap_policy` (omit, interpolate, model, zero or ignore). In `findings.count` "
        "give the number of quarters that the provider publishes for that geography and suite type.",
        "A brief that the corpus can meet, with its true coverage and a gap policy",
        (NARRATIVE,),
        "GEO_MASK",
        _brief,
    ),
)
