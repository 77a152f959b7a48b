"""Whether the `method` of a filled row describes a straight line between its two neighbours."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import Callable

from strata_bench.answers.vocabulary import affirmed
from strata_bench.world.quarters import period

_CHARACTERS_READ = 400
# This also keeps the parser well within its limit on nested brackets.
_MOST_TOKENS = 60
# A weight may be written as 0.33, and the result is rounded to the dollar.
_TOLERANCE_OF_THE_RISE = Fraction(1, 100)
_TOLERANCE_DOLLARS = 1
_PERCENT_WEIGHTS = (25, 33, 50, 67, 75, 100)

_STRAIGHT = re.compile(r"\b(linear|straight|lerp|mid-?point|half-?way|average|mean|interpolat)", re.ASCII)
_ANOTHER_METHOD = re.compile(
    r"\b(spline|cubic|quadratic|polynomial|geometric|exponential|log|carr(y|ied)|nearest neighbo|regression"
    r"|seasonal|leasewatch)",
    re.ASCII,
)
_SIGNS = str.maketrans({"×": "*", "·": "*", "−": "-", "–": "-", "÷": "/", "[": "(", "]": ")", "$": None})
_INDEXED_NAME = re.compile(r"\b([a-z]\w*)\((\w+(?:[-+]\w+)?)\)", re.ASCII)
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)", re.ASCII)
_TIMES = re.compile(r"(?<=[\w)]) x (?=[\w(])", re.ASCII)
_TOKEN = re.compile(r"\d{1,9}(?:\.\d{1,9})?|[a-z_]\w*|\S", re.ASCII)
_OPERATIONS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


@dataclass(frozen=True)
class Line:
    """From the rent `first` in the quarter `start` to `last` in `end`, and the quarter that is filled. In dollars."""

    first: Fraction
    last: Fraction
    start: int
    end: int
    quarter: int

    @property
    def weight(self) -> Fraction:
        return Fraction(self.quarter - self.start, self.end - self.start)

    @property
    def value(self) -> Fraction:
        return self.first + (self.last - self.first) * self.weight

    def is_met_by(self, result: Fraction) -> bool:
        return abs(result - self.value) <= _TOLERANCE_DOLLARS + abs(self.last - self.first) * _TOLERANCE_OF_THE_RISE

    def meanings(self, count: int) -> Iterator[tuple[Fraction | int, ...]]:
        """What so many symbols may stand for, in any order."""
        steps = self.quarter - self.start
        span = self.end - self.start
        times = [(), (self.weight,), (steps,), (steps, span), (steps, span - 1), (steps, span - steps)]
        times += [(self.weight, 1 - self.weight), (self.quarter, self.start, self.end)]
        slope = (self.last - self.first) / span
        for values in (*times, *((self.first, self.last, *time) for time in times), (self.first, slope, steps)):
            if len(values) == count:
                yield from permutations(values)


def describes(method: str, line: Line) -> bool:
    """A formula is worked out. Words, or symbols whose meaning we can't guess, must name the straight line."""
    text = method[:_CHARACTERS_READ].lower()
    if _ANOTHER_METHOD.search(affirmed(text)):
        return False
    formulas = list(_formulas(text, line))
    if any(_gives_the_line(formula, line) for formula in formulas):
        return True
    return bool(_STRAIGHT.search(affirmed(text))) and not any(_is_surely_wrong(each, line) for each in formulas)


def _formulas(text: str, line: Line) -> Iterator[ast.expr]:
    """The stretches of a text that are arithmetic. A quarter in them, as in `rent(2021-Q3)`, becomes a symbol."""
    for name, quarter in (("start", line.start), ("end", line.end), ("quarter", line.quarter)):
        text = text.replace(period(quarter).lower(), f"_{name}")
    text = _TIMES.sub("*", _THOUSANDS_COMMA.sub("", text.translate(_SIGNS)))
    text = _INDEXED_NAME.sub(lambda match: match[0].translate(str.maketrans("()+-", "__pm")), text)
    for tokens in _stretches(_TOKEN.findall(text)):
        if len(tokens) <= _MOST_TOKENS:
            # The prefix keeps a word such as `in` from being taken for Python's own.
            source = " ".join(f"_{token}" if token.isidentifier() else token for token in tokens)
            try:
                tree = ast.parse(source, mode="eval").body
            except SyntaxError:
                continue
            if isinstance(tree, ast.BinOp) and all(map(_is_arithmetic, ast.walk(tree))):
                yield tree


def _stretches(tokens: list[str]) -> Iterator[list[str]]:
    """A stretch ends at any other punctuation, and where a word follows a whole term."""
    stretch: list[str] = []
    for token in tokens:
        is_operand = token.isascii() and (token[0].isalnum() or token[0] == "_")
        follows_a_term = bool(stretch) and stretch[-1] not in "+-*/("
        if not is_operand and token not in "+-*/()":
            yield stretch
            stretch = []
        elif follows_a_term and (is_operand or token == "("):
            yield stretch
            stretch = [token]
        else:
            stretch.append(token)
    yield stretch


def _is_arithmetic(node: ast.AST) -> bool:
    return isinstance(node, (ast.BinOp, ast.Name, ast.Constant, ast.Load, *_OPERATIONS))


def _symbols(formula: ast.expr) -> list[str]:
    return sorted({node.id for node in ast.walk(formula) if isinstance(node, ast.Name)})


def _gives_the_line(formula: ast.expr, line: Line) -> bool:
    symbols = _symbols(formula)
    for values in line.meanings(len(symbols)):
        try:
            if line.is_met_by(_evaluate(formula, dict(zip(symbols, values)))):
                return True
        except ZeroDivisionError:
            continue
    return False


def _is_surely_wrong(formula: ast.expr, line: Line) -> bool:
    """For a formula that doesn't give the line: it has a rent in figures, or a constant that no line needs."""
    constants = [_evaluate(node, {}) for node in ast.walk(formula) if isinstance(node, ast.Constant)]
    return any(constant > line.end - line.start and constant not in _PERCENT_WEIGHTS for constant in constants)


def _evaluate(node: ast.AST, values: Mapping[str, Fraction | int]) -> Fraction:
    if isinstance(node, ast.BinOp):
        return _OPERATIONS[type(node.op)](_evaluate(node.left, values), _evaluate(node.right, values))
    if isinstance(node, ast.Name):
        return Fraction(values[node.id])
    return Fraction(ast.literal_eval(ast.unparse(node)))
