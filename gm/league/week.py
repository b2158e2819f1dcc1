"""A week as a pure function: (snapshot, inputs, key) -> (snapshot, views)."""

import hashlib
from typing import Any

import msgspec
from msgspec import Struct

from gm.errors import Refusal
from gm.league.dice import Dice
from gm.league.game import Adjustment, AnyGame, LeagueSetup
from gm.league.orders.book import Control, OrderBook
from gm.league.state import State
from gm.league.text import The, the
from gm.league.views import Views
from gm.league.week_steps import NextSeason


class Snapshot(Struct, frozen=True):
    version: int
    state: bytes
    """The game's state as JSON."""


class LoggedOrders(Struct, frozen=True):
    """One message's orders in the log."""

    number: int
    club: str
    record: list[str]


class Inputs(Struct):
    """All that a week depends on, besides the snapshot before it and the season's key."""

    control: dict[str, Control]
    entries: list[LoggedOrders] = []
    """In the order of their arrival."""
    adjustments: list[Adjustment] = []
    next_season: NextSeason = msgspec.field(default_factory=NextSeason)


class Played(Struct):
    snapshot: Snapshot
    views: Views


def save(game: AnyGame, state: State) -> Snapshot:
    return Snapshot(game.state_version, msgspec.json.encode(state))


def load(game: AnyGame, snapshot: Snapshot) -> Any:
    """A fresh copy of the state, which the caller may change."""
    if snapshot.version > game.state_version:
        raise Refusal("This league was last played by a newer sparf-gm. Upgrade to open it.")
    if snapshot.version == game.state_version:
        return msgspec.json.decode(snapshot.state, type=game.state_type)
    plain = msgspec.json.decode(snapshot.state)
    for version in range(snapshot.version, game.state_version):
        plain = game.upgrade(plain, version)
    return msgspec.json.decode(msgspec.json.encode(plain), type=game.state_type)


def setup(game: AnyGame, league: LeagueSetup, key: bytes) -> Played:
    """A new league's first snapshot, and the views that its welcomes show."""
    dice = Dice(key).part("founding")  # The word is part of every seed, so it cannot change.
    state = game.new_state(league, dice)
    book = game.book_type(state, dict.fromkeys(state.competition.codes, "computer"), dice)
    views = game.week_type(book).open_league()
    return Played(save(game, state), views)


def adjust(game: AnyGame, state: State, adjustment: Adjustment) -> str:
    """Make an adjustment, and say what it did."""
    if adjustment.club and adjustment.club not in state.competition.codes:
        raise Refusal(f"{adjustment.club} is not in the league this season.")
    if adjustment.kind == "vacate":
        game.vacate(state, adjustment.club)
        return ""
    if adjustment.kind != "name":
        return game.adjust(state, adjustment)
    club = state.competition.club(adjustment.club)
    was, club.name = club.name, adjustment.subject
    return f"{The(was)} are now {the(club.name)}."


def open_book(game: AnyGame, snapshot: Snapshot, inputs: Inputs, key: bytes) -> OrderBook[Any]:
    """The open week's order book, with the adjustments made and the logged orders in force."""
    state = load(game, snapshot)
    for adjustment in inputs.adjustments:
        adjust(game, state, adjustment)
    control = {code: inputs.control.get(code, "computer") for code in state.competition.codes}
    book: OrderBook[Any] = game.book_type(
        state, control, Dice(key).part("week", state.competition.week)
    )
    for entry in inputs.entries:
        if entry.club in control:  # An undo can leave orders for a club that then goes.
            book.replay(entry.club, entry.record)
    return book


def play(game: AnyGame, snapshot: Snapshot, inputs: Inputs, key: bytes) -> Played:
    """Play the week that the snapshot has open."""
    book = open_book(game, snapshot, inputs, key)
    views = game.week_type(book).play(inputs.next_season)
    return Played(save(game, book.state), views)


def digest(previous: str, *parts: bytes) -> str:
    """A week's link in the chain that reports publish."""
    chain = hashlib.sha256(previous.encode())
    for part in parts:
        chain.update(len(part).to_bytes(8))
        chain.update(part)
    return chain.hexdigest()
