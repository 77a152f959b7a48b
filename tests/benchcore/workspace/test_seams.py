"""What a new benchmark or a new field may rely on."""

import dataclasses
import json
import sys
from contextlib import contextmanager

import pytest
from fake_api import Say
from helpers import snapshot

from benchcore.base import files
from benchcore.schema import Grade, Tool, Toolkit
from benchcore.scoring import grading
from prbench.parcel.benchmark import PARCEL

TABLE = "price\n" + "250000\n" * 100_000


@pytest.fixture
def with_large_files(empty, monkeypatch):
    """A workspace whose packets each come with a table that is made on demand. Gives the ids that it was made for."""
    generate = PARCEL.generate
    made = []

    def with_tables(*arguments):
        generated = generate(*arguments)
        hashes = {f"{item.id}/sales.csv": files.sha256(TABLE.encode()) for item in generated.items}
        return dataclasses.replace(generated, on_demand=hashes)

    def make_files(key):
        made.append(key.id)
        return {"sales.csv": TABLE}

    monkeypatch.setattr(PARCEL, "generate", with_tables)
    monkeypatch.setattr(PARCEL, "make_files", make_files)
    empty.ok("generate --split public --public-n 2")
    return made


def test_a_large_file_is_never_stored_and_is_made_only_for_a_solver_that_reads_it(empty, with_large_files):
    empty.ok("run --solver rules --split public")
    empty.ok("verify --strict")
    assert not with_large_files
    reader = f"cmd:{sys.executable} -c \"print(len(open('sales.csv').read()))\""
    run = empty.json("run --split public --name reader --solver", reader)["run"]
    assert empty.json(f"show 1 --run {run}")["reply"].strip() == str(len(TABLE))
    assert sum(map(len, snapshot(empty.root).values())) < len(TABLE)


def test_a_large_file_that_comes_out_otherwise_reaches_no_solver(empty, with_large_files, monkeypatch):
    monkeypatch.setattr(PARCEL, "make_files", lambda key: {"sales.csv": "price\n1\n"})
    said = empty.refused("run --split public --solver", f"cmd:{sys.executable} -c pass", status=1)
    assert "don't come out as the ledger records them" in said


def test_a_benchmark_brings_its_own_tools(empty, with_large_files, api, monkeypatch):
    @contextmanager
    def open_tools(item):
        yield lambda call: str(item.files["sales.csv"].count("\n"))

    tool = Tool("count_rows", "Count the rows.", {"type": "object", "properties": {}})
    monkeypatch.setattr(PARCEL, "toolkit", Toolkit([tool], lambda item, queries: "\nCount first.", open_tools))
    api.respond = lambda request: Say("done") if request.results else Say(calls=[("count_rows", {})])
    empty.ok("run --solver local:m --split public --scaffold tools --limit 1")
    first, second = api.requests
    assert first.prompt.endswith("Count first.") and "count_rows" in json.dumps(first.body["tools"])
    assert second.results == ["100001"]


def test_a_new_field_on_a_grade_changes_no_hash(season, monkeypatch):
    wider = dataclasses.make_dataclass("Wider", [("remark", str, "new")], bases=(Grade,), frozen=True)
    monkeypatch.setattr(grading, "Grade", wider)
    assert season.json("verify --strict")["answers"]["rescored"] == 11
