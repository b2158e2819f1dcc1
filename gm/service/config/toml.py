"""TOML files that people write, and refusals that name the key and the remedy."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect, structs

from gm.errors import Refusal
from gm.league.orders.arguments import nearest
from gm.league.text import listing
from gm.text_files import file_text

T = TypeVar("T")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def read_toml(path: Path) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", file_text(read_bytes(path), path.name))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        spaces = " and ordinary spaces (it has no-break spaces)" if "\xa0" in text else ""
        raise Refusal(
            f'{path.name} is not valid TOML: {error}. Write each setting once, as key = "text" '
            f"or key = 3, with straight quotes{spaces}."
        ) from None


def convert_table(data: Any, shape: type[T], source: str, within: str = "") -> T:
    """The data as `shape`. `source` names the file, and `within` the table in it."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise Refusal(f"{source}: {_explain_error(str(error), shape, within)}") from None
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from None


def _explain_error(error: str, shape: type, within: str) -> str:
    cause, _, place = error.partition(" - at `$")
    path = place.strip("`")
    expected = _type_at(inspect.type_info(shape), re.findall(r"\w+|\[[^]]*\]", path))
    key = (within + re.sub(r"\[(\d+)\]", lambda n: f"[{int(n[1]) + 1}]", path)).strip(".")
    if field := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", cause):
        name = f"{key}.{field[2]}".strip(".")
        if field[1] == "missing required":
            return f"{name} is missing. Add it."
        keys = [known.encode_name for known in getattr(expected, "fields", ())]
        return _unknown_key(name, field[2], keys)
    if cause.startswith(("Expected", "Invalid")):
        bare = inspect.IntType | inspect.FloatType | inspect.BoolType
        quotes = ", with no quotes" if isinstance(expected, bare) and "got `str`" in cause else ""
        return f"{key} has a value that cannot be used. Give {describe_type(expected)}{quotes}."
    return f"{key}: {cause}" if key else cause


def _unknown_key(name: str, key: str, known: list[str]) -> str:
    near = nearest(key.lower(), known)
    remedy = f"Did you mean {near[0]}?" if near else f"The keys here are {listing(known)}."
    return f"{name} is not a known key. {remedy}"


def _base_type(kind: inspect.Type) -> inspect.Type:
    """A type without its description, and without the option of being absent."""
    if isinstance(kind, inspect.Metadata):
        return _base_type(kind.type)
    if isinstance(kind, inspect.UnionType):
        return _base_type(next(one for one in kind.types if not isinstance(one, inspect.NoneType)))
    return kind


def _type_at(kind: inspect.Type, path: list[str]) -> inspect.Type:
    for step in path:
        kind = _base_type(kind)
        if isinstance(kind, inspect.StructType):
            kind = next(field.type for field in kind.fields if field.encode_name == step)
        elif isinstance(kind, inspect.CollectionType):
            kind = kind.item_type
    return _base_type(kind)


def describe_type(kind: inspect.Type) -> str:
    """The values that a key takes, in words."""
    match _base_type(kind):
        case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high) as number:
            noun = "a whole number" if isinstance(number, inspect.IntType) else "a number"
            least = "" if low is None else f" from {low}"
            least = least if number.gt is None else f" above {number.gt}"
            most = "" if high is None else f" up to {high}"
            return noun + least + most
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType(values=values):
            return listing([msgspec.json.encode(value).decode() for value in values], "or")
        case inspect.CollectionType(item_type=item):
            return f"a list, each {describe_type(item)}"
        case inspect.StructType() | inspect.DictType():
            return "a table of keys"
    return "text in quotes"


def read_values(typed: Mapping[str, str], *shapes: type[Struct]) -> dict[str, Any]:
    """Values from the command line, each for a key of one of these shapes."""
    kinds = {field.name: field.type for shape in shapes for field in structs.fields(shape)}
    for key in typed:
        if key not in kinds:
            raise Refusal(_unknown_key(key, key, list(kinds)))
    return {key: _read_value(text, inspect.type_info(kinds[key])) for key, text in typed.items()}


def _read_value(text: str, kind: inspect.Type) -> Any:
    """As TOML if it reads as that. Text needs no quotes, even if it looks like a number.

    A list of texts needs no brackets either: its items may be separated by commas.
    """
    if isinstance(_base_type(kind), inspect.ListType) and not text.startswith("["):
        return re.findall(r"[^\s,\"]+", text)
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text
    wants_text = isinstance(_base_type(kind), inspect.StrType)
    return text if wants_text and not isinstance(value, str) else value
