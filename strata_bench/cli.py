"""Every `strata-bench` command and its flags. What each does is in `commands/`, or in `benchcore/commands/`."""

from __future__ import annotations

from benchcore.cli import flags
from benchcore.cli.frame import Command, Parser, Program

WORLD_HELP = "a world's id or number, where the split has several"


def _list_tasks_flags(parser: Parser) -> None:
    parser.add_argument("--family", metavar="F", help="GEO, TEMP, SRC, INT, AXIS, SYN or LIVE")


def _export_flags(parser: Parser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder")
    parser.add_argument("--split", default="strata_classic", metavar="NAME", help="default: strata_classic")
    parser.add_argument("--world", metavar="W", help=WORLD_HELP)
    flags.add_sealed_export(parser)


def _validate_flags(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="a submission")


def _evaluate_flags(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="a submission")
    parser.add_argument("-o", "--output", metavar="OUT", help="write the scorecard to this file")
    parser.add_argument("--track", choices=("sandbox", "live"), help="default: the submission's own")
    parser.add_argument("--split", metavar="NAME", help="default: that of the submission's world, else strata_classic")
    parser.add_argument("--world", metavar="W", help=WORLD_HELP)


COMMANDS = (
    Command(
        "list-tasks",
        "strata_bench.commands.tasks:list_tasks",
        "list the tasks",
        example="--family GEO",
        add_flags=_list_tasks_flags,
    ),
    Command(
        "export",
        "strata_bench.commands.export:export",
        "write what an agent may read, and an answer template",
        example="work",
        add_flags=_export_flags,
    ),
    Command(
        "validate",
        "strata_bench.commands.evaluate:validate",
        "check that a submission can be read",
        example="run.json",
        add_flags=_validate_flags,
    ),
    Command(
        "evaluate",
        "strata_bench.commands.evaluate:evaluate",
        "score a submission, and say why each point was lost",
        example="submissions/examples/literalist.json --format html -o scorecard.html",
        add_flags=_evaluate_flags,
        formats=("text", "markdown", "json", "html"),
    ),
    flags.generate_command(example="--split strata_public --public-n 10"),
    flags.run_command(example="--solver literalist --split strata_public"),
)

PROGRAM = Program(
    package="strata_bench",
    about="Test whether an agent compiles five years of rents without relabelling, inventing or hiding gaps.",
    catalog="strata_bench.benchmark:CATALOG",
    commands=COMMANDS,
    hint="New here? Try `{0} export work`.",
)


def main(argv: list[str] | None = None) -> int:
    return PROGRAM.main(argv)
