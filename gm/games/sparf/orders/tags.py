"""The TAG line, which names one of the week's opponents and who is to shadow him."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gm.games.sparf.engine.positions import FACES
from gm.games.sparf.engine.record import Tag
from gm.games.sparf.orders.deals import DealReader
from gm.games.sparf.orders.lineup import Selection
from gm.games.sparf.state import SparfState
from gm.games.sparf.views import rivals
from gm.league import Order, OrderError, PlayerIndex, plural, surname

_WITH = re.compile(r",? (?:with|using|by) | ?, ?", re.IGNORECASE)


def _opponents(reader: DealReader) -> PlayerIndex:
    if not reader.state.options.tags:
        raise OrderError("this league plays without tags. Leave the line out.")
    if reader.opponents is None:
        raise OrderError("you have no match this week. Send a tag in the week of its match.")
    return reader.opponents


def target_named(reader: DealReader, text: str) -> int:
    """The opponent whom a TAG line starts with."""
    name, opponents = _WITH.split(text)[0], _opponents(reader)
    try:
        return opponents.find(name)
    except OrderError as unknown:
        error = unknown
        with suppress(OrderError):
            own = reader.own.label(reader.own.find(name))
            error = OrderError(f"{own} is your own man. Name theirs first: TAG theirs WITH ours.")
        raise error from None


def parse_tag(reader: DealReader, text: str, in_force: Sequence[Tag]) -> Order:
    state, theirs, names = reader.state, target_named(reader, text), _WITH.split(text)
    if len(names) != 2:
        name = _opponents(reader).short(theirs)
        raise OrderError(f"say who is to shadow him: TAG {name} WITH one of your players.")
    ours = reader.own.find(names[1])
    others = [tag for tag in in_force if tag.theirs != theirs and tag.ours != ours]
    if len(others) >= state.options.tags:
        raise OrderError(
            f"a side may have {plural(state.options.tags, 'tag')}. Withdraw one first, as in "
            f"CANCEL TAG {_opponents(reader).short(others[0].theirs)}."
        )
    seen = rivals.last_lineup(state, rivals.opponent_of(state, reader.club))
    place = next((FACES[at] for at, player in seen.items() if player.id == theirs), "")
    claims = (f"whom {reader.own.label(ours)} tags",)
    return Order(
        f"TAG {theirs}", f"TAG {theirs} WITH {ours}", Tag(theirs, ours, place), claims=claims
    )


def format_tag(reader: DealReader, tag: Tag) -> str:
    return f"TAG {_opponents(reader).short(tag.theirs)} WITH {reader.own.short(tag.ours)}"


def about_tags(
    state: SparfState, club: str, tags: Sequence[Tag], selection: Selection
) -> Iterator[str]:
    """Why a tag may come to nothing."""
    opponent = rivals.opponent_of(state, club)
    side = {player.id for player in selection.lineup.values()}
    for tag in tags:
        ours = state.teams[club].player(tag.ours)
        theirs = state.teams[opponent].player(tag.theirs) if opponent else None
        if ours is None or theirs is None:
            continue
        tagger, target = surname(ours.name), surname(theirs.name)
        if theirs.no_playing:
            yield f"{target} is injured and will not play, so your tag on him does nothing."
        elif not ours.can_play or ours in selection.resting:
            yield f"{tagger} is out this week, so he cannot tag {target}. Name another tagger."
        elif tag.ours not in side:
            yield f"{tagger} is not in your side, so he cannot tag {target}. Give him a position."
