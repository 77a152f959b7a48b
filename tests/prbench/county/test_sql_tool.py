"""The `sql` tool, and what a benchmark with required tools and large files asks of `run` and `export`."""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fake_api import PROVIDERS, Fail, Say
from fake_tables import TABLES, add_tables, asking
from helpers import rows, snapshot, write_rows

import prbench
from benchcore.workspace.workspace import Workspace
from prbench.benchmarks import CATALOG
from prbench.county.sql import databases, querying
from prbench.county.sql import tool as sql
from prbench.parcel.benchmark import PARCEL

RUN = "run --solver local:m --split public --limit 1"
ENDLESS = "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t) SELECT max(n) FROM t"


@pytest.fixture(autouse=True)
def made(empty, monkeypatch):
    made = add_tables(monkeypatch)
    empty.configure(splits=["public"], pinned_models=["local:m"])
    empty.ok("generate --split public --public-n 2")
    return made


@pytest.fixture
def results_of(empty, api):
    """What a model is told for each query, without the last line, which counts the queries."""

    def results_of(*queries, flags=""):
        api.respond = lambda request: Say("done") if request.results else asking(*queries)
        empty.ok(f"{RUN} {flags}")
        return [result.rpartition("\n")[0] for result in api.requests[-1].results]

    return results_of


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_model_gets_the_tool_without_a_flag(empty, api, provider):
    api.respond = lambda request: Say("done") if request.results else asking("SELECT count(*) AS n FROM rolls")
    report = empty.json(f"run --solver {provider}:m --split public --limit 1")
    assert report["settings"].items() >= {"tools": "sql", "queries": "40"}.items()
    assert "sales(sale_id, pin, price, buyer, book)" in api.requests[0].prompt
    assert "40 queries" in api.requests[0].prompt
    assert api.requests[1].results == ["n\n2000\n[39 queries left.]"]
    same = empty.json(f"run --solver {provider}:m --split public --limit 1 --scaffold tools")
    assert same["run"] == report["run"]
    assert "Leave it out" in empty.refused(f"run --solver {provider}:m --split public --scaffold prompt")


def test_honest_queries_work(results_of):
    expected = {
        "SELECT sale_id FROM sales WHERE price > 95000 ORDER BY price": "sale_id\nS2\nS4",
        "SELECT typeof(pin) t, book, buyer FROM sales LIMIT 2": 't,book,buyer\ntext,007,"DOE, JO"\ntext,12,NULL',
        "SELECT median(price) m, round(stdev(price)) s FROM sales": "m,s\n100000.5,89629",
        "SELECT median(av) m, ln(exp(2)) l, sqrt(-1) s, ln(0) z FROM rolls": "m,l,s,z\n999.5,2,NULL,NULL",
        "SELECT lag(av) OVER (PARTITION BY pin ORDER BY yr) a FROM rolls LIMIT 2": "a\nNULL\n0",
        ENDLESS.replace("FROM t)", "FROM t WHERE n < 9)"): "max(n)\n9",
        "SELECT name FROM pragma_table_info('rolls');": "name\npin\nyr\nav",
        "SELECT pin FROM sales WHERE 0": "pin\n[No rows.]",
    }
    *results, columns, plan = results_of(
        *expected, "PRAGMA table_info(sales)", "EXPLAIN QUERY PLAN SELECT * FROM rolls WHERE pin = '1001'"
    )
    assert results == list(expected.values())
    assert "price,NUMERIC" in columns and "INDEX" in plan


def test_a_mistyped_column_in_double_quotes_is_an_error_and_other_quotes_are_left_alone(results_of):
    mistyped, as_text, right, in_text, alias = results_of(
        'SELECT avg("prise") FROM sales',
        'SELECT count(*) FROM sales WHERE buyer = "ACME LLC"',
        'SELECT max("price") AS m FROM "sales" -- it\'s "fine"',
        """SELECT 'say "x", it''s' AS t /* " */""",
        'SELECT 1 AS "a ""b"" `c`"',
    )
    assert mistyped.startswith("Error: no such column: prise") and "single quotes" in as_text
    assert (right, in_text, alias) == ("m\n250000", 't\n"say ""x"", it\'s"', '"a ""b"" `c`"\n1')


def test_every_machine_has_the_same_functions_and_the_run_says_which_sqlite_it_had(empty, results_of):
    ours, optional, unknown = results_of(
        "SELECT power(2, 3) p, log(100) l, sign(-4) s, iif(1, 'a', 'b') i",
        "SELECT sqlite_version()",
        "SELECT nothing_so(1)",
    )
    assert ours == "p,l,s,i\n8,2,-1,a"
    assert optional.replace("sqlite_version", "nothing_so") == unknown and "julianday" in unknown
    (end,) = empty.receipts("run_end")
    assert end["usage"]["tool_versions"] == [f"SQLite {querying.sqlite3.sqlite_version}"]
    assert "SQLite" not in str(empty.receipts("run_start")[0]["settings"])


def test_every_listed_function_exists(results_of):
    results = results_of(*(f"SELECT {name}(1)" for name in querying.FUNCTIONS), flags="--queries 100")
    assert len(results) > 60 and not [result for result in results if "no such" in result or "not run" in result]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_process_that_is_ended_from_outside_costs_the_model_nothing(empty, api):
    def respond(request):
        if len(request.results) == 1:
            _, processes = sql._shared_within(os.getpid())
            for each in processes._idle.queue:
                if each._running:
                    each._running.send_signal(signal.SIGTERM)
        return Say("done") if len(request.results) == 2 else asking("SELECT 1")

    api.respond = respond
    empty.ok(RUN)
    assert api.requests[-1].results == ["1\n1\n[39 queries left.]", "1\n1\n[38 queries left.]"]


def test_conversations_about_one_group_share_a_database_and_its_making_is_not_their_latency(empty, api, monkeypatch):
    written = []
    write = databases._write
    monkeypatch.setattr(databases, "_write", lambda *given: written.append(threading.Event().wait(1)) or write(*given))
    api.respond = lambda request: Say("done") if request.results else asking("SELECT 1")
    report = empty.json(RUN, "--samples", 3)
    assert len(written) == 1 and len(api.requests) == 6
    assert rows(empty.replies_file(report["run"]))[0].get("latency_ms", 0) < 1000


def test_long_results_are_cut_and_say_so(results_of):
    sixty, more, wide, cell = results_of(
        "SELECT av FROM rolls LIMIT 60",
        "SELECT av FROM rolls",
        "SELECT printf('%.*c', 400, 'x') FROM rolls",
        "SELECT group_concat(av) FROM rolls",
    )
    assert more == sixty + "\n[Cut: there are more than these 60 rows.]"
    assert len(wide) < 12_100 and "[Cut" in wide
    assert len(cell) < 600 and "[cut]" in cell


def test_nothing_is_written_and_no_file_is_reached(results_of, tmp_path):
    *errors, count = results_of(
        "DELETE FROM sales",
        "WITH t AS (SELECT 1) UPDATE sales SET price = 1",
        "CREATE TEMP TABLE t(a)",
        f"ATTACH '{tmp_path}/new.db' AS other",
        f"VACUUM INTO '{tmp_path}/new.db'",
        "VACUUM",
        "PRAGMA temp_store = FILE",
        "SELECT * FROM pragma_database_list",
        f"SELECT load_extension('{tmp_path}/none')",
        "SELECT 1; SELECT 2",
        "SELECT '\0'",
        "x" * 5000,
        None,
        "SELECT count(*) FROM sales",
    )
    assert all(error.startswith("Error: ") and len(error) < 800 for error in errors), errors
    assert count == "count(*)\n4" and not (tmp_path / "new.db").exists()


def test_a_query_that_never_ends_or_builds_a_huge_value_gets_an_error(results_of, monkeypatch):
    monkeypatch.setattr(sql, "MAX_SECONDS", 0.3)
    endless, *huge, count = results_of(
        ENDLESS,
        "SELECT zeroblob(900000000)",
        "SELECT length(randomblob(900000000))",
        "SELECT length(replace(printf('%.*c', 30000, 'x'), 'x', printf('%.*c', 30000, 'x')))",
        "WITH RECURSIVE t(s) AS (SELECT 'x' UNION ALL SELECT s || s FROM t) SELECT max(length(s)) FROM t",
        "SELECT * FROM rolls a, rolls b, rolls c ORDER BY random()",
        "SELECT count(*) FROM sales",
    )
    assert "0.3 seconds" in endless and count == "count(*)\n4"
    assert "too much memory" in huge[0] and all("memory" in error or "seconds" in error for error in huge)


def test_the_queries_run_out_across_a_break_and_the_model_can_still_answer(empty, api):
    api.respond = lambda request: Fail(500) if len(request.results) == 25 else asking("SELECT 1")
    empty.refused(RUN, status=1)
    api.respond = lambda request: Say("done") if len(request.results) == 42 else asking("SELECT 1")
    report = empty.json(RUN)
    results = api.requests[-1].results
    assert results[38:40] == ["1\n1\n[1 query left.]", "1\n1\n[No queries are left. Give your final answer now.]"]
    assert results[40].startswith("Error: this query was not run")
    assert (report["counts"]["truncated"], report["usage"]["input_tokens"]) == (0, 4300)


def test_other_solvers_are_labelled_as_having_the_files(empty, tmp_path):
    program = empty.json("run --split public --name p --solver", f"cmd:{sys.executable} -c pass")
    function = prbench.run(lambda item: "", "public", name="f", root=empty.root)
    answers = write_rows(tmp_path / "a.jsonl", [{"id": f"public-000{n}", "response": ""} for n in (1, 2)])
    submitted = empty.json("submit --split public --name s", answers)
    assert program["settings"]["tools"] == function["settings"]["tools"] == submitted["settings"]["tools"] == "files"
    assert empty.json("run --solver rules --split public")["settings"] == {}


def test_auto_uses_the_tool(empty, api):
    api.models["local"] = ["m"]
    api.respond = lambda request: Say("done") if request.results else asking("SELECT 1")
    empty.ok("auto --bootstrap")
    empty.ok("auto")
    assert "queries=40, tools=sql" in (empty / "site/results.csv").read_text()


def test_a_dry_run_counts_every_turn_and_makes_no_table(empty, made):
    forecast = empty.json(RUN, "--dry-run")
    assert forecast["calls"] == 41 and 1_300_000 < forecast["input_tokens"] < 1_500_000 and not made
    assert empty.json(RUN, "--dry-run", "--queries", 10)["calls"] == 11
    assert empty.json(RUN, "--dry-run", "--max-steps", 3)["calls"] == 3


def test_calls_in_flight_share_one_making_of_the_tables(empty, made, monkeypatch):
    make_files = PARCEL.make_files
    monkeypatch.setattr(PARCEL, "make_files", lambda key: threading.Event().wait(0.05) or make_files(key))
    workspace = Workspace(empty.root, CATALOG)
    items = list(workspace.open(workspace.history().find("public")).items.values())
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda item: dict(item.files), items * 4)) == [TABLES] * 8
    assert sorted(made) == ["public-0001", "public-0002"]


def test_export_writes_a_folder_for_each_group_and_overwrites_nothing(empty, tmp_path):
    out = tmp_path / "out"
    assert "-o FOLDER" in empty.refused("export --split public")
    assert "batch" in empty.refused("export --split public --format openai-batch --model m -o", out)
    empty.ok("export --split public -o", out)
    for row in rows(out / "prompts.jsonl"):
        expected = {**TABLES, "prompt.txt": row["prompt"]}
        assert snapshot(out / row["folder"]) == {name: text.encode() for name, text in expected.items()}
    (out / "notes.txt").write_text("mine")
    empty.ok("export --split public -o", out)
    assert "not a folder" in empty.refused("export --split public -o", out / "notes.txt")
    (out / "public-0002/sales.csv").write_text("mine")
    before = snapshot(out)
    assert "sales.csv" in empty.refused("export --split public -o", out)
    assert snapshot(out) == before


def test_a_sealed_set_is_exported_only_on_purpose(empty, tmp_path):
    empty.ok("generate --split holdout --holdout-n 2")
    empty.commit()
    assert "--sealed" in empty.refused("export --split holdout -o", tmp_path / "out")
    assert not (tmp_path / "out").exists()
    before = len(empty.receipts())
    empty.ok("export --split holdout --sealed -o", tmp_path / "out")
    assert len(empty.receipts()) == before + 1 and len(snapshot(tmp_path / "out")) == 7
