"""SPARF's side of trading: roster limits, money, what a player is worth, and how he moves."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Self

from gm.games.sparf.ai.characters import CHARACTERS, Character
from gm.games.sparf.ai.manager import SAFE_SQUAD, upside, worth
from gm.games.sparf.economy import traded_picks
from gm.games.sparf.economy.finance import FEE, pay
from gm.games.sparf.economy.market import asking_price
from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.orders.lineup import FULL_SIDE
from gm.games.sparf.orders.parse import RosterIndex
from gm.games.sparf.players.player import Player, bracket_range, estimate
from gm.games.sparf.season.journal import label, weeks
from gm.games.sparf.state import SparfState
from gm.games.sparf.views.details import SquadRow
from gm.games.sparf.views.outlook import squad_row
from gm.league import Cell, Leg, Offer, PlayerIndex, Table, TradeRules, surname, the

_REFEREE = CHARACTERS[0]._replace(ageism=1.8)
_DEPTH = 0.3
"""What a reserve counts for, beside a starter."""
_LEAST_A_POINT = 30_000
"""The least for which a computer club will weaken its side by a point of worth."""
_USUAL_A_POINT = 20_000
"""About what a point costs at auction."""
_RETIRING = 5
_USUAL_FATIGUE, _FEARED_FATIGUE = 3, 4


class SparfTrades(TradeRules[SparfState]):
    has_money = True
    fee = FEE
    open_cards = False

    def __init__(self, state: SparfState) -> None:
        options = state.options
        super().__init__(
            state,
            allowed=True,
            review=options.trade_review,
            live=options.trade_market,
            fair=options.fair_trades,
        )
        self._worths: dict[str | None, dict[int, float]] = {}

    @cached_property
    def players(self) -> dict[int, Player]:
        return {player.id: player for team in self.state.teams.values() for player in team.players}

    def roster(self, club: str) -> Mapping[int, str]:
        return {player.id: player.name for player in self.state.teams[club].players}

    def index(self, club: str) -> PlayerIndex:
        return RosterIndex(self.state, club)

    def label(self, club: str, player: int) -> str:
        name = self.roster(club).get(player) or self.state.teams[club].departed.get(player)
        return f"{name or 'player'} ({player})"

    def could_be_player(self, number: int) -> bool:
        return 100 < number < max(self.state.next_player, 1000)

    def fault(self, leg: Leg) -> str | None:
        state, team, name = self.state, self.state.teams[leg.club], self.state.name(leg.club)
        for number in leg.out.players:
            if wait := state.weeks_barred(number, leg.other):
                player, old_club = label(self.players[number]), state.name(leg.other)
                return f"{player} cannot return to {the(old_club)} for another {weeks(wait)}"
        for pick in leg.out.picks:
            if pick not in self.picks(leg.club):
                return f"{the(name)} no longer hold {self.pick_name(pick)}"
        size = team.size - len(leg.out.players) + len(leg.back.players)
        if size > MAX_ROSTER:
            return f"{the(name)} would have more than {MAX_ROSTER} players"
        if size < min(team.size, state.options.min_roster):
            return f"{the(name)} would have fewer than {state.options.min_roster} players"
        return None

    def distaste(self, leg: Leg) -> str | None:
        size = len(self.state.teams[leg.club].players)
        if size - len(leg.out.players) + len(leg.back.players) < min(size, SAFE_SQUAD):
            return "their roster cannot stand it"
        if any(min(self.players[number].skills) < _RETIRING for number in leg.back.players):
            return "they want nobody who is about to retire"
        return None

    def _character(self, judge: str | None) -> Character:
        return CHARACTERS[self.state.teams[judge].character] if judge else _REFEREE

    def strength(self, players: Sequence[int], judge: str | None) -> float:
        """Only the side and its reserves count, so no heap of spares equals one star.

        Fatigue counts against a player, or a rival could sell the gains of a hard week and keep the
        rest for himself.
        """
        known = self._worths.setdefault(judge, {})
        for number in players:
            if number not in known:
                player = self.players[number]
                known[number] = worth(player, self._character(judge)) - player.fatigue / 2
                known[number] += upside(self.state.talents, number)
        worths = sorted([known[number] for number in players], reverse=True)
        return sum(worths[:FULL_SIDE]) + _DEPTH * sum(worths[FULL_SIDE:SAFE_SQUAD])

    def price(self, player: int) -> int:
        return asking_price(self.players[player].brackets)

    def picks(self, club: str) -> list[str]:
        return traded_picks.held_by(self.state, club)

    def read_picks(self, club: str, text: str) -> tuple[tuple[str, ...], str]:
        return traded_picks.read(self.state, club, text)

    def pick_name(self, pick: str) -> str:
        return traded_picks.name(pick)

    def pick_worth(self, pick: str) -> float:
        return traded_picks.worth(self.state, pick)

    def pick_price(self, pick: str) -> int:
        return traded_picks.PICK_PRICE

    def balance(self, club: str) -> int:
        return self.state.teams[club].balance

    def dollars_a_point(self, judge: str | None) -> int:
        return max(_LEAST_A_POINT, self.balance(judge) // 10) if judge else _USUAL_A_POINT

    def known(self, club: str) -> Collection[int]:
        """Those whose brackets last week's match published."""
        seen = self.state.teams[club].scouted if self.state.competition.round > 1 else []
        return [
            one.id
            for one in seen
            if (player := self.state.teams[club].player(one.id))
            and player.brackets == (one.mark, one.scramble, one.defense, one.kick)
        ]

    def guessing(self, club: str, *, cautious: bool) -> Self:
        guess = copy(self)
        guessed = {p.id: _from_brackets(p, cautious) for p in self.state.teams[club].players}
        guess.players, guess._worths = self.players | guessed, {}
        return guess

    def table(self, players: Sequence[int]) -> Table:
        rows: list[list[Cell]] = []
        for player in (self.players[number] for number in players):
            spans = ["{}-{}".format(*bracket_range(name)) for name in player.brackets]
            name = surname(player.name) + ("*" if player.no_playing else "")
            rows.append([player.id, name, player.age, *spans])
        return Table("", ["No", "Player", "Age", "Mark", "Scr", "Def", "Kick"], rows)

    def on_show(self, offer: Offer) -> list[SquadRow]:
        """Only the players offered are shown, with their exact skills."""
        return [squad_row(p) for p in self.state.teams[offer.club].players if p.id in offer.give]

    def move(self, offer: Offer) -> None:
        state = self.state
        for leg in offer.legs:
            team, other = state.teams[leg.club], the(state.name(leg.other))
            for player in [player for player in team.players if player.id in leg.out.players]:
                team.release(player)
                state.teams[leg.other].players.append(player)
                state.bar(player.id, leg.club)
            for pick in leg.out.picks:
                traded_picks.hand_over(state, pick, leg.other)
            pay(state, team, -leg.pays, f"Cash in the trade with {other}")
            pay(state, team, -FEE, f"Fee for the trade with {other}")


def _from_brackets(player: Player, cautious: bool) -> Player:
    """A player as his brackets, age and injury show him: at their middles, or at their floors."""
    mark, scramble, defense, kick = (
        bracket_range(name)[0] if cautious else estimate(name) for name in player.brackets
    )
    fatigue = _FEARED_FATIGUE if cautious else _USUAL_FATIGUE
    return Player(
        *(player.id, player.name, player.age, fatigue),
        *(mark, scramble, defense, kick),
        no_training=player.no_training,
        no_playing=player.no_playing,
    )
