"""The frame of both command lines.

To keep `--help` instant, a command's code is imported only when it is called, and the two types here are named tuples:
importing `dataclasses` would take a quarter of the time.
"""

from __future__ import annotations

import argparse
import atexit
import io
import re
import sys
from collections.abc import Sequence
from typing import Callable, NamedTuple

from benchcore import __version__
from benchcore.base import console, invocation
from benchcore.base.errors import nearest, suggest

Parser = argparse.ArgumentParser
HELP_WIDTH = 100


class Command(NamedTuple):
    """A subcommand. `handler` is `module:function`, and the first of `formats` is the default.

    Only a command that `allows_swap` runs in a workspace whose ledger was replaced; see `receipts/ledger_copies.py`.
    """

    name: str
    handler: str
    summary: str
    example: str = ""
    add_flags: Callable[[Parser], None] | None = None
    formats: Sequence[str] = ("text", "json")
    creates_root: bool = False
    allows_swap: bool = False


class Program(NamedTuple):
    """`catalog` is `module:name`. `hint` ends the help, with `{0}` for the program's name."""

    package: str
    about: str
    catalog: str
    commands: Sequence[Command]
    hint: str

    @property
    def script(self) -> str:
        return self.package.replace("_", "-")

    @property
    def name(self) -> str:
        """As the user typed it."""
        return invocation.program(self.package)

    def main(self, argv: list[str] | None) -> int:
        if argv is None:  # A process of its own.
            atexit.register(console.flush)
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(errors="backslashreplace")
        words = sys.argv[1:] if argv is None else argv
        parser, subparsers = self.parsers()
        commands = {command.name: command for command in self.commands}
        wanted = _command_word(words)
        if wanted == "help" or not words:
            parser.print_help()
            return 0
        if wanted is not None and wanted not in commands:
            console.note(f"error: {wanted!a}: no such command. {suggest(wanted, commands)}")
            return 2
        arguments, unknown = parser.parse_known_args(words)
        command = commands[arguments.command]
        if unknown:  # So that the usage shown is the command's, not the program's.
            subparser = subparsers[command.name]
            likely = nearest(unknown[0], re.findall(r"--[a-z-]+", subparser.format_usage()))
            hint = f". Did you mean {likely}?" if likely else ""
            subparser.error(f"unrecognized arguments: {' '.join(unknown)}{hint}")

        from benchcore.cli.context import call

        return call(
            command.handler,
            self.catalog,
            arguments,
            creates_root=command.creates_root,
            allows_swap=command.allows_swap,
        )

    def parsers(self) -> tuple[Parser, dict[str, Parser]]:
        """The program's parser, and each command's."""
        parser = Parser(
            prog=self.name,
            description=self.about,
            epilog=f"`{self.name} COMMAND --help` shows flags and an example.\n{self.hint.format(self.name)}",
            formatter_class=_formatter,
            allow_abbrev=False,
        )
        parser.add_argument("--version", action="version", version=f"{self.script} {__version__}")
        _add_root(parser, default=".")
        subparsers = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND", required=True)
        for command in self.commands:
            subparser = subparsers.add_parser(
                command.name,
                help=command.summary,
                description=f"{command.summary[0].upper()}{command.summary[1:]}.",
                epilog=f"example:\n  {self.name} {command.name} {command.example}".rstrip(),
                formatter_class=_formatter,
                allow_abbrev=False,
            )
            if command.add_flags:
                command.add_flags(subparser)
            _add_root(subparser, default=argparse.SUPPRESS)  # A default here would override one before the command.
            subparser.add_argument(
                "--format", choices=command.formats, default=command.formats[0], help="default: %(default)s"
            )
        return parser, subparsers.choices


def _formatter(prog: str) -> argparse.HelpFormatter:
    return argparse.RawDescriptionHelpFormatter(prog, width=HELP_WIDTH)


def _add_root(parser: Parser, default: str) -> None:
    parser.add_argument("--root", metavar="DIR", default=default, help="the workspace (default: the current folder)")


def _command_word(words: Sequence[str]) -> str | None:
    """Found ahead of the real parse, as argparse can't suggest the nearest command to a typo."""
    finder = Parser(add_help=False, allow_abbrev=False)
    finder.add_argument("--root", nargs="?")
    finder.add_argument("command", nargs="?")
    word: str | None = finder.parse_known_args(words)[0].command
    return word
