"""Games that count for nothing: a manager's preview, and those of `gm lab`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from gm.games._basketball.fictional import SQUAD_SIZE, fictional_squad
from gm.games._basketball.stat_lines import POSITIONS, SeasonLine
from gm.games.replay.engine import match
from gm.games.replay.engine.court import Court
from gm.games.replay.engine.deck import MODES
from gm.games.replay.engine.side import Side, Team, starting_five
from gm.games.replay.orders.book import ReplayOrderBook
from gm.games.replay.orders.plan import BEST, Plan, call
from gm.games.replay.players.squads import make_squads
from gm.games.replay.season import home_court
from gm.games.replay.views.boxscore import players_used, role, totals
from gm.league import (
    ALWAYS,
    PREVIEW_MATCHES,
    Cell,
    Dice,
    Fixture,
    Preview,
    Table,
    The,
    name_salt,
    preview_of,
    read_side,
)

LAB_SQUADS = 8
_EXAMPLE = "squad=2,stall=yes"
_SWITCHES = ("fastbreak", "fullcourt", "stall", "hurry", "call3", "timeout")
_SPEC = {
    "squad": [str(n) for n in range(1, LAB_SQUADS + 1)],
    "pace": ["0", "1", "2"],
    "rebound": [mode.lower() for mode in MODES],
    "guard": [position.lower() for position in POSITIONS],
    "safe": ["any", "none"],
} | {switch: ["yes", "no"] for switch in _SWITCHES}


def preview(book: ReplayOrderBook, club: str, fixture: Fixture, dice: Dice) -> Preview:
    """The opponents start the five of their last game, and use the computer's tactics."""
    league = book.state
    rival = fixture.opponent(club)
    teams = {
        club: league.clubs[club].team(club, book.plan(club)),
        rival: league.clubs[rival].team(rival, league.clubs[rival].public_plan()),
    }
    luck, boost = dice.stream("preview", club), home_court(league, fixture)
    margins = []
    sums: dict[int, Counter[str]] = {card.id: Counter() for card in teams[club].cards}
    for _ in range(PREVIEW_MATCHES):
        court = match.play_match(
            teams[fixture.home], teams[fixture.away], luck, boost, league.rules
        )
        side = court.home if fixture.home == club else court.away
        margins.append(side.score - side.rival.score)
        for number, man in side.men.items():
            boards = man.offensive_boards + man.defensive_boards
            sums[number].update(MIN=man.seconds, PTS=man.points, REB=boards, AST=man.assists)
    rows: list[list[Cell]] = [
        [
            league.clubs[club].names[number],
            round(counts["MIN"] / 60 / PREVIEW_MATCHES),
            *(f"{counts[stat] / PREVIEW_MATCHES:.1f}" for stat in ("PTS", "REB", "AST")),
        ]
        for number, counts in sorted(sums.items(), key=lambda pair: -pair[1]["MIN"])
        if counts["MIN"]
    ]
    table = Table("Your players, on average", ["Player", "MIN", "PTS", "REB", "AST"], rows)
    notes = [
        f"{The(league.club_names()[rival])} were given their last five, less any injured, and the "
        "computer's tactics. Their real orders are secret."
    ]
    if fixture.final and league.options.series_wins > 1:
        notes.append("These figures are for one game of the series.")
    return preview_of(fixture, margins, [table], notes)


def _as_specified(teams: list[Team], spec: dict[str, str], usual: int) -> Team:
    team = teams[int(spec["squad"]) - 1 if "squad" in spec else usual]
    tactics = {
        key.upper(): [call(value.upper(), ALWAYS)]
        for key, value in spec.items()
        if key not in ("squad", "pace", "guard")
    }
    card = replace(team.card, pace=int(spec["pace"])) if "pace" in spec else team.card
    five = [starter.id for starter in starting_five(team.cards, Plan())]
    plan = Plan(lineup=dict(enumerate(five)), tactics=tactics)
    if "guard" in spec:
        plan.guards = [(five[_SPEC["guard"].index(spec["guard"])], BEST)]
    return Team(team.code, card, team.cards, plan)


def lab_league(dice: Dice) -> tuple[list[Team], dict[int, SeasonLine]]:
    """Fictional teams with no orders, and the stat lines that their cards were cut from."""
    salt = name_salt(dice)
    lines = {
        str(n): fictional_squad(dice.stream("squad", n), 100 + n * SQUAD_SIZE, salt)
        for n in range(1, LAB_SQUADS + 1)
    }
    teams = [Team(code, one.team, one.cards, Plan()) for code, one in make_squads(lines).items()]
    return teams, {line.id: line for squad in lines.values() for line in squad}


def _lab_side(side: Side, lines: dict[int, SeasonLine]) -> dict[str, Any]:
    players = [
        {
            "id": man.card.id,
            "position": role(side, man),
            "minutes": round(man.seconds / 60, 2),
            "points": man.points,
            "line": {"games": line.games, "minutes": line.minutes, "points": line.pts},
        }
        for man in players_used(side)
        for line in [lines[man.card.id]]
    ]
    box = {column.lower(): count for column, count in totals(side).items()}
    return {"score": side.score, **box, "quarters": side.periods, "players": players}


def lab_games(teams: list[Team], matches: int, home: str, away: str, dice: Dice) -> Iterator[Court]:
    """Unless a squad is named, the teams take turns to meet each other."""
    hosts, guests = (
        [_as_specified(teams, spec, n) for n in range(LAB_SQUADS)]
        for spec in (read_side(home, _SPEC, _EXAMPLE), read_side(away, _SPEC, _EXAMPLE))
    )
    for number in range(matches):
        lap, host = divmod(number, LAB_SQUADS)
        guest = (host + 1 + lap % (LAB_SQUADS - 1)) % LAB_SQUADS
        yield match.play_match(hosts[host], guests[guest], dice.stream("game", number))


def lab_result(court: Court, lines: dict[int, SeasonLine]) -> dict[str, Any]:
    return {"home": _lab_side(court.home, lines), "away": _lab_side(court.away, lines)}


def simulate(matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
    for side in (home, away):  # Refuse a bad side before the cards are cut.
        read_side(side, _SPEC, _EXAMPLE)
    teams, lines = lab_league(dice)
    return (lab_result(court, lines) for court in lab_games(teams, matches, home, away, dice))
