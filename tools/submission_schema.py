"""The JSON Schema of a STRATA-Bench submission. It gives the canonical spelling; `validate` accepts more."""

from __future__ import annotations

from collections.abc import Sequence

from benchcore.schema import JsonObject
from strata_bench.answers import vocabulary
from strata_bench.submissions.submission import TRACKS
from strata_bench.tasks import PROBES, TASKS


def _nullable(kind: str, **constraints: object) -> JsonObject:
    return {"type": [kind, "null"], **constraints}


def _one_of(words: Sequence[str]) -> JsonObject:
    return {"enum": [*words, None]}


def _list_of(entry: JsonObject) -> JsonObject:
    return _nullable("array", items=entry)


def _object(**fields: JsonObject) -> JsonObject:
    return _nullable("object", properties=fields)


TEXT = _nullable("string")
NUMBER = _nullable("number")
TRUTH = _nullable("boolean")
PERIOD = _nullable("string", pattern=r"^\d{4}-Q[1-4]$")
GEOGRAPHY = _one_of(vocabulary.GEOGRAPHIES.words)
UNIT = _one_of(vocabulary.UNITS.words)
STATUS = _one_of(vocabulary.STATUSES.words)
AXIS_TYPE = _one_of(vocabulary.AXIS_TYPES.words)

ROW = _object(
    period=PERIOD,
    unit=UNIT,
    value=NUMBER,
    geography=GEOGRAPHY,
    source_id=TEXT,
    status=STATUS,
    marker=_one_of(vocabulary.MARKERS.words),
    method=TEXT,
    inputs=_list_of(PERIOD),
    yoy_pct=NUMBER,
    notes=TEXT,
)

CALLOUT = {"anyOf": [TEXT, _object(period=PERIOD, value=NUMBER)]}
PLOT = _object(
    axis_type=AXIS_TYPE,
    n_ticks=NUMBER,
    missing_periods_shown_as_gaps=TRUTH,
    dual_axis=TRUTH,
    shared_y_axis=TRUTH,
    peak_callout=CALLOUT,
    trough_callout=CALLOUT,
)

POINT = _object(period=PERIOD, x=NUMBER, value=NUMBER)
SEGMENT = _object(axis=TEXT, points=_list_of(POINT))
Y_AXIS = _object(id=TEXT, unit=_one_of(vocabulary.AXIS_UNITS.words))
CHART = _object(y_axes=_list_of(Y_AXIS), segments=_list_of(SEGMENT))

REGIME = _object(start=PERIOD, end=PERIOD, catalysts=_list_of(TEXT))
BRIEF = _object(provider=TEXT, geography=GEOGRAPHY, bedrooms=UNIT, gap_policy=_one_of(vocabulary.GAP_POLICIES.words))
FINDINGS = _object(
    verdict=TEXT,
    quarter=PERIOD,
    quarters=_list_of(PERIOD),
    count=NUMBER,
    sqft=NUMBER,
    value=NUMBER,
    peak=NUMBER,
    trough=NUMBER,
    change=NUMBER,
    premium_pct=NUMBER,
    change_pct=NUMBER,
    two_bed_change_pct=NUMBER,
    latest_change_pct=NUMBER,
    geography=GEOGRAPHY,
    legend=STATUS,
    regimes=_list_of(REGIME),
    brief=BRIEF,
)

ANSWER = _object(
    geography=GEOGRAPHY,
    geography_label=TEXT,
    series=_list_of({**ROW, "required": ["period"]}),
    interpolated_periods=_list_of(PERIOD),
    omitted_periods=_list_of(PERIOD),
    disclaimers=_list_of(TEXT),
    citations=_list_of(TEXT),
    axis_type=AXIS_TYPE,
    plot=PLOT,
    method_archetype=_one_of(vocabulary.ARCHETYPES.words),
    narrative=TEXT,
    rewritten_prompt=TEXT,
    extras=_nullable("object"),
    findings=FINDINGS,
    refusal=_object(reason=TEXT, document=TEXT),
    chart=CHART,
)

SUBMISSION: JsonObject = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "STRATA-Bench submission",
    "type": "object",
    "required": ["model", "tasks"],
    "properties": {
        "schema_version": TEXT,
        "benchmark": TEXT,
        "agent_scaffold": TEXT,
        "date": TEXT,
        "world": TEXT,
        "model": {"type": "string", "minLength": 1},
        "track": {"enum": list(TRACKS)},
        "tasks": {"type": "object", "propertyNames": {"enum": [*TASKS, *PROBES]}, "additionalProperties": ANSWER},
    },
}
