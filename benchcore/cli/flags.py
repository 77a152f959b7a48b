"""The commands that both programs have, and the flags that several commands share."""

from __future__ import annotations

import argparse

from benchcore.cli.frame import Command, Parser

MAX_COUNT = 1_000_000
MAX_QUERIES = 1_000
SPLIT_HELP = "a split's name or a data set's id"


def count(text: str, most: int = MAX_COUNT) -> int:
    """The type of a flag that counts something."""
    if not (_is_short_number(text) and 0 < int(text) <= most):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {most:,}")
    return int(text)


def queries(text: str) -> int:
    """The type of `--queries`."""
    return count(text, MAX_QUERIES)


def level(text: str) -> int:
    """The type of `--level`. Where the levels end depends on the split, so the command checks that."""
    if not _is_short_number(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a level, which is a small whole number from 0 up")
    return int(text)


def _is_short_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10


def add_switch(parser: Parser, flag: str, text: str) -> None:
    parser.add_argument(flag, action="store_true", help=text)


def add_again(parser: Parser) -> None:
    add_switch(parser, "--again", "repeat a finished run; a repeat is listed and never ranked")


def add_sealed_export(parser: Parser) -> None:
    add_switch(parser, "--sealed", "allow a sealed holdout; this leaves a receipt")


def _generate_flags(parser: Parser) -> None:
    parser.add_argument("--split", action="append", metavar="NAME", help="only this split; may be repeated")
    parser.add_argument("--public-n", type=count, metavar="N", help="packets, worlds or counties in each public split")
    parser.add_argument("--holdout-n", type=count, metavar="N", help="packets, worlds or counties in each holdout")
    parser.add_argument("--level", type=level, metavar="N", help="the top level of new sets, where a split has levels")
    parser.add_argument(
        "--queries", type=queries, metavar="N", help="a model's budget for each item of new county sets (default: 10)"
    )
    parser.add_argument("--public-seed", metavar="S", help="instead of the published seed")
    parser.add_argument("--holdout-seed", metavar="S", help="instead of a random secret; for tests")
    add_switch(parser, "--replace", "retire the named splits' data sets to data/retired/ and make new ones")


def generate_command(example: str) -> Command:
    summary = "make the data sets that are missing"
    return Command(
        "generate", "benchcore.commands.generate:generate", summary, example, _generate_flags, creates_root=True
    )


def _run_flags(parser: Parser) -> None:
    parser.add_argument(
        "--solver",
        action="append",
        required=True,
        metavar="S",
        help="a baseline, provider:MODEL or cmd:COMMAND; may be repeated",
    )
    parser.add_argument(
        "--split", action="append", required=True, metavar="NAME", help=f"{SPLIT_HELP}; may be repeated"
    )
    parser.add_argument("--samples", type=count, default=1, metavar="K", help="make K runs, which rank as one")
    parser.add_argument("--limit", type=count, metavar="N", help="only the first N items; never ranked")
    parser.add_argument("--concurrency", type=count, metavar="N", help="calls in flight")
    parser.add_argument(
        "--scaffold", choices=("prompt", "tools"), help="tools: an item's documents are read through tools"
    )
    parser.add_argument(
        "--max-steps", type=count, metavar="N", help="turns in a tool loop (default: 60, or the queries plus 5)"
    )
    parser.add_argument(
        "--queries", type=queries, metavar="N", help="another budget than the data set's; it is ranked on its own track"
    )
    parser.add_argument(
        "--timeout", type=count, metavar="N", help="seconds that a cmd: solver has for an item (default: 600)"
    )
    parser.add_argument(
        "--on-timeout", choices=("open", "zero"), help="zero: score a timed-out item as cut off (default: open)"
    )
    parser.add_argument("--name", metavar="N", help="a short name for a model with its settings, or for a cmd: solver")
    add_switch(parser, "--unconfined", "let a cmd: solver reach every file; its run is marked, and gets no rank")
    add_switch(parser, "--dry-run", "only estimate calls, tokens and cost")
    add_again(parser)
    _settings_flags(parser)


def _settings_flags(parser: Parser) -> None:
    group = parser.add_argument_group("a model's settings, which are recorded with the run")
    group.add_argument("--system", metavar="FILE", help="a text file with the system prompt")
    group.add_argument("--temperature", type=float, metavar="T", help="from 0 to 2")
    group.add_argument("--effort", metavar="E", help="how hard to reason, such as low or high")
    group.add_argument("--thinking-budget", type=count, metavar="N", help="tokens, for a model that takes no effort")
    group.add_argument("--max-output-tokens", type=count, metavar="N", help="the cap on a reply, reasoning included")
    group.add_argument("--set", action="append", metavar="KEY=JSON", help="a further request field; may be repeated")


def run_command(example: str) -> Command:
    summary = "put a solver through a split, or resume its run"
    return Command("run", "benchcore.commands.run:run", summary, example, _run_flags)
