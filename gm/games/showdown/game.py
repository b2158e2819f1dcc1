"""Showdown, as the service sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from gm.games._basketball.stat_lines import POSITIONS, SeasonLine
from gm.games.showdown import season, simulate
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.book import ShowdownOrderBook
from gm.games.showdown.orders.parse import KEYWORDS, USAGE, Reader, order_of
from gm.games.showdown.players.cards import PENALTIES, card_from, cards_table, chart_table
from gm.games.showdown.players.roster import fault
from gm.games.showdown.state import ShowdownState
from gm.games.showdown.views.details import card_sheet
from gm.league import (
    Adjustment,
    Cell,
    Control,
    Dice,
    Game,
    LeagueSetup,
    NextSeason,
    Preview,
    Refusal,
    Table,
    Views,
    listing,
    the,
)

_ADJUSTABLE = {"offence": 30, "defence": 30, "quarters": 4, "cost": 5000}
_SAMPLE = SeasonLine(
    101, "Sam Ames", ("SF",), games=80, minutes=2880, fg=540, fga=1160, fg3=100, fg3a=280, ft=260,
    fta=330, orb=160, drb=560, ast=288, stl=100, blk=60, tov=170, pf=190, pts=1440,
)  # fmt: skip


class Showdown(Game[ShowdownState, ShowdownOrderBook]):
    name = "showdown"
    title = "Showdown"
    credit = (
        "Showdown follows the fan rules for NBA Showdown published on the Greatest MLB Showdown "
        "blog. We are not connected with their author, the game's publishers or any league, and "
        "ship no commercial card, chart or data."
    )
    options_type = ShowdownOptions
    keywords = KEYWORDS
    usage = USAGE
    state_type = ShowdownState

    def setup(self, founding: LeagueSetup, dice: Dice) -> tuple[ShowdownState, Views]:
        return season.setup(founding, dice)

    def options(self, state: ShowdownState) -> ShowdownOptions:
        return state.options

    def book(
        self, state: ShowdownState, control: Mapping[str, Control], dice: Dice
    ) -> ShowdownOrderBook:
        return ShowdownOrderBook(state, control, dice)

    def play(self, book: ShowdownOrderBook, next_season: NextSeason, dice: Dice) -> Views:
        return season.Week(book, dice).play(next_season)

    def advise(self, book: ShowdownOrderBook, club: str, dice: Dice) -> list[str]:
        return [book.format_order(club, order_of(line)) for line in season.advice(book, club)]

    def preview(self, book: ShowdownOrderBook, club: str, dice: Dice) -> Preview:
        return simulate.preview(book, club, dice)

    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        for match in simulate.lab_matches(matches, home, away, dice):
            yield {
                "home": simulate.lab_side(match, match.home),
                "away": simulate.lab_side(match, match.away),
            }

    def rule_tables(self, options: Any) -> dict[str, Table]:
        card = card_from(_SAMPLE)
        rows: list[list[Cell]] = [
            [attacker, *(f"+{n}" if n else "0" for n in penalties.values())]
            for attacker, penalties in PENALTIES.items()
        ]
        return {
            "card": cards_table("A card", [card]),
            "chart": chart_table(card),
            "penalties": Table("Penalties", ["Attacker", *(f"by {p}" for p in POSITIONS)], rows),
        }

    def to_json(self, state: ShowdownState) -> dict[str, Any]:
        agents = [card_sheet(card) | {"asking": card.cost} for card in state.free_agents()]
        return {"free_agents": agents}

    def adjust(self, state: ShowdownState, adjustment: Adjustment) -> str:
        """A card's ratings and cost can be changed. Its chart stays as it was printed."""
        if adjustment.kind != "player":
            return super().adjust(state, adjustment)
        card = state.cards[Reader(state, adjustment.club).own.find(adjustment.subject)]
        changes = _card_changes(adjustment.changes)
        changed = replace(card, **changes)
        roster = [changed if own is card else own for own in state.roster(adjustment.club)]
        if why := fault(roster, state.options):
            raise Refusal(f"That would leave {why}. Give a lower cost.")
        state.cards[card.id] = changed
        told = [f"{name} {new} (was {getattr(card, name)})" for name, new in changes.items()]
        return f"{card.name} of {the(state.club_names()[adjustment.club])} now has {listing(told)}."


def _card_changes(asked: Mapping[str, str]) -> dict[str, int]:
    limits = listing([f"{name} (1 to {most})" for name, most in _ADJUSTABLE.items()], "or")
    if not asked:
        raise Refusal(f"Say what to change: {limits}.")
    changes = {}
    for typed, value in asked.items():
        name = typed.lower().replace("ense", "ence")
        if value not in map(str, range(1, _ADJUSTABLE.get(name, 0) + 1)):
            raise Refusal(f"A card cannot be given {typed}={value}. Change {limits}.")
        changes[name] = int(value)
    return changes
