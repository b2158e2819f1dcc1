"""A message as a whole, made ready to be read line by line.

A form can come back entire, with nothing to show which of its lines were touched. It holds lines
that are no orders of the manager's: the assistant's lineup, and TRAIN AUTO. These must neither
take effect by themselves nor undo what he typed beside them.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct, structs

from gm.games.sparf.engine.positions import FACES
from gm.games.sparf.orders.deals import DealReader
from gm.games.sparf.orders.parse import KEYWORDS, LINEUP_AUTO, TRAIN_AUTO, players_listed
from gm.league import Line, Order, OrderError, Slots, join_wrapped, tidy_order

_NO_SPACE = re.compile(r"^(group|train)(?=\d)", re.IGNORECASE)
_TRAINING = ("GROUP", "TRAIN")


class _Typed(Struct):
    line: Line
    order: Order | None
    """None for anything but a good, freshly typed line of the lineup or of training."""


def prepare_message(
    lines: Sequence[Line], reader: DealReader, shown: Mapping[str, int], book: Slots
) -> list[Line]:
    """A message's lines, ready to submit. `shown` is the form's lineup; `book`, its orders."""
    spaced = [structs.replace(n, text=_NO_SPACE.sub(r"\1 ", tidy_order(n.text))) for n in lines]
    whole = [each for line in join_wrapped(spaced, KEYWORDS) for each in _one_a_line(line, reader)]
    typed = [_Typed(line, _team_order(line, reader)) for line in whole]
    _settle_lineup(typed, shown, book)
    _settle_training(typed, book)
    _auto_first(typed, LINEUP_AUTO, (*FACES, "RESERVES"))
    _auto_first(typed, TRAIN_AUTO, _TRAINING)
    return [each.line for each in typed]


def _one_a_line(line: Line, reader: DealReader) -> Iterator[Line]:
    """Split `CUT Hale, Ames` into an order for each, but only if every item is a player."""
    keyword, rest = KEYWORDS.split(line.text) or ("", "")
    try:
        items = players_listed(rest) if keyword in ("CUT", "FARM") else []
        players = [(reader.own if keyword == "CUT" else reader.farm).find(item) for item in items]
    except OrderError:
        players = []
    if len(players) > 1:
        yield from (structs.replace(line, text=f"{keyword} {item}") for item in items)
    else:
        yield line


def _team_order(line: Line, reader: DealReader) -> Order | None:
    keyword, rest = KEYWORDS.split(line.text) or ("", "")
    if line.echo or not (keyword in FACES or keyword in ("LINEUP", "RESERVES", *_TRAINING)):
        return None
    try:
        return reader.parse(keyword, rest.rstrip(", "), logged=False)
    except OrderError:
        return None


def _as_echo(each: _Typed) -> None:
    each.line, each.order = structs.replace(each.line, echo=True), None


def _settle_lineup(typed: list[_Typed], shown: Mapping[str, int], book: Slots) -> None:
    places = [(each, each.order) for each in typed if each.order and each.order.slot in FACES]
    untouched = [(each, order) for each, order in places if shown.get(order.slot) == order.value]
    changed = [order for _, order in places if shown.get(order.slot) != order.value]
    if not places or not {order.slot for _, order in places} >= shown.keys():
        return
    auto = any(each.order is LINEUP_AUTO for each in typed)
    for each, order in untouched:
        if changed:
            yields = any(order.value == new.value or order.slot == new.slot for new in changed)
        else:
            yields = auto or order.slot not in book
        if yields:
            _as_echo(each)


def _settle_training(typed: list[_Typed], book: Slots) -> None:
    """TRAIN AUTO beside nothing but the form's own training lines hands them all back."""
    if any(each.order is TRAIN_AUTO for each in typed):
        standing = {orders[0].text for slot, orders in book.items() if slot.startswith(_TRAINING)}
        given = [
            each
            for each in typed
            if each.order and each.order is not TRAIN_AUTO and each.order.slot.startswith(_TRAINING)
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
