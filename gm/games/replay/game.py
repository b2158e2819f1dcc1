"""Replay Basketball, as the service sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from gm.games.replay import charts, coach, orders, season, trials
from gm.games.replay.desk import PlanDesk
from gm.games.replay.display import games_text
from gm.games.replay.state import Franchise, League, Options
from gm.league.desk import Control
from gm.league.dice import Dice
from gm.league.errors import Refusal
from gm.league.game import Adjustment, Founding, Game, NextSeason
from gm.league.lines import plain
from gm.league.names import LONGEST_NAME, is_name
from gm.league.views import Preview, Table, Views
from gm.league.wording import The
from gm.league.words import Roll

LONGEST_INJURY = 99


def _change_player(franchise: Franchise, number: int, changes: Mapping[str, str]) -> str:
    was = franchise.names[number]
    name, games = plain(changes.get("name", was)), changes.get("injured", "0")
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


class Replay(Game[League, PlanDesk]):
    name = "replay"
    title = "Replay Basketball"
    credit = (
        "After the no-dice rules of Replay Basketball (2015), by Replay Publishing. We are not "
        "connected with the publishers, and ship no commercial card, chart or data."
    )
    options_type = Options
    keywords = orders.KEYWORDS
    usage = orders.USAGE
    state_type = League

    def found(self, founding: Founding, dice: Dice) -> tuple[League, Views]:
        return season.found(founding, dice)

    def options(self, state: League) -> Options:
        return state.options

    def desk(self, state: League, control: Mapping[str, Control], dice: Dice) -> PlanDesk:
        return PlanDesk(state, control, dice)

    def play(self, desk: PlanDesk, next_season: NextSeason, dice: Dice) -> Views:
        return season.play_week(desk, next_season, dice)

    def advise(self, desk: PlanDesk, club: str, dice: Dice) -> list[str]:
        plan = desk.read_plan(club, coach.advice(desk.state, club))
        return [desk.spoken(club, order) for order in plan]

    def rule_tables(self, options: Any) -> dict[str, Table]:
        return charts.rule_tables()

    def lab(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        return trials.lab(matches, home, away, dice)

    def preview(self, desk: PlanDesk, club: str, dice: Dice) -> Preview:
        return trials.preview(desk, club, dice)

    def adjust(self, state: League, adjustment: Adjustment) -> str:
        if adjustment.kind == "vacate":
            franchise = state.clubs[adjustment.club]
            franchise.standing = coach.usual_plan(franchise)
        if adjustment.kind != "player":
            return super().adjust(state, adjustment)
        franchise = state.clubs[adjustment.club]
        roll = Roll(franchise.names, f"{The(state.club_names()[adjustment.club])} have no")
        return _change_player(franchise, roll.find(adjustment.subject), adjustment.changes)
