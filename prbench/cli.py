"""Every `prbench` command and its flags. What each does is in `commands/`, or in `benchcore/commands/`.

To add a command, write a file in `commands/`, and list it in PROGRAM below.
"""

from __future__ import annotations

from benchcore.cli import flags
from benchcore.cli.flags import SPLIT_HELP, add_switch, count
from benchcore.cli.frame import Command, Parser, Program

SALT_DEFAULT = "(default: $PRBENCH_SALT, or a prompt)"


def _demo_flags(parser: Parser) -> None:
    parser.add_argument("folder", nargs="?", default="demo", metavar="DIR", help="default: demo")


def _commit_flags(parser: Parser) -> None:
    parser.add_argument("--salt", metavar="S", help=f"a long phrase that only you know {SALT_DEFAULT}")


def _pack_keys_flags(parser: Parser) -> None:
    parser.add_argument("--split", action="append", metavar="NAME", help="only this holdout; may be repeated")


def _score_flags(parser: Parser) -> None:
    parser.add_argument("answers", metavar="ANSWERS.jsonl", help='one line per item: {"id": "...", "response": "..."}')
    parser.add_argument("--split", metavar="NAME", help=SPLIT_HELP)
    parser.add_argument("--key", metavar="KEY.jsonl", help="a key file, instead of --split")
    add_switch(parser, "--explain", "say why each point was lost, unless the set is sealed")


def _export_flags(parser: Parser) -> None:
    parser.add_argument("--split", required=True, metavar="NAME", help=SPLIT_HELP)
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="default: standard output; FOLDER/ gets a file for each item"
    )
    parser.add_argument("--model", metavar="ID", help="the model that a batch is for")
    flags.add_sealed_export(parser)


def _submit_flags(parser: Parser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="answers, batch output, a STRATA submission, an Inspect log, or a folder",
    )
    parser.add_argument("--split", required=True, metavar="NAME", help=SPLIT_HELP)
    parser.add_argument("--name", required=True, metavar="N", help="the name to publish; later parts use the same")
    flags.add_again(parser)


def _import_flags(parser: Parser) -> None:
    parser.add_argument("extract", metavar="EXTRACT.csv", help="a delimited text file of sales")
    parser.add_argument("buildings", nargs="?", metavar="BUILDINGS.csv", help="a second file, joined on the parcel")
    parser.add_argument("--map", metavar="MAP.json", help="what the columns mean; without it, a map is proposed")
    parser.add_argument("--name", metavar="NAME", help="the new split's name")
    parser.add_argument("--n", type=count, default=200, metavar="N", help="at most this many packets (default: 200)")
    parser.add_argument("--seed", default="real-sales", metavar="S", help="for the draw of subjects")
    add_switch(parser, "--plant", "add the mechanical traps to the real rows")
    add_switch(parser, "--replace", "retire an earlier import of this name")


def _runs_flags(parser: Parser) -> None:
    parser.add_argument("--split", action="append", metavar="NAME", help="only this split; may be repeated")


def _table_flags(parser: Parser) -> None:
    parser.add_argument("--split", action="append", metavar="NAME", help="only this split; may be repeated")
    parser.add_argument("--run", action="append", type=count, metavar="N", help="only this run; may be repeated")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")


def _show_flags(parser: Parser) -> None:
    parser.add_argument(
        "item", nargs="?", metavar="ITEM", help="an id or, with --split, a position; without it, the worst are listed"
    )
    parser.add_argument("--split", metavar="NAME", help=SPLIT_HELP)
    parser.add_argument("--solver", metavar="S", help="show this solver's reply, or its worst items")
    parser.add_argument("--run", type=count, metavar="N", help="show this run's reply, or its worst items")
    parser.add_argument("-n", "--limit", type=count, metavar="N", help="list this many items (default: 10)")
    parser.add_argument("--trap", metavar="NAME", help="list only items where this trap was missed")
    parser.add_argument("--outcome", metavar="NAME", help="list only items with this outcome, such as unparsed")
    add_switch(parser, "--sealed", "allow an item of a sealed holdout")


def _compare_flags(parser: Parser) -> None:
    parser.add_argument("first", metavar="A", help="a solver, a short name, a run's number, or samples such as 7-9")
    parser.add_argument("second", metavar="B", help="another")
    parser.add_argument("--split", metavar="NAME", help="only this split")


def _auto_flags(parser: Parser) -> None:
    add_switch(parser, "--dry-run", "only report the queue and its cost")
    add_switch(parser, "--bootstrap", "mark every model that is listed today as seen")


def _verify_flags(parser: Parser) -> None:
    parser.add_argument(
        "--checkpoint", action="append", metavar="FILE", help="prove that the ledger extends this one; may be repeated"
    )
    parser.add_argument(
        "--signers", metavar="FILE", help="check the checkpoint's FILE.sig against this allowed-signers file"
    )
    add_switch(parser, "--strict", "fail on anything that can't be checked")
    add_switch(parser, "--reproduce", "also make the data sets again from their seeds, and re-run the baselines")


def _checkpoint_flags(parser: Parser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help="also write it to this file")
    parser.add_argument("--sign", metavar="KEY", help="write FILE.sig with this private SSH key")


def _bundle_flags(parser: Parser) -> None:
    parser.add_argument("-o", "--output", default="prbench.zip", metavar="FILE.zip", help="default: prbench.zip")


def _reveal_flags(parser: Parser) -> None:
    parser.add_argument("--salt", metavar="S", help=f"the one that `commit` was given {SALT_DEFAULT}")
    parser.add_argument("--split", action="append", metavar="NAME", help="only this split; may be repeated")
    add_switch(parser, "--abandon-runs", "go on although a run is unfinished; it can then never be ranked")


def _retract_flags(parser: Parser) -> None:
    parser.add_argument("run", type=count, metavar="RUN", help="the run's number")
    parser.add_argument("--reason", required=True, metavar="TEXT", help="published beside the run")


def _upgrade_flags(parser: Parser) -> None:
    parser.add_argument("release", metavar="NEW.zip", help="the new release: its zip, or the folder that it unzips to")


def _restore_flags(parser: Parser) -> None:
    add_switch(parser, "--accept", "go on with the ledger that is here now, and set the kept copies aside")


COMMANDS = (
    Command(
        "demo",
        "prbench.commands.demo:demo",
        "do the whole job offline, in a folder of its own",
        add_flags=_demo_flags,
        creates_root=True,
        allows_swap=True,
    ),
    Command("doctor", "prbench.commands.doctor:doctor", "say what state the workspace is in, and what to run next"),
    flags.generate_command(example="--split public --public-n 100"),
    Command(
        "commit",
        "prbench.commands.seal:commit",
        "seal every uncommitted holdout",
        example='--salt "six or more random words"',
        add_flags=_commit_flags,
    ),
    Command(
        "pack-keys",
        "prbench.commands.pack_keys:pack_keys",
        "pack the sealed keys as the daily job's secret",
        example="| pbcopy",
        add_flags=_pack_keys_flags,
    ),
    flags.run_command(example="--solver rules --split public_hard"),
    Command(
        "score",
        "prbench.commands.score:score",
        "grade a file of answers; records nothing",
        example="answers.jsonl --split public",
        add_flags=_score_flags,
    ),
    Command(
        "export",
        "prbench.commands.exchange:export",
        "write a split's prompts, to be answered elsewhere",
        example="--split public -o prompts.jsonl",
        add_flags=_export_flags,
        formats=("jsonl", "openai-batch", "json", "harbor"),
    ),
    Command(
        "submit",
        "prbench.commands.exchange:submit",
        "record answers made elsewhere",
        example="a.jsonl --split public --name mine",
        add_flags=_submit_flags,
    ),
    Command(
        "import",
        "prbench.commands.import_sales:import_sales",
        "make a split of county sales",
        example="a.csv --map a.json --name a",
        add_flags=_import_flags,
        creates_root=True,
    ),
    Command(
        "runs",
        "prbench.commands.runs:runs",
        "list the runs, with state, score and cost",
        example="--split public",
        add_flags=_runs_flags,
    ),
    Command(
        "table",
        "prbench.commands.table:table",
        "print a row for each answer, as CSV or JSON Lines",
        example="--split public -o answers.csv",
        add_flags=_table_flags,
        formats=("csv", "json"),
    ),
    Command(
        "show",
        "prbench.commands.show:show",
        "print an item with its key and a reply, or a run's worst items",
        example="public-0003",
        add_flags=_show_flags,
    ),
    Command(
        "compare",
        "prbench.commands.compare:compare",
        "say whether the data separate two solvers",
        example="rules naive",
        add_flags=_compare_flags,
    ),
    Command("leaderboard", "prbench.commands.leaderboard:leaderboard", "verify, then build site/"),
    Command(
        "auto",
        "prbench.commands.auto:auto",
        "benchmark new and pinned models, verify, build site/ and drafts/",
        example="--dry-run",
        add_flags=_auto_flags,
    ),
    Command(
        "verify",
        "prbench.commands.verify:verify",
        "check every receipt and re-score every reply",
        example="--strict",
        add_flags=_verify_flags,
    ),
    Command(
        "checkpoint",
        "prbench.commands.verify:checkpoint",
        "print the ledger's checkpoint, for others to keep",
        example="-o cp.txt",
        add_flags=_checkpoint_flags,
    ),
    Command(
        "bundle",
        "prbench.commands.bundle:bundle",
        "zip all that an auditor needs, and nothing sealed",
        example="-o audit.zip",
        add_flags=_bundle_flags,
    ),
    Command(
        "reveal",
        "prbench.commands.seal:reveal",
        "end the season: open the sealed holdouts for good",
        example='--salt "your words"',
        add_flags=_reveal_flags,
    ),
    Command("rescore", "prbench.commands.correct:rescore", "grade the runs of an older scorer anew"),
    Command(
        "retract",
        "prbench.commands.correct:retract",
        "take a run out of the ranking",
        example='412 --reason "wrong endpoint"',
        add_flags=_retract_flags,
    ),
    Command(
        "upgrade",
        "prbench.commands.upgrade:upgrade",
        "install a new release, keeping records and config, then verify",
        example="~/Downloads/prbench.zip",
        add_flags=_upgrade_flags,
    ),
    Command(
        "restore",
        "prbench.commands.restore:restore",
        "put back a ledger and config that an unzip replaced",
        add_flags=_restore_flags,
        allows_swap=True,
    ),
)

PROGRAM = Program(
    package="prbench",
    about="Test whether a model knows what a number in a public record is, with scores that anyone can check.",
    catalog="prbench.benchmarks:CATALOG",
    commands=COMMANDS,
    hint="New here? Try `{0} demo`. `{0} doctor` says what to run next.",
)


def main(argv: list[str] | None = None) -> int:
    return PROGRAM.main(argv)
