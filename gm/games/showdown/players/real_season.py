"""Cards and rosters for a real season, adjusted until each club scores as its team did."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from statistics import fmean

from msgspec.structs import replace

from gm.games._basketball.real.trials import TRIAL_DICE, trial_pairings
from gm.games._basketball.squads import Squads
from gm.games._basketball.stat_lines import POSITIONS, SeasonLine
from gm.games.showdown import ai
from gm.games.showdown.engine.match import Match
from gm.games.showdown.engine.side import Team
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.plan import Plan
from gm.games.showdown.players.cards import (
    HIGHEST_RATING,
    LEAST_COST,
    LOWEST_RATING,
    USUAL_DEFENCE,
    USUAL_ROLL,
    Card,
    Era,
    card_from,
)
from gm.games.showdown.players.roster import FEWEST, MOST, payroll, trim_roster, uncovered
from gm.games.showdown.state import ShowdownState
from gm.league import LeagueSetup, Stream, listing

_ROUNDS = 32
_ROLLS_A_GAME = 200
_CAMEO_GAMES = 3
_MOST_DEFENCE_MOVED = 3


def cut_real_cards(state: ShowdownState, squads: Squads, setup: LeagueSetup) -> None:
    """Give a new league of real players its cards, and each club its twelve."""
    lines = {number: card.line for number, card in state.cards.items()}
    era = Era.of([squads.stretched(line) for line in lines.values()])
    for number, line in lines.items():
        state.cards[number] = replace(card_from(squads.stretched(line), era), line=line)
    everyone = {}
    for code, club in state.clubs.items():
        everyone[code] = [line.id for line in sorted(squads.lines[code], key=_standing)]
        club.roster = everyone[code][:MOST]
        _cover_positions(state, code, setup)
    if squads.seasons:
        _rate_defences(state, squads)
    _price(state)
    for code, club in state.clubs.items():
        ranked = [state.cards[number] for number in everyone[code]]
        club.roster = [card.id for card in trim_roster(ranked, state.options)]
        if spare := [card.name for card in ranked if card.id not in club.roster]:
            setup.note("left out", f"{code} has no room for {listing(spare)}, now on the market.")
    legal = [code for code in squads.seasons if _can_play(state.roster(code), state.options)]
    if len(legal) > 1:
        _rate_scoring(state, squads, legal)


def _standing(line: SeasonLine) -> float:
    """A sort key that puts stars first, however few their games, unless those were a cameo."""
    return -(line.minutes + line.pts) / (line.games + _CAMEO_GAMES)


def _can_play(cards: Sequence[Card], options: ShowdownOptions) -> bool:
    return len(cards) >= FEWEST and not uncovered(cards, options)


def _cover_positions(state: ShowdownState, code: str, setup: LeagueSetup) -> None:
    """Let the nearest player who can be spared cover a position that the team has nobody for."""
    while gaps := uncovered(state.roster(code), state.options):
        gap, roster = gaps[0], state.roster(code)
        for card in sorted(roster, key=lambda card: _distance(card, gap)):
            wider = replace(card, positions=(*card.positions, gap))
            others = [other for other in roster if other is not card]
            if len(uncovered([*others, wider], state.options)) < len(gaps):
                state.cards[card.id] = wider
                setup.note("estimated", f"{code} lists no {gap}, so {card.name} may play there.")
                break


def _distance(card: Card, position: str) -> int:
    return min(abs(POSITIONS.index(own) - POSITIONS.index(position)) for own in card.positions)


def _rate_defences(state: ShowdownState, squads: Squads) -> None:
    """Move Defence ratings a point at a time, until each team allows what it really did."""
    usual = fmean(season.allowed for season in squads.seasons.values())
    for code, season in squads.seasons.items():
        if not season.defence_shows:
            continue
        wanted = USUAL_DEFENCE + USUAL_ROLL * (1 - season.allowed / usual)
        cards = [card for card in state.roster(code) if card.line.defence is None]
        owed = sum((wanted - card.defence) * card.line.minutes for card in cards)
        step = 1 if owed > 0 else -1
        # Each turn through the roster starts with those whom the move suits best.
        turn = [card.id for card in sorted(cards, key=lambda card: -step * card.defence)]
        for number in turn * _MOST_DEFENCE_MOVED:
            card = state.cards[number]
            fits = LOWEST_RATING <= card.defence + step <= HIGHEST_RATING
            if fits and 0 < card.line.minutes <= step * owed:
                state.cards[number] = replace(card, defence=card.defence + step)
                owed -= step * card.line.minutes


def _price(state: ShowdownState) -> None:
    """Bring all costs down together, if the costliest real team would not fit the usual cap."""
    cap = ShowdownOptions().cap
    while (dearest := max(payroll(state.roster(code)) for code in state.clubs)) > cap:
        for number, card in state.cards.items():
            cost = max(10 * int(card.cost * cap / dearest / 10), LEAST_COST)
            state.cards[number] = replace(card, cost=cost)


def _mirrored_games(home: Team, away: Team, luck: Stream) -> list[Match]:
    """Two games with opposite rolls, whose average has little luck in it."""
    rolls = [1 + luck.below(20) for _ in range(_ROLLS_A_GAME)]

    def play(turns: Iterator[int]) -> Match:
        own = chain((20, 1), turns)  # One side must win both jump balls, to keep its own rolls.
        return Match(home, away, lambda: next(own, 0) or 1 + luck.below(20)).play()

    return [play(iter(rolls)), play(21 - roll for roll in rolls)]


def _rate_scoring(state: ShowdownState, squads: Squads, clubs: list[str]) -> None:
    """Scale each club's points, to give its real margin and the league's real scores."""
    luck = TRIAL_DICE.stream("showdown")
    sums: dict[str, Counter[str]] = {code: Counter() for code in clubs}
    for pair in trial_pairings(clubs, _ROUNDS):
        games = _mirrored_games(_team(state, pair[0]), _team(state, pair[1]), luck)
        for match in games:
            for side in (match.home, match.away):
                turns = [turn for one in match.periods for turn in one.turns if turn.side is side]
                sums[side.club].update(
                    games=1,
                    score=side.score,
                    margin=side.score - match.other(side).score,
                    charted=sum(turn.points for turn in turns),
                )
                state.count_minutes(side.club, match.minutes(side))
    for club in state.clubs.values():
        club.ahead = {}
    level = fmean(squads.seasons[c].points - sums[c]["score"] / sums[c]["games"] for c in clubs)
    scales = {}
    for code, own in sums.items():
        # A club's margin is measured against the others, who lose whatever it gains.
        error = squads.seasons[code].margin - own["margin"] / own["games"]
        change = level + error * (len(clubs) - 1) / len(clubs)
        scales[code] = min(max(1 + change * own["games"] / max(own["charted"], 1), 0.5), 1.5)
    usual = fmean(scales.values())
    teams = {line.id: code for code, lines in squads.lines.items() for line in lines}
    for number, card in state.cards.items():
        points, assists, rebounds = card.steps
        scale = scales.get(teams.get(number, ""), usual)
        state.cards[number] = replace(card, steps=(scale * points, assists, rebounds))


def _team(state: ShowdownState, code: str) -> Team:
    cards = state.available(code)
    return Team(code, cards, Plan(ai.game_plan(cards, (), state.options)), state.options)
