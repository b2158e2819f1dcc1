"""A preview: the coming match, played many times against what has been published of a rival."""

from collections import Counter, defaultdict

from gm.games._basketball.periods import QUARTERS
from gm.games.showdown import ai
from gm.games.showdown.engine.match import play_match
from gm.games.showdown.engine.side import Team
from gm.games.showdown.orders.book import ShowdownOrderBook
from gm.games.showdown.orders.plan import PERIODS, Five, Plan
from gm.games.showdown.state import ShowdownState
from gm.games.showdown.views.boxscore import totals
from gm.league import PREVIEW_MATCHES, Cell, Dice, Fixture, Preview, Table, The, preview_of


def scouted(state: ShowdownState, club: str, against: str) -> Team:
    """An opponent from the public record: the fives of its last game, and a computer's tactics."""
    cards = state.available(club)
    plan = ai.game_plan(cards, state.roster(against), state.options)
    plan += map(Five, PERIODS[:QUARTERS], state.clubs[club].shown)
    return Team(club, cards, Plan(plan), state.options)


def preview(book: ShowdownOrderBook, club: str, fixture: Fixture, dice: Dice) -> Preview:
    state = book.state
    opponent = fixture.opponent(club)
    own = Team(club, state.available(club), book.plan(club), state.options)
    other = scouted(state, opponent, club)
    luck = dice.stream("preview", club)
    margins = []
    sums: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for _ in range(PREVIEW_MATCHES):
        match = play_match(own, other, luck)
        margins.append(match.home.score - match.away.score)
        for number, counts in totals(match, match.home).items():
            sums[number].update(counts)
    stats = ("MIN", "PTS", "REB", "AST")
    rows: list[list[Cell]] = [
        [own.cards[number].name, *(f"{counts[stat] / PREVIEW_MATCHES:.1f}" for stat in stats)]
        for number, counts in sorted(sums.items(), key=lambda pair: -pair[1]["PTS"])
    ]
    fives = "the fives of their last game" if state.clubs[opponent].shown else "their best fives"
    notes = [
        f"{The(state.club_names()[opponent])} were given {fives} and a computer's tactics. "
        "Their real orders are secret."
    ]
    if fixture.final and state.options.series_wins > 1:
        notes.append("These are the chances in one game, not in the whole series.")
    return preview_of(
        fixture, margins, [Table("Your average game", ["Player", *stats], rows)], notes
    )
