"""Games outside any league, between fictional squads, for `gm lab`."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from gm.games._basketball.fictional import SQUAD_SIZE, fictional_squad
from gm.games._basketball.periods import QUARTERS
from gm.games.showdown import ai
from gm.games.showdown.engine.match import Match, play_match
from gm.games.showdown.engine.side import Side, Team
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.plan import SIXTH, Plan
from gm.games.showdown.players.cards import card_from
from gm.games.showdown.views.boxscore import period_points
from gm.league import Dice, Stream, read_side

_RATINGS = {"offence": range(1, 31), "defence": range(1, 31), "quarters": range(1, 5)}
_SWITCHES = {"rules": ["basic", "advanced"]} | {
    switch: ["true", "false", "1", "0"]
    for switch in (
        *("markers", "assist_bonus", "rebound_bonus"),
        *("sixth_man", "double_teams", "fatigue", "positionless"),
    )
}
_GAMES_A_SQUAD = 10


def _settings(spec: str) -> tuple[dict[str, int], dict[str, str]]:
    """A side's ratings, and the league's switches, from "offence=14,rules=basic"."""
    settings = read_side(spec, _RATINGS | _SWITCHES, "offence=14,quarters=3")
    ratings = {key: int(value) for key, value in settings.items() if key in _RATINGS}
    return ratings, {key: value for key, value in settings.items() if key in _SWITCHES}


def _lab_team(
    club: str, first: int, ratings: dict[str, int], options: ShowdownOptions, luck: Stream
) -> Team:
    cards = [replace(card_from(line), **ratings) for line in fictional_squad(luck, first, 0)]
    return Team(club, cards, Plan(ai.game_plan(cards, (), options)), options)


def lab_matches(matches: int, home: str, away: str, dice: Dice) -> Iterator[Match]:
    """Fictional squads under computer managers, changed every few games."""
    (home_ratings, switches), (away_ratings, more) = _settings(home), _settings(away)
    options = msgspec.convert(switches | more, ShowdownOptions, strict=False)
    luck = dice.stream("lab")
    for number in range(matches):
        if not number % _GAMES_A_SQUAD:
            one = _lab_team("HOME", 1, home_ratings, options, luck)
            two = _lab_team("AWAY", 1 + SQUAD_SIZE, away_ratings, options, luck)
        yield play_match(one, two, luck)


def lab_side(match: Match, side: Side) -> dict[str, Any]:
    turns = [turn for period in match.periods for turn in period.turns if turn.side is side]
    shots = [shot for period in match.periods for shot in period.shots if shot.side is side]
    return {
        "score": side.score,
        "rebounds": sum(turn.rebounds for turn in turns),
        "assists": sum(turn.assists for turn in turns),
        "rebound_bonus": sum(
            p.rebound_points[0 if side is match.home else 1] for p in match.periods
        ),
        "assist_bonuses": sum(turn.assisted for turn in turns),
        "hot": sum(turn.step > 0 for turn in turns),
        "cold": sum(turn.step < 0 for turn in turns),
        "double_teamed": sum(turn.doubled for turn in turns),
        "sixth_man_points": sum(turn.points for turn in turns if turn.player.place == SIXTH),
        "tired_turns": sum(t.player.halvings > 0 and t.player.place != SIXTH for t in turns),
        "buzzer_attempts": len(shots),
        "buzzer_beaters": sum(shot.made for shot in shots),
        "overtimes": len(match.periods) - QUARTERS,
        "quarters": period_points(match, side),
    }


def simulate(matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
    for match in lab_matches(matches, home, away, dice):
        yield {"home": lab_side(match, match.home), "away": lab_side(match, match.away)}
