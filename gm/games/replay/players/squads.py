"""A club's cards. Each grid is fitted to the share of the ball that its player has in his team."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm.games._basketball.stat_lines import SeasonLine
from gm.games.replay.engine import rotation
from gm.games.replay.engine.deck import COACHS_CHOICE, GO_TO_CARDS, NAMED_CARDS, RUNNERS, SIZE
from gm.games.replay.engine.possession import FIRST_OPTIONS
from gm.games.replay.engine.side import Side, Team
from gm.games.replay.orders.plan import Plan
from gm.games.replay.players.cards import BLUE_SECTIONS, Card, TeamCard
from gm.games.replay.players.grids import HELP_BLOCK, STARTING_GRID, TRAITS, Fitter, Yield
from gm.games.replay.players.ratings import Norms, Rates, rate_player, team_cards

READINGS = 180
"""Possession cards that a side turns in a game."""
USUAL_MINUTES = 5
"""Minutes in an unknown five that are blended into each player's own, for injuries and changes."""
LOOK_BACK = 0.88
"""Incidental assists in 48 minutes for each point of assist rating, up to 8."""
FASTBREAKS, PUTBACKS = 7.0, 0.26
COMMON_FOULS = 0.29
"""The share of all fouls that come from `F1` cells."""


class Squad(Struct):
    team: TeamCard
    cards: list[Card]


class Correction(NamedTuple):
    """Factors on what grids are fitted to, for a league whose pace is not the deck's own."""

    fg2a: float = 1.0
    fg3a: float = 1.0
    fta: float = 1.0
    tov: float = 1.0


class _Share(Struct):
    """What falls to a player in 48 minutes."""

    touches: float = 0
    set_ups: float = 0
    """Baskets from his teammates' `A`, `P+` and `P-`."""


def _usual_fives(team: Team) -> Iterator[Side]:
    """The side in each minute of a game that the computer coaches and nothing disturbs."""
    side = Side(team, home=True)
    side.rival = side
    for now in range(0, rotation.REGULATION, 60):
        if now % rotation.HALF == 0:
            rotation.start_half(side, now)
        if side.review_at <= now or now == rotation.HALF:
            rotation.review(side, now)
        yield side


def _cards_each(side: Side) -> list[float]:
    """How many of the deck's cards give the ball to each position."""
    cards = [float(NAMED_CARDS - (0, 2, 3)[side.card.pace])] * 5
    for go_to, count in GO_TO_CARDS.items():
        men = side.candidates(go_to)
        if go_to == COACHS_CHOICE:
            men = [men[n] for n in FIRST_OPTIONS]
        for man in men:
            cards[man.position] += count / len(men)
    return cards


def _grid_assists(card: Card, rates: Rates) -> float:
    return max(rates.ast - LOOK_BACK * min(card.assist, 8), 0)


def _shares(team: Team, norms: Norms) -> dict[int, _Share]:
    minutes: defaultdict[int, int] = defaultdict(lambda: USUAL_MINUTES)
    sums = {c.id: _Share(USUAL_MINUTES * (54 - 6 * c.go_to), USUAL_MINUTES) for c in team.cards}
    for side in _usual_fives(team):
        for man, cards in zip(side.five, _cards_each(side), strict=True):
            minutes[man.card.id] += 1
            sums[man.card.id].touches += READINGS * cards / SIZE
            passes = _grid_assists(man.card, norms.rates[man.card.id]) / 6
            for position in BLUE_SECTIONS[man.position]:
                sums[side.five[position].card.id].set_ups += passes
    return {n: _Share(s.touches / minutes[n], s.set_ups / minutes[n]) for n, s in sums.items()}


def _target(card: Card, norms: Norms, share: _Share, correction: Correction) -> Yield:
    """His stat line, less all that comes to him without a roll on his own grid."""
    rates, usual, accuracy = norms.rates[card.id], norms.average, card.two / 216
    rates = rates._replace(
        **{stat: factor * getattr(rates, stat) for stat, factor in correction._asdict().items()}
    )
    breaks, putbacks = FASTBREAKS * RUNNERS[card.positions[0]] / SIZE, PUTBACKS * rates.orb
    twos = 0.96 * rates.fg2a - 1.25 * share.set_ups - breaks - putbacks
    made = (
        0.96 * rates.fg2a * accuracy - share.set_ups - breaks * (accuracy + 0.125) - 0.5 * putbacks
    )
    in_48 = Yield(
        twos=twos,
        twos_made=made,
        threes=rates.fg3a,
        free_throws=rates.fta * 0.96 - 0.3,
        assists=_grid_assists(card, rates),
        turnovers=rates.tov - 0.1,
        stolen=rates.tov * min(usual.stl / usual.tov, 0.7),
        blocked=rates.fg2a * usual.blk / usual.fg2a,
        common_fouls=COMMON_FOULS * usual.pf * share.touches / 36,
        contested=0.33 * twos,
    )
    return in_48.scaled(36 / share.touches)._replace(open_made=3)


def _starting_grid(card: Card, norms: Norms) -> list[str]:
    rates, usual = norms.rates[card.id], norms.average
    scorer = card.go_to <= 2 and card.two >= 95
    earned = {
        "2H": scorer,
        "2$": scorer and card.free_throw >= 155,
        "TOF": rates.tov * rates.pf > 1.05 * usual.tov * usual.pf,
        "B?": card.go_to <= 3 or rates.fg2a > usual.fg2a,
        "P+": rates.ast > usual.ast,
        "P-": rates.ast < rates.tov,
        "M?": card.go_to <= 2,
        "2F1?": norms.free_throws[card.id] > 0.3,
    }
    grid = [cell if earned.get(cell, True) else TRAITS[cell] for cell in STARTING_GRID]
    grid[HELP_BLOCK] = ("CB?", "PB?", "CB?", "SB?", "CB?", "PB?")[card.id % 6]
    return grid


def _split(card: Card) -> str:
    """The cell for his second position: a pass if it is nearer the ball, or else a post-up."""
    if len(card.positions) == 1:
        return ""
    return "P+" if card.positions[1] < card.positions[0] else "M?"


def _average_stops(cards: Sequence[Card]) -> list[list[float]]:
    """How often the usual defender at each position wins in each column."""
    stops = []
    for position in range(5):
        peers = [card for card in cards if card.positions[0] == position] or cards
        minutes = sum(card.minutes + 1 for card in peers)
        stops.append(
            [
                sum((card.minutes + 1) * card.defence[column].stops for card in peers) / minutes
                for column in range(6)
            ]
        )
    return stops


def make_squads(
    lines: Mapping[str, Sequence[SeasonLine]],
    wanted: Sequence[str] | None = None,
    correction: Correction | None = None,
) -> dict[str, Squad]:
    """Cards for the `wanted` clubs, or all, rated against the whole league's `lines`.

    A real season, and no other, has a `correction`.
    """
    norms = Norms([line for squad in lines.values() for line in squad], real=bool(correction))
    blanks = {code: [rate_player(line, norms) for line in squad] for code, squad in lines.items()}
    stops = _average_stops([card for cards in blanks.values() for card in cards])
    fitters = [Fitter(stops, position) for position in range(5)]
    teams = team_cards(lines)
    squads = {}
    for code in lines if wanted is None else wanted:
        shares = _shares(Team(code, teams[code], blanks[code], Plan()), norms)
        squads[code] = Squad(teams[code], [])
        for card in blanks[code]:
            target = _target(card, norms, shares[card.id], correction or Correction())
            grid = fitters[card.positions[0]].fit(_starting_grid(card, norms), target)
            squads[code].cards.append(replace(card, grid=grid, split=_split(card)))
    return squads
