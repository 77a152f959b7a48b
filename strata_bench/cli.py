"""Every `strata-bench` command and its flags."""

from __future__ import annotations

from benchcore.cli import Command, Program, generate_command, run_command

_IN = "strata_bench.commands."
_WORLD = "a world's id or number, where the split has several"

COMMANDS = [
    Command("list-tasks", _IN + "tasks:list_tasks", "list the tasks", "--family GEO")
    .add("--family", "GEO, TEMP, SRC, INT, AXIS, SYN or LIVE", metavar="F"),
    Command("export", _IN + "export:export", "write what an agent may read, and an answer template", "work")
    .add("folder", "a new or empty folder", metavar="DIR")
    .add("--split", "default: strata_classic", default="strata_classic", metavar="NAME")
    .add("--world", _WORLD, metavar="W")
    .switch("--sealed", "allow a sealed holdout; this leaves a receipt"),
    Command("validate", _IN + "evaluate:validate", "check that a submission can be read", "run.json")
    .add("file", "a submission", metavar="FILE"),
    Command(
        "evaluate", _IN + "evaluate:evaluate", "score a submission, and say why each point was lost",
        "submissions/examples/literalist.json --format html -o scorecard.html", "text markdown json html",
    )
    .add("file", "a submission", metavar="FILE")
    .add("-o --output", "write the scorecard to this file", metavar="OUT")
    .add("--track", "default: the submission's own", choices=("sandbox", "live"))
    .add("--split", "default: that of the submission's world, else strata_classic", metavar="NAME")
    .add("--world", _WORLD, metavar="W"),
    generate_command("--split strata_public --public-n 10"),
    run_command("--solver literalist --split strata_public"),
]  # fmt: skip

PROGRAM = Program(
    "strata_bench",
    "Test whether an agent compiles five years of rents without relabelling, inventing or hiding gaps.",
    "strata_bench.benchmark:CATALOG",
    COMMANDS,
    "New here? Try `{0} export work`.",
)


def main(argv: list[str] | None = None) -> int:
    return PROGRAM.main(argv)
