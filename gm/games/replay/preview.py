"""A preview: the coming match, played many times against what has been published of a rival."""

from collections import Counter

from gm.games.replay.engine import match
from gm.games.replay.orders.book import ReplayOrderBook
from gm.games.replay.season import home_court
from gm.league import PREVIEW_MATCHES, Cell, Dice, Fixture, Preview, Table, The, preview_of


def preview(book: ReplayOrderBook, club: str, fixture: Fixture, dice: Dice) -> Preview:
    """The opponents start the five of their last game, and use the computer's tactics."""
    state = book.state
    rival = fixture.opponent(club)
    teams = {
        club: state.clubs[club].team(club, book.plan(club)),
        rival: state.clubs[rival].team(rival, state.clubs[rival].public_plan()),
    }
    luck, boost = dice.stream("preview", club), home_court(state, fixture)
    margins = []
    sums: dict[int, Counter[str]] = {card.id: Counter() for card in teams[club].cards}
    for _ in range(PREVIEW_MATCHES):
        court = match.play_match(teams[fixture.home], teams[fixture.away], luck, boost, state.rules)
        side = court.home if fixture.home == club else court.away
        margins.append(side.score - side.rival.score)
        for number, man in side.men.items():
            boards = man.offensive_boards + man.defensive_boards
            sums[number].update(MIN=man.seconds, PTS=man.points, REB=boards, AST=man.assists)
    rows: list[list[Cell]] = [
        [
            state.clubs[club].names[number],
            round(counts["MIN"] / 60 / PREVIEW_MATCHES),
            *(f"{counts[stat] / PREVIEW_MATCHES:.1f}" for stat in ("PTS", "REB", "AST")),
        ]
        for number, counts in sorted(sums.items(), key=lambda pair: -pair[1]["MIN"])
        if counts["MIN"]
    ]
    table = Table("Your players, on average", ["Player", "MIN", "PTS", "REB", "AST"], rows)
    notes = [
        f"{The(state.club_names()[rival])} were given their last five, less any injured, and the "
        "computer's tactics. Their real orders are secret."
    ]
    if fixture.final and state.options.series_wins > 1:
        notes.append("These figures are for one game of the series.")
    return preview_of(fixture, margins, [table], notes)
