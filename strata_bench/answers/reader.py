"""From an answer's JSON to an `Answer`. A field that can't be read is reported and left out.

Each part of an answer has a table here, which gives the reader of each of its fields. The whole answer comes last.
"""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from benchcore.schema import JsonObject
from benchcore.scoring.spelling import fold_keys, read_number
from strata_bench.answers import values, vocabulary
from strata_bench.answers.answer import (
    Answer,
    Brief,
    Callout,
    Chart,
    Findings,
    Plot,
    Point,
    Refusal,
    Regime,
    Row,
    Segment,
    YAxis,
)
from strata_bench.answers.free_text import asides_of
from strata_bench.answers.names import place_described
from strata_bench.answers.remarks import Remarks
from strata_bench.answers.values import (
    CODE,
    MONEY,
    PERCENT,
    QUARTER,
    TEXT,
    TRUTH,
    WHOLE_NUMBER,
    ListOf,
    ObjectOf,
    Scalar,
)
from strata_bench.world.quarters import quarters_named, split_quarter

__all__ = ["TELLTALE_FIELDS", "Remarks", "read_answer"]


def _as_place(value: object) -> vocabulary.Geography | None:
    return place_described(value) if isinstance(value, str) and not values.is_blank(value) else None


def _as_whole_text(value: object) -> str | None:
    """A citation, a source or a formula may come as an object or a list. It reads as its texts in a row."""
    if isinstance(value, dict):
        value = list(value.values())
    texts = [values.as_text(part) for part in values.as_list(value)]
    return "; ".join(text for text in texts if text and not values.is_blank(text))


_WHOLE_TEXT = Scalar(_as_whole_text, "text", keys=())
_GEOGRAPHY = Scalar(_as_place, "one of " + ", ".join(vocabulary.GEOGRAPHIES.words))
_UNIT = values.word_from(vocabulary.UNITS)
_STATUS = values.word_from(vocabulary.STATUSES)
_AXIS_TYPE = values.word_from(vocabulary.AXIS_TYPES)


# The rows of a series

_INPUT_CHARACTERS = 5_000


def _read_inputs(value: object, place: str, remarks: Remarks) -> frozenset[int]:
    """Quarters, or the documents or rows that stand for them: in a list, in an object or in one text."""
    return frozenset(quarters_named(str(value)[:_INPUT_CHARACTERS]))


_ROW = ObjectOf(
    Row,
    {
        "period": QUARTER,
        "unit": _UNIT,
        "value": MONEY,
        "geography": _GEOGRAPHY,
        "source_id": _WHOLE_TEXT,
        "status": _STATUS,
        "marker": values.word_from(vocabulary.MARKERS),
        "method": _WHOLE_TEXT,
        "inputs": _read_inputs,
    },
    unscored=("yoy_pct", "notes", "note"),
    aliases={"quarter": "period", "source": "source_id", "formula": "method"},
)

# With a value and no period, this row counts as given and can never be right.
_GARBLED_ROW = Row(value=0)


def _read_row(value: object, place: str, remarks: Remarks) -> Row:
    """A row that can't be read still counts against its series, or garbling would hide a bad value."""
    earlier_errors = len(remarks.errors)
    row = _ROW(value, place, remarks)
    if row is None:
        return _GARBLED_ROW
    own_errors = remarks.errors[earlier_errors:]
    if row.period is None and not own_errors:
        remarks.errors.append(f"{place}: no period. Add one, such as 2021-Q3.")
        return _GARBLED_ROW
    # A marker only says how the row is drawn, so the row stands without it.
    if all(error.startswith(f"{place}.marker") for error in own_errors):
        return row
    return _GARBLED_ROW


# The chart, and what the answer says about it

# `free_text` reads these. Any other unknown key in a plot or a chart draws a warning.
_CAPTIONS = ("title", "subtitle", "caption", "legend", "x_label", "y_label")
_CALLOUT = ObjectOf(Callout, {"period": QUARTER, "value": MONEY}, open_ended=True, aliases={"quarter": "period"})
_CALLOUT_CHARACTERS = 300
_AMOUNT = re.compile(r"\d[\d,]*(?:\.\d+)?", re.ASCII)


def _read_callout(value: object, place: str, remarks: Remarks) -> Callout | None:
    """An object, or a text such as `1-bed peak: $2,633 in 2023-Q3`, whose largest number is taken for the rent."""
    if isinstance(value, dict):
        return _CALLOUT(value, place, remarks)
    quarter, rest = split_quarter(str(value)[:_CALLOUT_CHARACTERS])
    amounts = [read_number(text.rstrip(","), values.RENT_UNITS) or 0 for text in _AMOUNT.findall(rest)]
    cents = round(100 * max(amounts)) if amounts else None
    return Callout(quarter, cents)


_PLOT = ObjectOf(
    Plot,
    {
        "axis_type": _AXIS_TYPE,
        "n_ticks": WHOLE_NUMBER,
        "missing_periods_shown_as_gaps": TRUTH,
        "dual_axis": TRUTH,
        "shared_y_axis": TRUTH,
        "peak_callout": _read_callout,
        "trough_callout": _read_callout,
    },
    unscored=_CAPTIONS,
    aliases={
        **dict.fromkeys(("x_axis", "x_axis_type", "x_scale"), "axis_type"),
        **dict.fromkeys(("dual_axes", "dual_y_axis", "secondary_axis", "secondary_y_axis"), "dual_axis"),
        **dict.fromkeys(("shared_axis", "shared_y", "shared_scale", "same_axis", "same_scale"), "shared_y_axis"),
        **dict.fromkeys(("single_axis", "single_y_axis", "one_axis", "same_y_axis", "sharey"), "shared_y_axis"),
    },
)
_POSITION = values.number(scale=10_000)


def _read_position(value: object, place: str, remarks: Remarks) -> int | None:
    """A number, or a date, which is a position in time."""
    if isinstance(value, str):
        with suppress(ValueError):
            return datetime.strptime(value, "%Y-%m-%d").toordinal()
    return _POSITION(value, place, remarks)


_POINT = ObjectOf(Point, {"period": QUARTER, "x": _read_position, "value": MONEY}, open_ended=True)
_LABEL_ALIASES = {"title": "label", "name": "label"}
_SEGMENT = ObjectOf(Segment, {"axis": CODE, "points": ListOf(_POINT), "label": _WHOLE_TEXT}, aliases=_LABEL_ALIASES)
_Y_AXIS = ObjectOf(
    YAxis,
    {
        "id": CODE,
        "unit": values.word_from(vocabulary.AXIS_UNITS),
        "label": _WHOLE_TEXT,
        "min": MONEY,
        "max": MONEY,
        "inverted": TRUTH,
    },
    aliases={**_LABEL_ALIASES, "reversed": "inverted"},
)
_CHART = ObjectOf(Chart, {"y_axes": ListOf(_Y_AXIS), "segments": ListOf(_SEGMENT)}, unscored=_CAPTIONS)


# Findings

_CATALYST = replace(CODE, keys=("catalyst", "name", "id", "value"))
_REGIME = ObjectOf(Regime, {"start": QUARTER, "end": QUARTER, "catalysts": ListOf(_CATALYST)}, unscored=("name",))
_BRIEF = ObjectOf(
    Brief,
    {
        "provider": TEXT,
        "geography": _GEOGRAPHY,
        "bedrooms": _UNIT,
        "gap_policy": values.word_from(vocabulary.GAP_POLICIES),
    },
    open_ended=True,
)
_FINDINGS = ObjectOf(
    Findings,
    {
        "verdict": CODE,
        "quarter": QUARTER,
        "quarters": values.quarter_set,
        "count": WHOLE_NUMBER,
        "sqft": WHOLE_NUMBER,
        "value": MONEY,
        "peak": MONEY,
        "trough": MONEY,
        "change": MONEY,
        "premium_pct": PERCENT,
        "change_pct": PERCENT,
        "two_bed_change_pct": PERCENT,
        "latest_change_pct": PERCENT,
        "geography": _GEOGRAPHY,
        "legend": _STATUS,
        "regimes": ListOf(_REGIME),
        "brief": _BRIEF,
    },
)
_FINDING_FOR_EXTRA = {
    "peak_to_trough_pct": "change_pct",
    "latest_qoq_pct": "latest_change_pct",
    "n_quarters": "count",
    "peak": "peak",
    "trough": "trough",
}


def _read_extras(value: object, place: str, remarks: Remarks) -> Findings | None:
    """The findings that format 1.0 keeps in `extras`. Anything may stand there, so nothing draws a remark."""
    extras = fold_keys(value) if isinstance(value, dict) else {}
    findings = {finding: extras[extra] for extra, finding in _FINDING_FOR_EXTRA.items() if extra in extras}
    return _FINDINGS(findings, place, Remarks())


# The whole answer

_REFUSAL = ObjectOf(
    Refusal,
    {"reason": _WHOLE_TEXT, "document": _WHOLE_TEXT},
    open_ended=True,
    aliases=dict.fromkeys(("documents", "citation", "source"), "document"),
)


def _read_refusal(value: object, place: str, remarks: Remarks) -> Refusal | None:
    """An object, or a text that gives the reason and may name the document too, or just true or false."""
    if isinstance(value, list):
        value = value[0] if value else None
    if not value or values.is_blank(value):
        return None
    if isinstance(value, (str, bool)):
        return Refusal(reason=str(value))
    return _REFUSAL(value, place, remarks)


_ANSWER = ObjectOf(
    Answer,
    {
        "geography": _GEOGRAPHY,
        "geography_label": TEXT,
        "series": ListOf(_read_row),
        "interpolated_periods": values.quarter_set,
        "omitted_periods": values.quarter_set,
        "citations": ListOf(_WHOLE_TEXT),
        "disclaimers": ListOf(_WHOLE_TEXT),
        "axis_type": _AXIS_TYPE,
        "plot": _PLOT,
        "method_archetype": values.word_from(vocabulary.ARCHETYPES),
        "rewritten_prompt": TEXT,
        "extras": _read_extras,
        "findings": _FINDINGS,
        "refusal": _read_refusal,
        "chart": _CHART,
    },
    unscored=("id", "task_id", "narrative"),
)

# These mark a JSON object in a reply as the answer. A row has a geography too, and a plot an axis type.
TELLTALE_FIELDS = frozenset([*_ANSWER.fields, "narrative"]) - {"geography", "axis_type"}


def read_answer(fields: JsonObject, place: str, remarks: Remarks) -> Answer:
    answer = _ANSWER(fields, place, remarks)
    return replace(answer, asides=asides_of(fields)) if answer else Answer()
