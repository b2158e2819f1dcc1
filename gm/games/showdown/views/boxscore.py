"""A game as the public sees it: box scores, commentary, the score sheet and the story."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct

from gm.games._basketball.periods import QUARTERS, period_names
from gm.games._basketball.story import write_story
from gm.games.showdown.engine.match import BUZZER_POINTS, Match, Period, Shot, Turn
from gm.games.showdown.engine.side import Side
from gm.games.showdown.orders.plan import SIXTH
from gm.games.showdown.players.cards import ROWS, TURN_MINUTES
from gm.games.showdown.views.details import fives_table
from gm.league import (
    Box,
    Cell,
    Fixture,
    MatchView,
    Moment,
    SideView,
    StatLine,
    Stream,
    Table,
    The,
    listing,
    plural,
    surname,
    the,
)

LEGEND = {
    "MIN": "minutes (ten a turn)",
    "PTS": "points (without any rebound bonus)",
    "REB": "rebounds",
    "AST": "assists",
    "QS": "quarters started",
    "6TH": "turns as sixth man",
    "HOT": "natural 20s",
    "COLD": "natural 1s",
}
_BIG_TURN = 10


class MatchDetail(Struct):
    rebounds: Table
    fives: dict[str, Table]
    sheet: list[Table]
    """Every roll, a table for each period."""


def headings(periods: int) -> list[str]:
    """The periods' names: not Q1 and Q2, as a row starting so would read as an order."""
    return ["1st", "2nd", "3rd", "4th", *period_names(periods)[QUARTERS:]]


def totals(match: Match, side: Side) -> dict[int, Counter[str]]:
    """Each player's counts under the columns of LEGEND, in the order they took the floor."""
    counts: dict[int, Counter[str]] = {}
    for lineup in side.lineups:
        for card in lineup.five.values():
            counts.setdefault(card.id, Counter())["QS"] += 1
    for period in match.periods:
        for turn in period.turns:
            if turn.side is side:
                own = counts.setdefault(turn.player.card.id, Counter())
                own["MIN"] += TURN_MINUTES
                own["PTS"] += turn.points
                own["REB"] += turn.rebounds
                own["AST"] += turn.assists
                own["6TH"] += turn.player.place == SIXTH
                own["HOT"] += turn.step > 0
                own["COLD"] += turn.step < 0
        for shot in period.shots:
            if shot.side is side and shot.made:
                counts[shot.shooter.card.id]["PTS"] += BUZZER_POINTS
    return counts


def period_points(match: Match, side: Side) -> list[int]:
    column = 0 if side is match.home else 1
    running = [0, *(period.score[column] for period in match.periods)]
    return [running[n + 1] - running[n] for n in range(len(match.periods))]


def _side_view(match: Match, side: Side) -> SideView:
    options = match.options
    shown = {"6TH": options.has_sixth_man, "HOT": options.markers, "COLD": options.markers}
    legend = {column: meaning for column, meaning in LEGEND.items() if shown.get(column, True)}
    roles = {card.id: place for one in reversed(side.lineups) for place, card in one.five.items()}
    lines = []
    for number, counts in totals(match, side).items():
        card = side.team.cards[number]
        role = roles.get(number, card.positions[0])
        lines.append(StatLine(number, card.name, role, [counts[column] for column in legend]))
    periods = [str(points) for points in period_points(match, side)]
    box = Box("Players", list(legend), lines, legend)
    return SideView(side.club, side.score, str(side.score), periods, [box])


def _turn_text(turn: Turn) -> tuple[str, str]:
    """The kind of moment, and commentary if the turn deserves any."""
    name, guard = turn.player.card.name, surname(turn.guard.card.name)
    points = plural(turn.points, "point")
    if turn.step > 0:
        mood = "shakes off a cold spell" if turn.marker < 0 else "catches fire"
        mood = "gets hotter still" if turn.marker > 0 else mood
        return "hot", f"{name} {mood}: {points} against {guard}."
    if turn.step < 0:
        mood = "cools off" if turn.marker > 0 else "goes cold"
        return "cold", f"{name} {mood}, and {guard} holds him to {points}."
    if turn.points < _BIG_TURN:
        return "score", ""
    if turn.doubled:
        return "score", f"{name} splits the double team for {points}."
    if turn.open:
        return "score", f"Left open by the double team, {name} helps himself to {points}."
    if turn.player.place == SIXTH:
        return "score", f"{name} comes off the bench for {points}."
    return "score", f"{name} pours in {points} on {guard}."


def _shot_text(shot: Shot) -> str:
    name, guard = shot.shooter.card.name, shot.defender.card.name
    if shot.turnover:
        return f"With the scores level, {guard} strips {name} of the last possession."
    if shot.made:
        return f"{name} wins it at the buzzer over {guard}!"
    return f"{name} misses at the buzzer against {guard}, and the game goes on."


def _events(
    match: Match, period: Period, names: Mapping[str, str]
) -> Iterator[tuple[float, Side, int, str, str]]:
    """How far through the period, who, the points, the kind and the commentary."""
    for place, turn in enumerate(period.turns, 1):
        yield place / (len(period.turns) + 1), turn.side, turn.points, *_turn_text(turn)
    for side, points in zip((match.home, match.away), period.rebound_points, strict=True):
        if points:
            most, fewest = sorted(period.rebounds, reverse=True)
            text = f"{The(names[side.club])} win the boards {most}-{fewest}, and add {points}."
            yield 1.0, side, points, "rebounds", text
    for shot in period.shots:
        yield 1.0, shot.side, shot.points, "buzzer", _shot_text(shot)


def _moments(match: Match, names: Mapping[str, str]) -> list[Moment]:
    score = [0, 0]
    moments = []
    for period in match.periods:
        for part, side, points, kind, text in _events(match, period, names):
            score[0 if side is match.home else 1] += points
            if points or text:
                at = round((period.number - 1 + part) / QUARTERS, 4)
                moments.append(Moment(period.number, at, side.club, kind, text, *score))
    return moments


def _colour(match: Match, names: Mapping[str, str]) -> list[str]:
    """What only Showdown's story tells: hot hands, the boards and the buzzer."""
    told = []
    for step, was, words in ((1, 0, "got hot"), (-1, 0, "went cold")):
        turns = [t for p in match.periods for t in p.turns if (t.step, t.marker) == (step, was)]
        if players := list(dict.fromkeys(turn.player.card.name for turn in turns)):
            told.append(f"{listing(players)} {words}.")
    home, away = (sum(p.rebound_points[n] for p in match.periods) for n in (0, 1))
    if home != away:
        club = names[(match.home if home > away else match.away).club]
        told.append(f"The boards were worth {max(home, away)}-{min(home, away)} to {the(club)}.")
    told += [_shot_text(shot) for period in match.periods for shot in period.shots]
    return [" ".join(told)] if told else []


def _roll(natural: int, bonus: int) -> str:
    return f"{natural}{bonus:+}={min(max(natural + bonus, 1), ROWS)}" if bonus else str(natural)


def _sheet_row(turn: Turn, advanced: bool) -> list[Cell]:
    sixth = turn.player.place == SIXTH
    notes = {
        "sixth man": sixth,
        "tired": turn.player.halvings and not sixth,
        "hot": turn.marker > 0,
        "cold": turn.marker < 0,
        "assisted": turn.assisted,
        "doubled": turn.doubled,
        "open": turn.open,
    }
    rolls = list(map(_roll, turn.rolls, turn.bonuses))[: 3 if advanced else 1]
    return [
        *(turn.side.club, surname(turn.player.card.name), surname(turn.guard.card.name)),
        *(", ".join(rolls), turn.points, turn.assists, turn.rebounds),
        ", ".join(note for note, holds in notes.items() if holds),
    ]


def _detail(match: Match, names: Mapping[str, str]) -> MatchDetail:
    periods, options = headings(len(match.periods)), match.options
    sides = (match.home, match.away)
    boards: list[list[Cell]] = [
        [
            names[side.club],
            *(period.rebounds[n] for period in match.periods),
            sum(period.rebound_points[n] for period in match.periods),
        ]
        for n, side in enumerate(sides)
    ]
    columns = ["Club", "Player", "Guarded by", "Rolls", "PTS", "AST", "REB", "Notes"]
    return MatchDetail(
        Table("Rebounds", ["", *periods, "Bonus"], boards if options.rebound_bonus else []),
        {side.club: fives_table(names[side.club], side.lineups, options) for side in sides},
        [
            Table(name, columns, [_sheet_row(turn, options.advanced) for turn in period.turns])
            for name, period in zip(periods, match.periods, strict=True)
        ],
    )


def match_view(
    fixture: Fixture, match: Match, names: Mapping[str, str], luck: Stream, game: int = 0
) -> MatchView:
    view = MatchView(
        fixture=fixture,
        home=_side_view(match, match.home),
        away=_side_view(match, match.away),
        winner=fixture.home if match.home.score > match.away.score else fixture.away,
        period_names=headings(len(match.periods)),
        moments=_moments(match, names),
        game=game,
        detail=_detail(match, names),
    )
    view.story = write_story(view, names, luck) + _colour(match, names)
    return view
