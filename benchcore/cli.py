"""The frame of both command lines. It imports almost nothing, so that `--help` is instant."""

from __future__ import annotations

import argparse
import atexit
import gc
import os
import sys

from benchcore import __version__

MAX_ITEMS = 1_000_000


class Command:
    """A subcommand's flags. `handler` is `module:function`, imported only when it runs."""

    def __init__(self, name: str, handler: str, summary: str, example: str, formats: str = "text json") -> None:
        self.name, self.handler, self.summary, self.example = name, handler, summary, example
        self.formats = formats.split()
        self.arguments: list[tuple[tuple[str, ...], dict[str, object]]] = []

    def add(self, flags: str, text: str, **options: object) -> Command:
        self.arguments.append((tuple(flags.split()), {"help": text, **options}))
        return self

    def switch(self, flag: str, text: str) -> Command:
        return self.add(flag, text, action="store_true")

    def parser(self, program: str) -> argparse.ArgumentParser:
        parser = argparse.ArgumentParser(
            prog=f"{program} {self.name}",
            description=self.summary[0].upper() + self.summary[1:] + ".",
            epilog=f"example:\n  {program} {self.name} {self.example}".rstrip(),
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=100),
            allow_abbrev=False,
        )
        for flags, options in self.arguments:
            parser.add_argument(*flags, **options)  # type: ignore[arg-type]
        parser.add_argument("--root", metavar="DIR", default=".", help="the workspace (default: the current folder)")
        parser.add_argument("--format", choices=self.formats, default=self.formats[0], help="default: %(default)s")
        parser.set_defaults(makes_root=self.name in ("demo", "generate", "import"))
        return parser


def count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and 0 < int(text) <= MAX_ITEMS):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {MAX_ITEMS:,}")
    return int(text)


def generate_command(example: str) -> Command:
    return (
        Command("generate", "benchcore.commands.generate:generate", "make the data sets that are missing", example)
        .add("--split", "only this split; may be repeated", action="append", metavar="NAME")
        .add("--public-n", "packets or worlds in each public split", type=count, metavar="N")
        .add("--holdout-n", "packets or worlds in each holdout", type=count, metavar="N")
        .add("--public-seed", "instead of the published seed", metavar="S")
        .add("--holdout-seed", "instead of a random secret; for tests", metavar="S")
        .switch("--replace", "retire the named splits' data sets to data/retired/ and make new ones")
    )


def run_command(example: str) -> Command:
    return (
        Command("run", "benchcore.commands.run:run", "put a solver through a split, or resume its run", example)
        .add("--solver", "a baseline, provider:MODEL or cmd:COMMAND", required=True, metavar="S")
        .add("--split", "a split's name or a data set's id", required=True, metavar="NAME")
        .add("--limit", "only the first N items; never ranked", type=count, metavar="N")
        .add("--concurrency", "calls in flight", type=count, metavar="N")
        .add("--scaffold", "tools: an item's documents are read through tools", choices=("prompt", "tools"))
        .add("--max-steps", "turns in a tool loop (default: 60)", type=count, metavar="N")
        .add("--timeout", "seconds that a cmd: solver has for an item (default: 600)", type=count, metavar="N")
        .add("--name", "publish a cmd: solver under this name instead of its command line", metavar="N")
        .switch("--dry-run", "only estimate calls, tokens and cost")
        .switch("--again", "repeat a finished run; a repeat is listed and never ranked")
    )


class Program:
    """`catalog` is `module:name`; `hint` follows the help after a bare call."""

    def __init__(self, package: str, about: str, catalog: str, commands: list[Command], hint: str) -> None:
        self.package, self.about, self.catalog, self.hint = package, about, catalog, hint
        self.commands = {command.name: command for command in commands}

    def main(self, argv: list[str] | None) -> int:
        if argv is None:  # A process of its own. We make few cycles, and looking for them takes a sixth of the time.
            gc.set_threshold(200_000)
            atexit.register(gc.freeze)
            atexit.register(_say, "", "")  # Flushes what argparse printed, even into a closed pipe.
        words = _command_first(list(sys.argv[1:] if argv is None else argv))
        script = self.package.replace("_", "-")
        name = script if sys.argv[0].removesuffix(".exe").endswith(script) else f"python3 -m {self.package}"
        if words[:1] == ["--version"]:
            _say(f"{script} {__version__}")
            return 0
        if not words or words[0] in ("-h", "--help", "help"):
            _say(self._overview(name))
            return 0
        if words[0] not in self.commands:
            from benchcore.errors import suggest

            print(f"error: {words[0]!a}: no such command. {suggest(words[0], self.commands)}", file=sys.stderr)
            return 2
        command = self.commands[words[0]]
        arguments = command.parser(name).parse_args(words[1:])
        from benchcore.commands.context import call

        return call(command.handler, self.catalog, name, arguments)

    def _overview(self, name: str) -> str:
        rows = "\n".join(f"  {command.name:<12} {command.summary}" for command in self.commands.values())
        return (
            f"usage: {name} COMMAND [--root DIR] [--format json]\n\n{self.about}\n\ncommands:\n{rows}\n\n"
            f"`{name} COMMAND --help` shows flags and an example; `--version` the release.\n{self.hint.format(name)}"
        )


def _say(text: str, end: str = "\n") -> None:
    try:
        print(text, end=end, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _command_first(words: list[str]) -> list[str]:
    """`--root DIR` may stand before the command too."""
    before = 2 if words[:1] == ["--root"] else 1 if words and words[0].startswith("--root=") else 0
    return words[before : before + 1] + words[:before] + words[before + 1 :] if len(words) > before else words
