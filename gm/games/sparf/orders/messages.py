"""A message as a whole, made ready to be read line by line.

A form can come back entire, with nothing to show which of its lines were touched. It holds lines
that are no orders of the manager's: the assistant's lineup, and TRAIN AUTO. These must neither
take effect by themselves nor undo what he typed beside them.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct, structs

from gm.games.sparf.engine.positions import FACES
from gm.games.sparf.orders.deals import DealReader
from gm.games.sparf.orders.draft_and_build import class_index, draft_order
from gm.games.sparf.orders.parse import (
    KEYWORDS,
    LINEUP_AUTO,
    TRAIN_AUTO,
    TRAINING,
    players_listed,
    split_weeks,
)
from gm.league import Line, Order, OrderError, Slots, join_wrapped, tidy_order

_NO_SPACE = re.compile(r"(?:group|train)(?=\d)", re.IGNORECASE)
_MOST_EDITS = 2
"""A whole lineup that differs from the form in no more places than this is a copy of the form."""


class _Typed(Struct):
    line: Line
    order: Order | None
    """None for anything but a good, freshly typed line of the lineup or of training."""


def prepare_message(
    lines: Sequence[Line], reader: DealReader, shown: Mapping[str, int], book: Slots
) -> list[Line]:
    """A message's lines, ready to submit. `shown` is the form's lineup; `book`, its orders."""
    spaced = [line.saying(_spaced(tidy_order(line.text))) for line in lines]
    whole = [each for line in join_wrapped(spaced, KEYWORDS) for each in _one_a_line(line, reader)]
    whole = [_unpinning(line, reader, book) for line in whole]
    whole = _one_draft_list(whole, reader)
    typed = [_Typed(line, _team_order(line, reader)) for line in whole]
    _settle_lineup(typed, shown, book, pins=reader.state.options.pins)
    _settle_training(typed, book)
    _auto_first(typed, LINEUP_AUTO, (*FACES, "RESERVES"))
    _auto_first(typed, TRAIN_AUTO, TRAINING)
    return [each.line for each in typed]


def _spaced(text: str) -> str:
    joined = _NO_SPACE.match(text)
    return f"{joined[0]} {text[joined.end() :]}" if joined else text


def _one_a_line(line: Line, reader: DealReader) -> list[Line]:
    """Split `CUT Hale, Ames` into an order for each, but only if every item is a player."""
    keyword, rest = KEYWORDS.split(line.text) or ("", "")
    if keyword not in ("CUT", "FARM", "REST", "UNPIN"):
        return [line]
    names = split_weeks(rest)[0] if keyword == "REST" else rest
    try:
        items = players_listed(names)
        players = [(reader.farm if keyword == "FARM" else reader.own).find(item) for item in items]
    except OrderError:
        players = []
    if len(players) > 1:
        return [line.saying(f"{keyword} {item}{rest[len(names) :]}") for item in items]
    return [line]


def _unpinning(line: Line, reader: DealReader, book: Slots) -> Line:
    """`UNPIN Harding`, `UNPIN FF` and `FF AUTO` all come to `CANCEL FF`."""
    keyword, rest = KEYWORDS.split(line.text) or ("", "")
    if keyword in FACES and rest.lower() == "auto":
        return line.saying(f"CANCEL {keyword}")
    if keyword != "UNPIN":
        return line
    if rest.lower() in ("all", "everyone"):
        return line.saying("CANCEL LINEUP")
    if (named := KEYWORDS.split(rest)) and named[0] in FACES:
        return line.saying(f"CANCEL {named[0]}")
    with suppress(OrderError):  # The order book reads the line again, and reports what is wrong.
        number = reader.own.find(rest)
        for position in FACES:
            if position in book and book[position][0].value == number:
                return line.saying(f"CANCEL {position}")
    return line


def _one_draft_list(lines: list[Line], reader: DealReader) -> list[Line]:
    """Good DRAFT lines typed one below another are one list, which each of them then gives."""
    wishes: dict[Line, list[int]] = {}
    for line in lines:
        keyword, rest = KEYWORDS.split(line.text) or ("", "")
        if keyword == "DRAFT" and not (line.echo or line.in_form):
            with suppress(OrderError):  # The order book reports it.
                wishes[line] = class_index(reader.state).find_all(rest)
    if len(wishes) < 2:
        return lines
    whole = draft_order(list(dict.fromkeys(n for listed in wishes.values() for n in listed)))
    return [line.saying(whole.text) if line in wishes else line for line in lines]


def _team_order(line: Line, reader: DealReader) -> Order | None:
    keyword, rest = KEYWORDS.split(line.text) or ("", "")
    if line.echo or not (keyword in FACES or keyword in ("LINEUP", "RESERVES", *TRAINING)):
        return None
    try:
        return reader.parse(keyword, rest.rstrip(", "), logged=False)
    except OrderError:
        return None


def _as_echo(each: _Typed) -> None:
    each.line, each.order = structs.replace(each.line, echo=True), None


def _settle_lineup(
    typed: list[_Typed], shown: Mapping[str, int], book: Slots, *, pins: bool
) -> None:
    places = [(each, each.order) for each in typed if each.order and each.order.slot in FACES]
    untouched = [(each, order) for each, order in places if shown.get(order.slot) == order.value]
    changed = [order for _, order in places if shown.get(order.slot) != order.value]
    if not places or not {order.slot for _, order in places} >= shown.keys():
        return
    auto = any(each.order is LINEUP_AUTO for each in typed)
    copied = len(changed) <= _MOST_EDITS or any(each.line.in_form for each, _ in places)
    for each, order in untouched:
        if changed:
            yields = any(order.value == new.value or order.slot == new.slot for new in changed)
            yields = yields or (pins and copied and order.slot not in book)
        else:
            yields = auto or order.slot not in book
        if yields:
            _as_echo(each)


def _settle_training(typed: list[_Typed], book: Slots) -> None:
    """TRAIN AUTO beside nothing but the form's own training lines hands them all back."""
    if any(each.order is TRAIN_AUTO for each in typed):
        standing = {orders[0].text for slot, orders in book.items() if slot.startswith(TRAINING)}
        given = [
            each
            for each in typed
            if each.order and each.order is not TRAIN_AUTO and each.order.slot.startswith(TRAINING)
        ]
        if {each.order.text for each in given if each.order} == standing:
            for each in given:
                _as_echo(each)


def _auto_first(typed: list[_Typed], auto: Order, keywords: tuple[str, ...]) -> None:
    """Move AUTO to the top of its section, so that it clears only the old orders."""
    section = [
        place
        for place, each in enumerate(typed)
        if each.order and (each.order is auto or each.order.slot.partition(" ")[0] in keywords)
    ]
    for place in section:
        if typed[place].order is auto:
            typed.insert(section[0], typed.pop(place))
            return
