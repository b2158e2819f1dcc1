"""SPARF as the service sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from gm.games.sparf import adjustments, match, offseason, outlook, rulebook, stand_ins
from gm.games.sparf.desk import SparfDesk
from gm.games.sparf.journal import Journal
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.orders import KEYWORDS
from gm.games.sparf.publish import publish
from gm.games.sparf.state import League
from gm.games.sparf.training import train
from gm.games.sparf.week import play_week, side_of
from gm.league import views, week
from gm.league.desk import Control
from gm.league.dice import Dice
from gm.league.errors import Refusal
from gm.league.game import Adjustment, Founding, Game, NextSeason
from gm.league.views import Cell, Preview, Table, Views


class Sparf(Game[League, SparfDesk]):
    name = "sparf"
    title = "SPARF"
    credit = "SPARF, Strategic Postal Australian Rules Football, is by Mel Nicholson (1991)."
    options_type = SparfOptions
    keywords = KEYWORDS
    usage = rulebook.USAGE
    state_type = League

    def found(self, founding: Founding, dice: Dice) -> tuple[League, Views]:
        league = offseason.found(founding, dice)
        standings = views.standings(league.competition, founding=True)
        return league, publish(league, standings, Journal(league))

    def options(self, state: League) -> SparfOptions:
        return state.options

    def desk(self, state: League, control: Mapping[str, Control], dice: Dice) -> SparfDesk:
        return SparfDesk(state, control, dice)

    def play(self, desk: SparfDesk, next_season: NextSeason, dice: Dice) -> Views:
        return play_week(desk, next_season, dice)

    def advise(self, desk: SparfDesk, club: str, dice: Dice) -> list[str]:
        return stand_ins.advice(desk, club, dice)

    def rule_tables(self, options: SparfOptions) -> dict[str, Table]:
        return rulebook.rule_tables(options)

    def lab(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        return match.lab(matches, home, away, dice)

    def preview(self, desk: SparfDesk, club: str, dice: Dice) -> Preview:
        """The club's side as its training will leave it, against the opponent's last lineup."""
        fixture = desk.state.competition.fixture_of(club)
        if fixture is None:
            raise Refusal("You have no match this week, so there is nothing to preview.")
        league: League = week.load(self, week.save(self, desk.state))
        side, _ = side_of(league, club, desk.instructions(club).routine)
        train(league.teams[club].players, desk.sessions(club))
        opponent = fixture.opponent(club)
        published = {
            position: match.Scouted(p.id, p.name, p.age, (p.mark, p.scramble, p.defense, p.kick))
            for position, p in outlook.last_lineup(league, opponent).items()
        }
        preview = match.preview(fixture, side, league.name(opponent), published, dice)
        roll = desk.reader(club).roll
        named: dict[Cell, Cell] = {f'"{line.text}"': f'"{line.form(roll)}"' for line in side.plan}
        for table in preview.tables:
            table.rows = [[named.get(cell, cell) for cell in row] for row in table.rows]
        return preview

    def adjust(self, state: League, adjustment: Adjustment) -> str:
        return adjustments.adjust(state, adjustment)

    def sheet(self, state: League) -> dict[str, Any]:
        return outlook.league_sheet(state)
