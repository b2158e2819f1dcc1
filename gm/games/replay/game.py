"""Replay Basketball, as the service sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from gm.games.replay import ai, rulebook, season, simulate
from gm.games.replay.orders import parse
from gm.games.replay.orders.book import ReplayOrderBook
from gm.games.replay.state import Franchise, ReplayOptions, ReplayState
from gm.games.replay.views.details import games_text
from gm.league import (
    LONGEST_NAME,
    Adjustment,
    Control,
    Dice,
    Game,
    LeagueSetup,
    NextSeason,
    PlayerIndex,
    Preview,
    Refusal,
    Table,
    The,
    Views,
    is_name,
    plain_text,
)

LONGEST_INJURY = 99


def _change_player(franchise: Franchise, number: int, changes: Mapping[str, str]) -> str:
    was = franchise.names[number]
    name, games = plain_text(changes.get("name", was)), changes.get("injured", "0")
    if not changes or set(changes) - {"name", "injured"}:
        raise Refusal("A Replay player's card is fixed. Set name=NAME or injured=GAMES.")
    if not is_name(name):
        raise Refusal(f"That is no name. Give one of at most {LONGEST_NAME} letters.")
    if games not in map(str, range(LONGEST_INJURY + 1)):
        raise Refusal(f'injured is "{games}". Give a number of games from 0 to {LONGEST_INJURY}.')
    said = []
    if "name" in changes:
        franchise.cards = [replace(c, name=name) if c.id == number else c for c in franchise.cards]
        said.append(f"{was} is now called {name}.")
    if "injured" in changes:
        franchise.injured.pop(number, None)
        franchise.injured |= {number: int(games)} if int(games) else {}
        said.append(f"{name} is {f'out for {games_text(int(games))}' if int(games) else 'fit'}.")
    return " ".join(said)


class Replay(Game[ReplayState, ReplayOrderBook]):
    name = "replay"
    title = "Replay Basketball"
    credit = (
        "After the no-dice rules of Replay Basketball (2015), by Replay Publishing. We are not "
        "connected with the publishers, and ship no commercial card, chart or data."
    )
    options_type = ReplayOptions
    keywords = parse.KEYWORDS
    usage = parse.USAGE
    state_type = ReplayState

    def setup(self, founding: LeagueSetup, dice: Dice) -> tuple[ReplayState, Views]:
        return season.setup(founding, dice)

    def options(self, state: ReplayState) -> ReplayOptions:
        return state.options

    def book(
        self, state: ReplayState, control: Mapping[str, Control], dice: Dice
    ) -> ReplayOrderBook:
        return ReplayOrderBook(state, control, dice)

    def play(self, book: ReplayOrderBook, next_season: NextSeason, dice: Dice) -> Views:
        return season.play_week(book, next_season, dice)

    def advise(self, book: ReplayOrderBook, club: str, dice: Dice) -> list[str]:
        plan = book.read_plan(club, ai.advice(book.state, club))
        return [book.format_order(club, order) for order in plan]

    def rule_tables(self, options: Any) -> dict[str, Table]:
        return rulebook.rule_tables()

    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        return simulate.simulate(matches, home, away, dice)

    def preview(self, book: ReplayOrderBook, club: str, dice: Dice) -> Preview:
        return simulate.preview(book, club, dice)

    def adjust(self, state: ReplayState, adjustment: Adjustment) -> str:
        if adjustment.kind == "vacate":
            franchise = state.clubs[adjustment.club]
            franchise.standing = ai.usual_plan(franchise)
        if adjustment.kind != "player":
            return super().adjust(state, adjustment)
        franchise = state.clubs[adjustment.club]
        roll = PlayerIndex(franchise.names, f"{The(state.club_names()[adjustment.club])} have no")
        return _change_player(franchise, roll.find(adjustment.subject), adjustment.changes)
