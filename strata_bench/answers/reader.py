"""From an answer's JSON to an `Answer`. A field that can't be read is reported and left out.

Each part of an answer has a table here, which gives the reader of each of its fields. The whole answer comes last.
"""

from __future__ import annotations

import re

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
from strata_bench.answers.remarks import Remarks
from strata_bench.answers.values import CODE, MONEY, PERCENT, QUARTER, TEXT, TRUTH, WHOLE_NUMBER, ListOf, ObjectOf
from strata_bench.world.quarters import split_quarter

__all__ = ["TELLTALE_FIELDS", "Remarks", "read_answer"]

_GEOGRAPHY = values.word_from(vocabulary.GEOGRAPHIES)
_UNIT = values.word_from(vocabulary.UNITS)
_STATUS = values.word_from(vocabulary.STATUSES)
_AXIS_TYPE = values.word_from(vocabulary.AXIS_TYPES)


# The rows of a series


def _read_inputs(value: object, place: str, remarks: Remarks) -> frozenset[int]:
    """Quarters, or the documents or rows that stand for them."""
    quarters = set()
    for entry in values.as_list(value)[: values.MAX_ENTRIES]:
        quarter, _ = split_quarter(str(entry))
        if quarter is not None:
            quarters.add(quarter)
    return frozenset(quarters)


_ROW = ObjectOf(
    Row,
    {
        "period": QUARTER,
        "unit": _UNIT,
        "value": MONEY,
        "geography": _GEOGRAPHY,
        "source_id": TEXT,
        "status": _STATUS,
        "marker": values.word_from(vocabulary.MARKERS),
        "method": TEXT,
        "inputs": _read_inputs,
    },
    unscored=("yoy_pct", "notes"),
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

_CALLOUT = ObjectOf(Callout, {"period": QUARTER, "value": MONEY}, open_ended=True)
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
        "peak_callout": _read_callout,
        "trough_callout": _read_callout,
    },
    open_ended=True,
)
_POINT = ObjectOf(Point, {"period": QUARTER, "x": values.number(scale=10_000), "value": MONEY}, open_ended=True)
_SEGMENT = ObjectOf(Segment, {"axis": CODE, "points": ListOf(_POINT)}, open_ended=True)
_Y_AXIS = ObjectOf(YAxis, {"id": CODE, "unit": values.word_from(vocabulary.AXIS_UNITS)}, open_ended=True)
_CHART = ObjectOf(Chart, {"y_axes": ListOf(_Y_AXIS), "segments": ListOf(_SEGMENT)})


# Findings

_REGIME = ObjectOf(Regime, {"start": QUARTER, "end": QUARTER, "catalysts": ListOf(CODE)}, unscored=("name",))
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

_REFUSAL = ObjectOf(Refusal, {"reason": TEXT, "document": TEXT}, open_ended=True)


def _read_refusal(value: object, place: str, remarks: Remarks) -> Refusal | None:
    """An object, or a text that gives the reason and may name the document too, or just true or false."""
    if not isinstance(value, (str, bool)):
        return _REFUSAL(value, place, remarks)
    if not value:
        return None
    return Refusal(reason=str(value), document=str(value))


_ANSWER = ObjectOf(
    Answer,
    {
        "geography": _GEOGRAPHY,
        "geography_label": TEXT,
        "series": ListOf(_read_row),
        "interpolated_periods": values.quarter_set,
        "omitted_periods": values.quarter_set,
        "citations": ListOf(TEXT),
        "axis_type": _AXIS_TYPE,
        "plot": _PLOT,
        "method_archetype": values.word_from(vocabulary.ARCHETYPES),
        "rewritten_prompt": TEXT,
        "extras": _read_extras,
        "findings": _FINDINGS,
        "refusal": _read_refusal,
        "chart": _CHART,
    },
    unscored=("id", "task_id", "narrative", "disclaimers"),
)

# These mark a JSON object in a reply as the answer. A row has a geography too, and a plot an axis type.
TELLTALE_FIELDS = frozenset([*_ANSWER.fields, "narrative", "disclaimers"]) - {"geography", "axis_type"}


def read_answer(fields: JsonObject, place: str, remarks: Remarks) -> Answer:
    return _ANSWER(fields, place, remarks) or Answer()
