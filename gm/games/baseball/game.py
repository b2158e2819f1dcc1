"""Baseball, as the service sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from gm.games.baseball import ai, season, simulate
from gm.games.baseball.engine.chances import block_chance, steal_chance, up_to
from gm.games.baseball.engine.match import IN_PLAY
from gm.games.baseball.orders import parse
from gm.games.baseball.orders.book import BaseballOrderBook
from gm.games.baseball.orders.plan import BASES, HOME, SECOND, THIRD
from gm.games.baseball.players.cards import USUAL, Steal
from gm.games.baseball.players.lahman import RATINGS
from gm.games.baseball.state import BaseballOptions, BaseballState
from gm.league import (
    LONGEST_NAME,
    Adjustment,
    Cell,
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

_EXAMPLE = Steal(True, (4, 5, 6), (11,), 17, 12)


def _worked_steals() -> Table:
    rows: list[list[Cell]] = [
        [
            f"{BASES[base].capitalize()}, {'with' if lead else 'without'} a lead",
            *(steal_chance(_EXAMPLE, base, -1, 2, held=held, lead=lead) for held in (False, True)),
        ]
        for base, lead in ((SECOND, True), (SECOND, False), (THIRD, True), (HOME, True))
    ]
    return Table(f"{_EXAMPLE} against arm -1 and hold +2", ["Stealing", "Not held", "Held"], rows)


class Baseball(Game[BaseballState, BaseballOrderBook]):
    name = "baseball"
    title = "Baseball"
    credit = (
        "The running game follows one league's house rules for Strat-O-Matic Baseball, whose "
        "author is not named. The batting and pitching are our own. We are not connected with "
        "the publishers, and ship no commercial card, chart or data."
    )
    options_type = BaseballOptions
    keywords = parse.KEYWORDS
    usage = parse.USAGE
    state_type = BaseballState

    def setup(self, founding: LeagueSetup, dice: Dice) -> tuple[BaseballState, Views]:
        return season.setup(founding, dice)

    def options(self, state: BaseballState) -> BaseballOptions:
        return state.options

    def book(
        self, state: BaseballState, control: Mapping[str, Control], dice: Dice
    ) -> BaseballOrderBook:
        return BaseballOrderBook(state, control, dice)

    def play(self, book: BaseballOrderBook, next_season: NextSeason, dice: Dice) -> Views:
        return season.play_week(book, next_season, dice)

    def advise(self, book: BaseballOrderBook, club: str, dice: Dice) -> list[str]:
        return [book.format_order(club, order) for order in book.advice(club)]

    def rule_tables(self, options: Any) -> dict[str, Table]:
        rates: list[Cell] = [f"{rate:.1%}" for rate in USUAL]
        blocks: list[list[Cell]] = [[n, up_to(block_chance(n))] for n in range(1, 6)]
        return {
            "rates": Table("League rates", [name.capitalize() for name in USUAL._fields], [rates]),
            "in_play": Table("Other balls in play", list(IN_PLAY), [list(IN_PLAY.values())]),
            "steals": _worked_steals(),
            "blocks": Table(
                "Blocking the plate", ["Catcher's Block", "The runner is safe on"], blocks
            ),
            "ratings": Table(
                "Rating columns",
                ["Column", "Lowest", "Highest"],
                [[column, *bounds] for column, bounds in RATINGS.items()],
            ),
        }

    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        return simulate.simulate(matches, home, away, dice)

    def preview(self, book: BaseballOrderBook, club: str, dice: Dice) -> Preview:
        return simulate.preview(book, club, dice)

    def adjust(self, state: BaseballState, adjustment: Adjustment) -> str:
        if adjustment.kind == "vacate":
            club = state.clubs[adjustment.club]
            club.standing = ai.opening_orders(club.squad)
        if adjustment.kind != "player":
            return super().adjust(state, adjustment)
        squad = state.clubs[adjustment.club].squad
        roll = PlayerIndex(squad.names, f"{The(state.club_names()[adjustment.club])} have no")
        number, name = roll.find(adjustment.subject), plain_text(adjustment.changes.get("name", ""))
        if list(adjustment.changes) != ["name"] or not is_name(name):
            raise Refusal(
                "A baseball player's card is fixed, and only his name can change. Set name=NAME, "
                f"of at most {LONGEST_NAME} letters."
            )
        squad.batters = [replace(c, name=name) if c.id == number else c for c in squad.batters]
        squad.pitchers = [replace(c, name=name) if c.id == number else c for c in squad.pitchers]
        return f"{roll.names[number]} is now called {name}."
