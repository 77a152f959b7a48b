"""`make examples`: rebuild the reference runs and the JSON Schema in submissions/."""

from __future__ import annotations

import json
from pathlib import Path

from benchcore.base import files, jsontext
from benchcore.schema import JsonObject
from strata_bench.agents.roster import AGENTS
from strata_bench.answers import vocabulary as v
from strata_bench.benchmark import STRATA
from strata_bench.submissions.submission import SCHEMA_VERSION, TRACKS
from strata_bench.tasks import PROBES, TASKS

SUBMISSIONS = Path(__file__).resolve().parent.parent / "submissions"


def example(name: str) -> str:
    items = STRATA.generate(STRATA.splits[0], "", "", 1).items
    head = {
        "schema_version": SCHEMA_VERSION,
        "benchmark": STRATA.title,
        "model": f"reference/{name}",
        "track": "sandbox",
    }
    tasks = ",\n".join(f'"{task}": {json.dumps(AGENTS[name](item))}' for task, item in zip(TASKS, items))
    return json.dumps(head)[:-1] + f', "tasks": {{\n{tasks}\n}}}}\n'


def _of(kind: str, **more: object) -> JsonObject:
    return {"type": [kind, "null"], **more}


def _one_of(vocabulary: v.Vocabulary) -> JsonObject:
    return {"enum": [*dict.fromkeys(vocabulary.values()), None]}


def _list(entry: JsonObject) -> JsonObject:
    return _of("array", items=entry)


def _object(**fields: JsonObject) -> JsonObject:
    return _of("object", properties=fields)


def schema() -> JsonObject:
    """The canonical spelling. `validate` accepts more."""
    text, number, switch = _of("string"), _of("number"), _of("boolean")
    period = _of("string", pattern=r"^\d{4}-Q[1-4]$")
    geography, status, axis_type = _one_of(v.GEOGRAPHIES), _one_of(v.STATUSES), _one_of(v.AXIS_TYPES)
    callout = {"anyOf": [text, _object(period=period, value=number)]}
    row = _object(
        period=period, unit=_one_of(v.UNITS), value=number, geography=geography, source_id=text, status=status,
        marker=_one_of(v.MARKERS), method=text, inputs=_list(period), yoy_pct=number, notes=text,
    )  # fmt: skip
    figures = "count sqft value peak trough change premium_pct change_pct two_bed_change_pct latest_change_pct"
    brief = _object(provider=text, geography=geography, bedrooms=_one_of(v.UNITS), gap_policy=_one_of(v.GAP_POLICIES))
    findings = _object(
        verdict=text, quarter=period, quarters=_list(period), **dict.fromkeys(figures.split(), number),
        geography=geography, legend=status, regimes=_list(_object(start=period, end=period, catalysts=_list(text))),
        brief=brief,
    )  # fmt: skip
    plot = _object(
        axis_type=axis_type, n_ticks=number, missing_periods_shown_as_gaps=switch, dual_axis=switch,
        peak_callout=callout, trough_callout=callout,
    )  # fmt: skip
    chart = _object(
        y_axes=_list(_object(id=text, unit=_one_of(v.AXIS_UNITS))),
        segments=_list(_object(axis=text, points=_list(_object(period=period, x=number, value=number)))),
    )
    answer = _object(
        geography=geography, geography_label=text, series=_list({**row, "required": ["period"]}),
        interpolated_periods=_list(period), omitted_periods=_list(period), disclaimers=_list(text),
        citations=_list(text), axis_type=axis_type, plot=plot, method_archetype=_one_of(v.ARCHETYPES), narrative=text,
        rewritten_prompt=text, extras=_of("object"), findings=findings, refusal=_object(reason=text, document=text),
        chart=chart,
    )  # fmt: skip
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "STRATA-Bench submission",
        "type": "object",
        "required": ["model", "tasks"],
        "properties": {
            **dict.fromkeys(("schema_version", "benchmark", "agent_scaffold", "date", "world"), text),
            "model": {"type": "string", "minLength": 1},
            "track": {"enum": list(TRACKS)},
            "tasks": {"type": "object", "propertyNames": {"enum": [*TASKS, *PROBES]}, "additionalProperties": answer},
        },
    }


def shipped() -> dict[str, str]:
    examples = {f"examples/{name}.json": example(name) for name in AGENTS}
    return {"submission.schema.json": jsontext.pretty(schema()), **examples}


if __name__ == "__main__":
    for path, content in shipped().items():
        files.replace(SUBMISSIONS / path, content)
