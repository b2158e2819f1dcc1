"""Replay's side of trading: the size of a squad, what a player is worth, and how he moves."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from gm.games._basketball.fives import best_five
from gm.games._basketball.real.playing_time import TEAM_MINUTES
from gm.games._basketball.squads import FEWEST_PLAYERS
from gm.games._basketball.stat_lines import POSITIONS, SeasonLine
from gm.games.replay.players.cards import Card, shooting_text
from gm.games.replay.state import ReplayState
from gm.league import Cell, Leg, Offer, Table, TradeRules, surname, the

MOST_PLAYERS = 15
_PADDING = 200
"""Minutes of a fringe player's, added to every line, so that a short one says little."""
_FRINGE = 0.15
"""What such a player produces in a minute."""
_STOPS = 0.1
"""What a defender who won every contest would save in a minute."""
_POINTS = 2
"""Of strength, for a point produced in a game."""
_HOLE = 6
"""The points lost for a position that none of the regulars plays."""
_REGULARS = 7
_HORIZON = 20
"""The games over which an injury is counted."""


def _production(line: SeasonLine) -> float:
    """His season in points: what he scored and won, less the possessions that he used."""
    won = 0.7 * (line.orb + line.ast + line.blk) + 0.3 * line.drb + line.stl
    used = 0.9 * line.fga + 0.4 * line.fta + line.tov + 0.2 * line.pf
    return line.pts + won - used


class ReplayTrades(TradeRules[ReplayState]):
    def __init__(self, state: ReplayState) -> None:
        options = state.options
        super().__init__(
            state,
            allowed=options.trades,
            review=options.trade_review,
            restless=not state.real_season,
        )

    @cached_property
    def _cards(self) -> dict[int, Card]:
        return {card.id: card for club in self.state.clubs.values() for card in club.cards}

    @cached_property
    def _rates(self) -> dict[int, float]:
        """By player: what he adds in a minute, beside a fringe player."""
        rates = {}
        for club in self.state.clubs.values():
            for line in club.lines:
                rate = (_production(line) - _FRINGE * line.minutes) / (line.minutes + _PADDING)
                rate += _STOPS * self._cards[line.id].defence[0].stops
                rates[line.id] = rate * max(1 - club.injured.get(line.id, 0) / _HORIZON, 0)
        return rates

    def roster(self, club: str) -> Mapping[int, str]:
        return self.state.clubs[club].names

    def fault(self, leg: Leg) -> str | None:
        now, name = len(self.state.clubs[leg.club].cards), the(self.state.name(leg.club))
        size = now - len(leg.out.players) + len(leg.back.players)
        if size < FEWEST_PLAYERS:
            return f"{name} would have fewer than {FEWEST_PLAYERS} players"
        if size > max(now, MOST_PLAYERS):
            return f"{name} would have more than {max(now, MOST_PLAYERS)} players"
        return None

    def strength(self, players: Sequence[int], judge: str | None) -> float:
        """Minutes go first to those who are used to them, as the computer gives them out."""
        cards = sorted((self._cards[number] for number in players), key=lambda c: -c.minutes)
        left, produced = float(TEAM_MINUTES), 0.0
        for card in cards:
            minutes = min(card.minutes, left)
            left -= minutes
            produced += minutes * self._rates[card.id]
        five = best_five((c.id, [POSITIONS[n] for n in c.positions]) for c in cards[:_REGULARS])
        return _POINTS * produced - _HOLE * (len(POSITIONS) - len(five))

    def price(self, player: int) -> int:
        return round(10 * (1 + max(self._rates[player] * self._cards[player].minutes, 0)))

    def table(self, players: Sequence[int]) -> Table:
        hurt = {number for club in self.state.clubs.values() for number in club.injured}
        rows: list[list[Cell]] = [
            [
                card.id,
                surname(card.name) + (" (hurt)" if card.id in hurt else ""),
                "/".join(POSITIONS[position] for position in card.positions),
                round(card.minutes),
                card.go_to,
                shooting_text(card.two),
                shooting_text(card.three),
            ]
            for card in (self._cards[number] for number in players)
        ]
        return Table("", ["No", "Player", "Pos", "Min", "Go", "2PT", "3PT"], rows)

    def move(self, offer: Offer) -> None:
        """A player takes his card, his injury and his count of minutes with him."""
        for leg in offer.legs:
            own, other = self.state.clubs[leg.club], self.state.clubs[leg.other]
            going = leg.out.players
            other.cards += [card for card in own.cards if card.id in going]
            other.lines += [line for line in own.lines if line.id in going]
            own.cards = [card for card in own.cards if card.id not in going]
            own.lines = [line for line in own.lines if line.id not in going]
            other.injured |= {n: own.injured.pop(n) for n in going if n in own.injured}
            other.ahead |= {n: own.ahead.pop(n) for n in going if n in own.ahead}
            own.standing = [text for line in own.standing if (text := _without(line, going))]
            other.standing = [
                line
                for line in other.standing
                if not any(re.search(rf" ON {number}\b", line) for number in going)
            ]


def _without(line: str, gone: Sequence[int]) -> str:
    """A standing order less these players: a list closes up, and any other line goes."""
    numbers = set(map(str, gone))
    keyword, _, rest = line.partition(" ")
    if numbers.isdisjoint(rest.replace(",", " ").split()):
        return line
    named, joint, tail = re.split(r"( FOR | IF |$)", rest, maxsplit=1)
    kept = [item for item in named.split(", ") if numbers.isdisjoint(item.split())]
    if keyword not in ("LINEUP", "FEED", "SUB") or not kept or tail.split(" ")[0] in numbers:
        return ""
    return f"{keyword} {', '.join(kept)}{joint}{tail}"
