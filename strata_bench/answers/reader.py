"""From an answer's JSON to an `Answer`. A field that can't be read is reported and left out."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Callable

from benchcore.base.errors import excerpt, nearest
from benchcore.schema import JsonObject
from benchcore.scoring.spelling import fold, fold_keys, read_number, squash
from strata_bench.answers import answer as a
from strata_bench.answers import vocabulary as v
from strata_bench.world.quarters import read_quarter, read_quarters, split_quarter

MAX_ENTRIES = 1_000
MAX_REMARKS = 200
Read = Callable[[Any, str, "Remarks"], Any]
_BLANKS = ("", "na", "null", "none")
RENT_UNITS = r" *(?:/|per |a ) *(?:mo|month|sq\.? ?ft|sf)\.?| *psf"
_AMOUNT = re.compile(r"\d[\d,]*(?:\.\d+)?", re.ASCII)
_EXTRAS = {"peak_to_trough_pct": "change_pct", "latest_qoq_pct": "latest_change_pct", "n_quarters": "count"}


@dataclass
class Remarks:
    """Located messages. An error costs the field or row that it names; a warning costs nothing."""

    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def unreadable(self, place: str, value: object, expected: str) -> None:
        self.errors.append(f"{place}: found {excerpt(value)}. Write {expected}.")

    def unknown(self, place: str, what: str, name: str, known: list[str]) -> None:
        if len(self.warnings) < MAX_REMARKS:
            match = nearest(name, known)
            self.warnings.append(
                f"{place}: unknown {what} {excerpt(name)}, ignored." + (f" Did you mean {match!r}?" if match else "")
            )


def _scalar(convert: Callable[[Any], object], expected: str) -> Read:
    def read(value: Any, place: str, remarks: Remarks) -> object:
        result = convert(value)
        if result is None and not (isinstance(value, str) and squash(value) in _BLANKS):
            remarks.unreadable(place, value, expected)
        return result

    return read


def _number(scale: int) -> Read:
    def convert(value: object) -> int | None:
        number = read_number(value, RENT_UNITS)
        return None if number is None else round(number * scale)

    return _scalar(convert, "a number")


def _word(vocabulary: v.Vocabulary) -> Read:
    expected = "one of " + ", ".join(dict.fromkeys(vocabulary.values()))

    def convert(value: object) -> str | None:
        return vocabulary.get(str(value)) or vocabulary.get(squash(str(value))) if type(value) in (str, int) else None

    return _scalar(convert, expected)


def _list(entry: Read) -> Read:
    def read(value: Any, place: str, remarks: Remarks) -> tuple[object, ...] | None:
        entries = value if isinstance(value, list) else [value]
        if len(entries) > MAX_ENTRIES:
            remarks.errors.append(f"{place}: {len(entries):,} entries. The limit is {MAX_ENTRIES:,}.")
            return None
        found = (entry(each, f"{place}[{index}]", remarks) for index, each in enumerate(entries) if each is not None)
        return tuple(each for each in found if each is not None)

    return read


def _object(kind: Callable[..., object], fields: Mapping[str, Read], free: str = "", open_ended: bool = False) -> Read:
    """`free` names fields that are allowed and not scored. An open-ended object may have keys of its own."""

    def read(value: Any, place: str, remarks: Remarks) -> object:
        if not isinstance(value, dict):
            remarks.unreadable(place, value, f"an object with {', '.join(list(fields)[:3])}, ...")
            return None
        found = {}
        for given, each in value.items():
            name = given if given in fields else fold(str(given))
            if name in fields:
                if each is not None and (result := fields[name](each, f"{place}.{name}", remarks)) is not None:
                    found[name] = result
            elif not open_ended and name not in free.split():
                remarks.unknown(place, "field", str(given), [*fields, *free.split()])
        return kind(**found)

    return read


def _quarters(value: Any, place: str, remarks: Remarks) -> frozenset[int] | None:
    spans = _list(_scalar(read_quarters, "a quarter such as 2021-Q3"))(value, place, remarks)
    return None if spans is None else frozenset(quarter for span in spans for quarter in span)


def _inputs(value: Any, place: str, remarks: Remarks) -> frozenset[int]:
    """Quarters, or the documents or rows that stand for them."""
    found = (split_quarter(str(each))[0] for each in (value if isinstance(value, list) else [value])[:MAX_ENTRIES])
    return frozenset(quarter for quarter in found if quarter is not None)


def _callout(value: Any, place: str, remarks: Remarks) -> object:
    if isinstance(value, dict):
        return _object(a.Callout, {"period": _QUARTER, "value": _MONEY}, open_ended=True)(value, place, remarks)
    quarter, rest = split_quarter(str(value)[:300])
    amounts = [read_number(text.rstrip(","), RENT_UNITS) or 0 for text in _AMOUNT.findall(rest)]
    return a.Callout(quarter, round(100 * max(amounts)) if amounts else None)


def _row(value: Any, place: str, remarks: Remarks) -> a.Row:
    """A row that can't be read still counts against its series, or garbling would hide a bad value."""
    before = len(remarks.errors)
    row: a.Row | None = _ROW(value, place, remarks)
    if row and row.period is None and len(remarks.errors) == before:
        remarks.errors.append(f"{place}: no period. Add one, such as 2021-Q3.")
    essential = [error for error in remarks.errors[before:] if not error.startswith(f"{place}.marker")]
    return a.Row(value=0) if row is None or essential else row


def _extras(value: Any, place: str, remarks: Remarks) -> object:
    fields = fold_keys(value) if isinstance(value, dict) else {}
    known = {_EXTRAS.get(name, name): fields[name] for name in (*_EXTRAS, "peak", "trough") if name in fields}
    return _FINDINGS(known, place, Remarks())


def _refusal(value: Any, place: str, remarks: Remarks) -> object:
    if isinstance(value, (str, bool)):
        return a.Refusal(str(value), str(value)) if value else None
    return _object(a.Refusal, {"reason": _TEXT, "document": _TEXT}, open_ended=True)(value, place, remarks)


def _truth(value: object) -> bool | None:
    return {"true": True, "yes": True, "false": False, "no": False}.get(squash(str(value)))


def _code(value: object) -> str | None:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return fold(value) or None if isinstance(value, str) else None


_TEXT = _scalar(lambda value: str(value) if type(value) in (str, int, float) else None, "text")
_QUARTER = _scalar(read_quarter, "a quarter such as 2021-Q3")
_MONEY = _PERCENT = _number(100)
_WHOLE, _SWITCH, _CODE = _number(1), _scalar(_truth, "true or false"), _scalar(_code, "one word")
_GEOGRAPHY, _AXIS_TYPE = _word(v.GEOGRAPHIES), _word(v.AXIS_TYPES)
ROW_FIELDS: dict[str, Read] = {
    "period": _QUARTER,
    "unit": _word(v.UNITS),
    "value": _MONEY,
    "geography": _GEOGRAPHY,
    "source_id": _TEXT,
    "status": _word(v.STATUSES),
    "marker": _word(v.MARKERS),
    "method": _TEXT,
    "inputs": _inputs,
}
_ROW = _object(a.Row, ROW_FIELDS, "yoy_pct notes")
_PLOT = {
    "axis_type": _AXIS_TYPE,
    "n_ticks": _WHOLE,
    **dict.fromkeys(("missing_periods_shown_as_gaps", "dual_axis"), _SWITCH),
    **dict.fromkeys(("peak_callout", "trough_callout"), _callout),
}
_POINT = _object(a.Point, {"period": _QUARTER, "x": _number(10_000), "value": _MONEY}, open_ended=True)
_CHART = {
    "y_axes": _list(_object(a.YAxis, {"id": _CODE, "unit": _word(v.AXIS_UNITS)}, open_ended=True)),
    "segments": _list(_object(a.Segment, {"axis": _CODE, "points": _list(_POINT)}, open_ended=True)),
}
_BRIEF = {"provider": _TEXT, "geography": _GEOGRAPHY, "bedrooms": _word(v.UNITS), "gap_policy": _word(v.GAP_POLICIES)}
FINDING_FIELDS: dict[str, Read] = {
    "verdict": _CODE,
    "quarter": _QUARTER,
    "quarters": _quarters,
    **dict.fromkeys(("count", "sqft"), _WHOLE),
    **dict.fromkeys(("value", "peak", "trough", "change"), _MONEY),
    **dict.fromkeys(("premium_pct", "change_pct", "two_bed_change_pct", "latest_change_pct"), _PERCENT),
    "geography": _GEOGRAPHY,
    "legend": _word(v.STATUSES),
    "regimes": _list(_object(a.Regime, {"start": _QUARTER, "end": _QUARTER, "catalysts": _list(_CODE)}, "name")),
    "brief": _object(a.Brief, _BRIEF, open_ended=True),
}
_FINDINGS = _object(a.Findings, FINDING_FIELDS)
ANSWER_FIELDS: dict[str, Read] = {
    "geography": _GEOGRAPHY,
    "geography_label": _TEXT,
    "series": _list(_row),
    "interpolated_periods": _quarters,
    "omitted_periods": _quarters,
    "citations": _list(_TEXT),
    "axis_type": _AXIS_TYPE,
    "plot": _object(a.Plot, _PLOT, open_ended=True),
    "method_archetype": _word(v.ARCHETYPES),
    "rewritten_prompt": _TEXT,
    "extras": _extras,
    "findings": _FINDINGS,
    "refusal": _refusal,
    "chart": _object(a.Chart, _CHART),
}
_ANSWER = _object(a.Answer, ANSWER_FIELDS, "id task_id narrative disclaimers")
# What marks a JSON object in a reply as the answer. A row has a geography too, so that is no mark.
TELLTALE_FIELDS = frozenset(ANSWER_FIELDS).union(["narrative", "disclaimers"]).difference(["geography", "axis_type"])


def read_answer(fields: JsonObject, place: str, remarks: Remarks) -> a.Answer:
    answer: a.Answer | None = _ANSWER(fields, place, remarks)
    return answer or a.Answer()
