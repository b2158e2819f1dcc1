"""SPARF as the service sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from gm.games.sparf import admin, rulebook, simulate
from gm.games.sparf.ai import stand_ins
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.parse import KEYWORDS
from gm.games.sparf.players.training import train
from gm.games.sparf.preview import Scouted, preview_match
from gm.games.sparf.season import offseason
from gm.games.sparf.season.journal import Journal
from gm.games.sparf.season.week import play_week, side_of
from gm.games.sparf.state import SparfState
from gm.games.sparf.views import outlook
from gm.games.sparf.views.publish import publish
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
    load,
    save,
    standings_of,
)


class Sparf(Game[SparfState, SparfOrderBook]):
    name = "sparf"
    title = "SPARF"
    credit = "SPARF, Strategic Postal Australian Rules Football, is by Mel Nicholson (1991)."
    options_type = SparfOptions
    keywords = KEYWORDS
    usage = rulebook.USAGE
    state_type = SparfState

    def setup(self, founding: LeagueSetup, dice: Dice) -> tuple[SparfState, Views]:
        league = offseason.setup(founding, dice)
        standings = standings_of(league.competition, founding=True)
        return league, publish(league, standings, Journal(league))

    def options(self, state: SparfState) -> SparfOptions:
        return state.options

    def book(self, state: SparfState, control: Mapping[str, Control], dice: Dice) -> SparfOrderBook:
        return SparfOrderBook(state, control, dice)

    def play(self, book: SparfOrderBook, next_season: NextSeason, dice: Dice) -> Views:
        return play_week(book, next_season, dice)

    def advise(self, book: SparfOrderBook, club: str, dice: Dice) -> list[str]:
        return stand_ins.advice(book, club, dice)

    def rule_tables(self, options: SparfOptions) -> dict[str, Table]:
        return rulebook.rule_tables(options)

    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        return simulate.simulate(matches, home, away, dice)

    def preview(self, book: SparfOrderBook, club: str, dice: Dice) -> Preview:
        """The club's side as its training will leave it, against the opponent's last lineup."""
        fixture = book.state.competition.fixture_of(club)
        if fixture is None:
            raise Refusal("You have no match this week, so there is nothing to preview.")
        league: SparfState = load(self, save(self, book.state))
        side, _ = side_of(league, club, book.instructions(club).routine)
        train(league.teams[club].players, book.sessions(club))
        opponent = fixture.opponent(club)
        published = {
            position: Scouted(p.id, p.name, p.age, (p.mark, p.scramble, p.defense, p.kick))
            for position, p in outlook.last_lineup(league, opponent).items()
        }
        preview = preview_match(fixture, side, league.name(opponent), published, dice)
        roll = book.reader(club).roll
        named: dict[Cell, Cell] = {f'"{line.text}"': f'"{line.form(roll)}"' for line in side.plan}
        for table in preview.tables:
            table.rows = [[named.get(cell, cell) for cell in row] for row in table.rows]
        return preview

    def adjust(self, state: SparfState, adjustment: Adjustment) -> str:
        return admin.adjust(state, adjustment)

    def to_json(self, state: SparfState) -> dict[str, Any]:
        return outlook.league_sheet(state)
