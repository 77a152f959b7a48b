"""From dataclasses to JSON values, and back with a check against their annotations."""

from __future__ import annotations

import dataclasses
import math
from functools import cache
from typing import Any, Callable, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from benchcore.base.errors import BenchError, excerpt, suggest

T = TypeVar("T")
Decoder = Callable[[Any], Any]
LARGEST_INTEGER = 2**53 - 1
_PLAIN = {str: "text", bool: "true or false", list: "a list", dict: "an object"}


class _Mismatch(Exception):
    def __init__(self, cause: str, remedy: str = "Correct that value.") -> None:
        self.cause = cause
        self.remedy = remedy
        self.path: list[str] = []


def encode(value: Any) -> Any:
    """A field is left out while it has its default, so a new field with a default changes no stored byte."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (tuple, list)):
        return [encode(each) for each in value]
    if isinstance(value, dict):
        return {name: each if isinstance(each, (str, int)) else encode(each) for name, each in value.items()}
    defaults = _defaults(value.__class__)
    return {name: each for name in defaults if (each := encode(getattr(value, name))) != defaults[name]}


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    """Of each field, as JSON. A required field has one that equals nothing."""
    defaults = {}
    for field in dataclasses.fields(kind):
        default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        defaults[field.name] = default if _is_required(field) else encode(default)
    return defaults


def decode(kind: type[T], value: Any, place: object) -> T:
    try:
        decoded: T = _decoder(kind)(value)  # type: ignore[arg-type]
    except _Mismatch as mismatch:
        path = ".".join(reversed(mismatch.path))
        raise BenchError(f"{place}: {path}" if path else place, mismatch.cause, mismatch.remedy) from None
    return decoded


def _is_required(field: dataclasses.Field[Any]) -> bool:
    return field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING


def _checked(expected: str, accepts: Callable[[Any], bool]) -> Decoder:
    def check(value: Any) -> Any:
        if not accepts(value):
            raise _Mismatch(f"expected {expected}, found {excerpt(value)}")
        return value

    return check


def _at(step: object, decoder: Decoder, value: Any) -> Any:
    try:
        return decoder(value)
    except _Mismatch as mismatch:
        mismatch.path.append(str(step))
        raise


@cache
def _decoder(kind: Any) -> Decoder:
    origin = get_origin(kind)
    arguments = get_args(kind)
    if kind is Any:
        return lambda value: value
    if kind in _PLAIN:
        return _checked(_PLAIN[kind], lambda value: type(value) is kind)
    if kind is int:
        return _checked("a whole number", lambda value: type(value) is int and abs(value) <= LARGEST_INTEGER)
    if kind is float:
        return _checked("a number", lambda value: type(value) in (int, float) and math.isfinite(value))
    if origin is Literal:
        return _checked(f"one of {', '.join(arguments)}", lambda value: value in arguments)
    if origin is Union:  # Only Optional is used.
        present = _decoder(arguments[0])
        return lambda value: None if value is None else present(value)
    if origin is tuple:
        element = _decoder(arguments[0])
        a_list = _decoder(list)
        return lambda value: tuple(_at(index, element, each) for index, each in enumerate(a_list(value)))
    if origin is dict:
        entry = _decoder(arguments[1])
        an_object = _decoder(dict)
        return lambda value: {name: _at(name, entry, each) for name, each in an_object(value).items()}
    return _dataclass_decoder(kind)


def _dataclass_decoder(kind: Any) -> Decoder:
    hints = get_type_hints(kind)
    an_object = _decoder(dict)
    decoders = {field.name: _decoder(hints[field.name]) for field in dataclasses.fields(kind)}
    required = {field.name for field in dataclasses.fields(kind) if _is_required(field)}

    def build(value: Any) -> Any:
        fields = {}
        for name, each in an_object(value).items():
            if name not in decoders:
                raise _Mismatch(f"unknown key {excerpt(name)}", suggest(name, decoders))
            fields[name] = _at(name, decoders[name], each)
        if not required.issubset(fields):
            raise _Mismatch(f"the key {min(required - set(fields))!r} is missing", "Add it.")
        return kind(**fields)

    return build
