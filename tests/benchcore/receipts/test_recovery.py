"""What crashes, restored backups and changes of mind leave behind."""

import json

import pytest
from fake_api import Fail, solved
from helpers import SALT, rows

RUN, LEDGER = "run --solver local:m --split public", "receipts/ledger.jsonl"


def test_replies_that_an_older_ledger_does_not_know_are_never_adopted(workspace, api):
    older = (workspace / LEDGER).read_bytes()
    workspace.ok("run --solver oracle --split public")
    (workspace / LEDGER).write_bytes(older)
    api.respond = lambda request: Fail(401)
    assert "moved it to unrecorded" in workspace.refused(RUN, status=1)
    api.respond = solved
    assert workspace.json(RUN)["composite"] < 100
    workspace.ok("verify --strict")


def test_a_last_receipt_that_lacks_only_its_line_feed_is_kept(season):
    season.ok("retract 4 --reason mistaken")
    (season / LEDGER).write_bytes((season / LEDGER).read_bytes()[:-1])
    season.ok("run --solver blind --split public")
    assert season.receipts("retract") and not season.receipts("recover")


def test_junk_after_the_stored_replies_is_set_aside(workspace, api):
    workspace.configure()
    api.respond = lambda request: Fail(500) if request.item.endswith("9") else solved(request)
    run = workspace.run(RUN, "--format", "json").json["run"]
    with workspace.replies_file(run).open("ab") as file:
        file.write(b"\0\0\0\n")
    api.respond = solved
    workspace.ok(RUN)
    workspace.ok("verify")
    assert (workspace / f"unrecorded/run-{run}-replies.jsonl").read_bytes() == b"\0\0\0\n"


def test_a_fault_that_hits_many_items_never_becomes_a_score_and_names_no_item(workspace, api):
    api.respond = lambda request: Fail(400) if request.item[-1] in "7890" else solved(request)
    assert [workspace.run(RUN).status for _ in range(4)] == [1] * 4
    assert "public-0007" not in json.dumps(workspace.receipts("run_stop"))


def test_replies_that_break_off_count_against_the_cap(workspace, api):
    workspace.configure(spending_cap={"tokens": 100}, concurrency=1)
    api.respond = lambda request: "broken"
    assert "spending cap" in workspace.refused(RUN, status=1) and len(api.requests) == 2


def test_one_holdout_seed_gives_each_split_its_own_secret_and_serves_one_season(empty):
    empty.ok("generate --public-n 1 --holdout-n 2 --holdout-seed", SALT)
    assert rows(empty / "data/holdout/secret") != rows(empty / "data/holdout_hard/secret")
    empty.commit()
    empty.ok("reveal --salt", SALT)
    assert "new seed" in empty.refused("generate --holdout-n 3 --holdout-seed", SALT)


def test_a_key_in_an_address_is_refused_before_it_can_be_bundled(season, tmp_path):
    season.configure(providers={"lab": {"base_url": "http://me:sk-kept-at-home@127.0.0.1:0/v1"}})
    assert "sk-kept" not in season.refused("bundle -o", tmp_path / "a.zip")


@pytest.mark.parametrize("line", ["auto", "verify", "doctor", "checkpoint", "run --solver rules --split public"])
def test_a_missing_root_reads_alike_everywhere(empty, line):
    empty.root.rmdir()
    assert "no such folder" in empty.refused(line)
