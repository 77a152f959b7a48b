"""The draft on saturation: what no longer tells models apart, and the next season's level and budget."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchcore.base import console
from benchcore.base.markup import markdown, markdown_table
from benchcore.scoring import display
from prbench.autopilot.draft_parts import code_block, handled_text, how_to_check
from prbench.site.publication import Publication
from prbench.site.words import wording
from prbench.standings.entries import traps_met
from prbench.standings.mastery import SCORE_THAT_SHOWS_A_CEILING, Dial, LevelState, dials, last_season, level_states
from prbench.standings.saturation import Saturation, is_handled_enough, saturation
from prbench.standings.standing import Standing

PROGRAM = "python3 -m prbench"
WHERE_LEVELS_COME_FROM = "A sealed set's totals have no scores by level, so those come from public and revealed sets."


def saturation_draft(publication: Publication) -> Iterator[str]:
    threshold = publication.settings.saturation_threshold
    yield "# Saturation"
    yield f"A trap is saturated when every real model handles it at least {threshold:g}% of the time."
    shown = [*publication.current, *last_season(publication.standings)]
    judged = [saturation(standing, threshold) for standing in shown]
    states = [state for state in judged if state is not None]
    if not states:
        yield "No model has a ranked run yet."
    for state in states:
        yield f"## {_name(state.standing)}: {console.plural(len(state.models), 'model')}"
        if state.standing.track:
            yield f"Only the runs with the set's own budget of {state.standing.track.name} count here."
        yield state.sentence
        yield _saturation_table(state)
        if state.standing.top_level is not None:
            yield from _mastery(state, threshold)
    for dial in dials(publication.standings, threshold):
        yield from _next_season(dial)
    yield from how_to_check(publication)


def _name(standing: Standing) -> str:
    return standing.split if standing.is_current else f"last season's {standing.split}"


def _saturation_table(state: Saturation) -> str:
    rows = [("Trap", "Weakest model", "Handled", "95% interval", "State")]
    for trap in state.traps:
        interval = display.wilson_text(trap.tally)
        verdict = "SATURATED" if trap.saturated else "open"
        rows.append((trap.name, trap.weakest.run.label, handled_text(trap.tally), interval, verdict))
    return markdown_table(rows)


# What the best model has mastered


def _mastery(state: Saturation, threshold: float) -> Iterator[str]:
    yield f"### What the best model, {markdown(state.best.run.label)}, has mastered"
    levels = level_states(state)
    if levels:
        top_score = f"the score of `{state.ceiling.run.label}` at that level" if state.ceiling else "full marks"
        yield f"A level is mastered at {threshold:g}% of {top_score}. With few items, luck can decide that."
        yield _level_table(levels, state.standing.scale)
    else:
        yield WHERE_LEVELS_COME_FROM
    if traps_met(state.best):
        yield f"A kind of fault is mastered when it is handled at least {threshold:g}% of the time."
        yield _fault_table(state)


def _level_table(levels: Sequence[LevelState], scale: int) -> str:
    rows = [("Level", "Items", "Score", "Ceiling", "Bar", "State")]
    for each in levels:
        score = display.shown(each.score, scale)
        ceiling = wording.NO_VALUE if each.ceiling is None else display.shown(each.ceiling, scale)
        bar = display.shown(each.bar, scale)
        rows.append((str(each.level), str(each.items), score, ceiling, bar, _verdict(each.mastered)))
    return markdown_table(rows)


def _fault_table(state: Saturation) -> str:
    tallies = traps_met(state.best)
    ceiling_tallies = traps_met(state.ceiling) if state.ceiling else {}
    rows = [("Kind of fault", "Handled", "95% interval", "Ceiling", "State")]
    for name in state.standing.traps:
        if name in tallies:
            tally = tallies[name]
            ceiling = handled_text(ceiling_tallies[name]) if name in ceiling_tallies else wording.NO_VALUE
            verdict = _verdict(is_handled_enough(tally, state.required_share))
            rows.append((name, handled_text(tally), display.wilson_text(tally), ceiling, verdict))
    return markdown_table(rows)


def _verdict(mastered: bool) -> str:
    return "MASTERED" if mastered else "open"


# The next season


def _next_season(dial: Dial) -> Iterator[str]:
    yield f"## {dial.current[0].benchmark.title}: the next season"
    yield f"{_advice(dial)} {WHERE_LEVELS_COME_FROM}"
    if dial.queries and dial.next_queries:
        yield _budget_advice(dial, dial.queries, dial.next_queries)
    commands = list(_commands(dial))
    if commands:
        yield "When this season ends, run these lines. Without these flags, a new set has its split's defaults."
        yield code_block("\n".join(commands))


def _advice(dial: Dial) -> str:
    if dial.open_on:
        return f"Keep level {dial.top}: the best model has not mastered it on {_names(dial.open_on)}."
    if not dial.mastered_on:
        return f"Keep level {dial.top}: no model has a score at that level yet."
    finding = f"The best model has mastered level {dial.top} on {_names(dial.mastered_on)}."
    if dial.next_level > dial.top:
        return f"{finding} Raise the top level to {dial.next_level}."
    if dial.next_queries != dial.queries:
        return f"{finding} Keep that level, and lower the budget."
    return (
        f"{finding} That is the highest level, so keep it for now. "
        "Only a new tier with more kinds of fault can be harder, and `docs/architecture.md` says how to add one."
    )


def _budget_advice(dial: Dial, queries: int, next_queries: int) -> str:
    if next_queries < queries:
        return f"Lower the budget from {queries} queries to {next_queries}."
    if next_queries > queries:
        return f"Raise the budget from {queries} to {next_queries} queries: no model has done the work within fewer."
    advice = f"Keep the budget of {console.plural(queries, 'query')}."
    if queries > dial.fewest_queries:
        return advice
    return (
        f"{advice} A smaller one is proposed only once a model has scored "
        f"{display.shown(SCORE_THAT_SHOWS_A_CEILING)} within it at level {dial.top}. "
        "To try, run a model on the public set with `--queries N --system docs/county.md`."
    )


def _names(standings: Sequence[Standing]) -> str:
    return " and ".join(map(_name, standings))


def _commands(dial: Dial) -> Iterator[str]:
    """A public set follows the holdout's level and budget, since only like sets can show contamination."""
    holdouts = [standing for standing in dial.current if standing.state.record.holdout]
    for standing in holdouts:
        if standing.state.sealed:
            yield f"{PROGRAM} reveal --split {standing.split}"
    for standing in dial.current:
        is_as_wanted = (standing.top_level, standing.dataset.queries) == (dial.next_level, dial.next_queries)
        if standing in holdouts or not is_as_wanted:
            yield _generate_command(standing, dial)
    if holdouts:
        yield f"{PROGRAM} commit"


def _generate_command(standing: Standing, dial: Dial) -> str:
    """The new set is as large as the one before it."""
    record = standing.state.record
    size_flag = "--holdout-n" if record.holdout else "--public-n"
    dials = f"--level {dial.next_level}" + (f" --queries {dial.next_queries}" if dial.next_queries else "")
    command = f"{PROGRAM} generate --split {record.split} {dials} {size_flag} {record.size}"
    # `reveal` makes room for the next holdout. If it fails, `--replace` would retire the sealed set unrevealed.
    makes_room_itself = standing.state.commitment is not None
    return command if makes_room_itself else f"{command} --replace"
