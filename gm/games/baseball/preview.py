"""A preview: the coming match, played many times against what has been published of a rival."""

from collections import Counter, defaultdict

from gm.games.baseball.engine.diamond import Side
from gm.games.baseball.engine.match import play_match
from gm.games.baseball.orders.book import BaseballOrderBook
from gm.games.baseball.orders.parse import plan_of
from gm.games.baseball.orders.plan import GAMES
from gm.games.baseball.players.cards import three_places
from gm.games.baseball.stats import average
from gm.league import PREVIEW_MATCHES, Cell, Dice, Fixture, Preview, Table, The, preview_of


def _batting_table(sides: list[Side]) -> Table:
    sums: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for man in (man for side in sides for man in side.men):
        sums[man.card.id, man.card.name].update(man.counts)
    columns = ("R", "RBI", "HR", "SB", "CS")
    rows: list[list[Cell]] = [
        [name, three_places(average(c)), *(f"{GAMES * c[key] / len(sides):.2f}" for key in columns)]
        for (_, name), c in sums.items()
    ]
    return Table("Your batters, in an average series", ["Player", "AVG", *columns], rows)


def preview(book: BaseballOrderBook, club: str, fixture: Fixture, dice: Dice) -> Preview:
    """The opponents start their last nine and their best five, with the computer's policies."""
    state = book.state
    names = state.club_names()
    rival = fixture.opponent(club)
    guess = plan_of(book.advice(rival))
    guess.lineup = state.clubs[rival].public_plan().lineup
    plans, luck = {club: book.plan(club), rival: guess}, dice.stream("preview", club)
    sides, margins = [], []
    for _ in range(PREVIEW_MATCHES // GAMES):
        home, away = (state.clubs[c].team(c, plans[c]) for c in (fixture.home, fixture.away))
        for number in range(1, GAMES + 1):
            game = play_match(home, away, state.norm, luck, number)
            sides.append(game.home if fixture.home == club else game.away)
            margins.append(game.lead_of(sides[-1]))
    series = [margins[n : n + GAMES] for n in range(0, len(margins), GAMES)]
    taken = sum(sorted(three)[1] > 0 for three in series)
    notes = [
        f"Each trial is one game. Taken as {len(series)} series of three, you won {taken}.",
        f"{The(names[rival])} were given their last lineup, their best five starters and the "
        "computer's policies. Their real orders are secret.",
    ]
    return preview_of(fixture, margins, [_batting_table(sides)], notes)
