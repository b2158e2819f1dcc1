"""A preview: the coming match, played many times against what has been published of a rival."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import structs

from gm.games.sparf.engine.match import play_match
from gm.games.sparf.engine.positions import BY_IMPORTANCE, FACES, POSITIONS, rating
from gm.games.sparf.engine.record import MatchResult, Side
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.players.player import Player, bracket, bracket_range, estimate
from gm.games.sparf.players.squads import AVERAGE_SKILL
from gm.games.sparf.players.training import train
from gm.games.sparf.season.week import side_of
from gm.games.sparf.views import rivals
from gm.games.sparf.views.details import MatchUp, Scouted
from gm.league import (
    PREVIEW_MATCHES,
    Cell,
    Dice,
    Fixture,
    Preview,
    Stream,
    Table,
    opening,
    preview_of,
    the,
)

WORST_MATCH_UPS = 3
RESERVES = 4
RESERVE_SHARE = 0.85
"""A rival's reserves are never published, so they are taken to be a little below its side."""


def preview_match(
    fixture: Fixture,
    side: Side,
    opponent_name: str,
    scouted: Mapping[str, Scouted],
    dice: Dice,
    matches: int = PREVIEW_MATCHES,
) -> Preview:
    """`scouted` is the opponent's last lineup, by position; it is empty if they have not played.

    Each trial draws their skills afresh within the brackets, so that the odds allow for what a
    bracket hides. The trials draw on streams of their own, which no real match uses.
    """
    at_home = side.club == fixture.home
    stand_ins = {} if scouted else _equals(side)
    margins: list[int] = []
    hurt: dict[int, float] = defaultdict(float)
    fired = [0] * len(side.plan)
    for trial in range(matches):
        luck = dice.stream("preview", fixture.key, trial)
        lineup = stand_ins or {
            position: _guess(scouted[position], luck)
            for position in POSITIONS
            if position in scouted
        }
        rival = Side(fixture.opponent(side.club), opponent_name, lineup, _reserves(lineup))
        result = _trial(fixture, (side, rival) if at_home else (rival, side), luck)
        own, theirs = result.sides if at_home else result.sides[::-1]
        margins.append(own.score - theirs.score)
        for line in own.players:
            hurt[line.id] += line.exposure
        fired = [count + bool(item.fired) for count, item in zip(fired, own.plan, strict=True)]

    tables = [_match_ups(side, scouted), _risks(side, hurt, matches), _plan(side, fired, matches)]
    notes = [_basis(the(opponent_name), bool(scouted))]
    return preview_of(fixture, margins, [table for table in tables if table.rows], notes)


def _trial(fixture: Fixture, sides: tuple[Side, Side], luck: Stream) -> MatchResult:
    return play_match(*sides, luck, neutral=fixture.neutral, extra_time=bool(fixture.final))


def _guess(known: Scouted, luck: Stream) -> Player:
    mark, scramble, defense, kick = (luck.between(*bracket_range(name)) for name in known.brackets)
    return Player(known.id, known.name, known.age, 0, mark, scramble, defense, kick)


def _replacement(absent: Scouted, number: int) -> Scouted:
    """Whoever comes in for a man who is injured or has left: unseen, and a little below him."""
    mark, scramble, defense, kick = (
        bracket(round(RESERVE_SHARE * estimate(name))) for name in absent.brackets
    )
    return Scouted(absent.position, number, "a replacement", 0, mark, scramble, defense, kick)


def _that_matter(match_ups: Sequence[MatchUp]) -> Table:
    """Orders are quoted, so that a reply which quotes the preview gives none."""
    rows: list[list[Cell]] = []
    for one in match_ups:
        tag = f'"{one.order}" gains about {one.gain}' if one.order else "not advised"
        rows.append([one.theirs.name, one.theirs.position, one.name, "on" if one.tagged else tag])
    return Table("Match-ups that matter", ["Theirs", "Position", "Yours", "Tag"], rows)


def _all_rounder(number: int, skill: int) -> Player:
    return Player(number, "", 0, 0, skill, skill, skill, skill)


def _equals(side: Side) -> dict[str, Player]:
    """Rested doubles of the club's own players, well placed, for a rival that nobody has seen."""
    own = [*(side.lineup[key] for key in POSITIONS if key in side.lineup), *side.reserves]
    own += [_all_rounder(0, AVERAGE_SKILL)] * (len(POSITIONS) - len(own))
    spare = [structs.replace(player, id=-1 - n, fatigue=0) for n, player in enumerate(own)]
    lineup = {}
    for position in BY_IMPORTANCE:
        ratings = [rating(player, position) for player in spare]
        lineup[position] = spare.pop(ratings.index(max(ratings)))
    return lineup


def _reserves(lineup: Mapping[str, Player]) -> list[Player]:
    if len(lineup) < len(POSITIONS):
        return []
    skill = round(RESERVE_SHARE * sum(p.total for p in lineup.values()) / (4 * len(lineup)))
    return [_all_rounder(-100 - n, skill) for n in range(RESERVES)]


def _match_ups(side: Side, scouted: Mapping[str, Scouted]) -> Table:
    """Each player is rated for his own job, and his opponent, at mid-bracket, for his."""
    duels = []
    for position in POSITIONS:
        known, player = scouted.get(FACES[position]), side.lineup.get(position)
        if known:
            ours = round(rating(player, position)) if player else 0
            theirs = round(rating(known.estimated(), FACES[position]))
            row: list[Cell] = [player.name if player else "nobody", position, ours]
            duels.append((ours - theirs, [*row, known.name, theirs]))
    duels.sort(key=lambda duel: duel[0])
    return Table(
        "Worst match-ups",
        ["Yours", "Position", "Rating", "Theirs", "Estimate"],
        [row for _, row in duels[:WORST_MATCH_UPS]],
    )


def _risks(side: Side, hurt: Mapping[int, float], matches: int) -> Table:
    """From the risks that each ran. A count of stretchers would be too few to rank them by."""
    players = [(key, side.lineup[key]) for key in POSITIONS if key in side.lineup]
    players += [("Reserve", player) for player in side.reserves]
    players.sort(key=lambda pair: -hurt[pair[1].id])
    return Table(
        "Injury risk",
        ["Player", "Position", "Age", "Fatigue", "Risk"],
        [[p.name, key, p.age, p.fatigue, _share(hurt[p.id], matches)] for key, p in players],
    )


def _plan(side: Side, fired: list[int], matches: int) -> Table:
    """Lines are quoted, so that a reply which quotes the preview gives no orders."""
    rows: list[list[Cell]] = [
        [f'"{line.text}"', _share(count, matches) if count else "never"]
        for line, count in zip(side.plan, fired, strict=True)
    ]
    return Table("Match plan", ["Line", "Fired"], rows)


def _share(count: float, matches: int) -> str:
    return f"{min(count / matches, 1):.0%}" if 100 * count >= matches else "under 1%"


def _basis(opponent: str, seen: bool) -> str:
    if seen:
        return opening(
            f"{opponent} are taken to field their last lineup, rested and with no plan or tags, "
            "each skill somewhere in its published bracket."
        )
    return (
        f"No lineup of {opponent} has been published yet, so they are taken to be a rested, "
        "well-placed side with players as good as yours."
    )


def preview(book: SparfOrderBook, club: str, fixture: Fixture, dice: Dice) -> Preview:
    """The club's side as its training will leave it, against the opponent's last lineup."""
    state = book.state.copy()
    side, _ = side_of(state, club, book.instructions(club).routine)
    match_ups = rivals.match_ups(state, club, side.lineup, side.tags)
    train(state.teams[club].players, book.sessions(club))
    opponent = fixture.opponent(club)
    published = rivals.last_lineup(state, opponent)
    expected = rivals.expected_side(state, opponent)
    for place, position in enumerate([at for at in published if at not in expected]):
        published[position] = _replacement(published[position], -200 - place)
    result = preview_match(fixture, side, state.name(opponent), published, dice)
    players = book.reader(club).own
    named: dict[Cell, Cell] = {f'"{line.text}"': f'"{line.form(players)}"' for line in side.plan}
    for table in result.tables:
        table.rows = [[named.get(cell, cell) for cell in row] for row in table.rows]
    if match_ups:
        result.tables.insert(0, _that_matter(match_ups))
    return result
