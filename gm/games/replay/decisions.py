"""What a coach's letter puts to him: his starting five, and a match-up for the coming game."""

from collections.abc import Iterator

from gm.games.replay import ai
from gm.games.replay.engine.side import starting_five
from gm.games.replay.orders.book import ReplayOrderBook
from gm.games.replay.orders.plan import Plan
from gm.league import Decision, Importance, listing, surname


def decisions(book: ReplayOrderBook, club: str) -> Iterator[Decision]:
    state, franchise = book.state, book.state.clubs[club]
    fixture = state.competition.fixture_of(club)
    if fixture is None:
        return
    advised = book.read_plan(club, ai.advice(state, club))
    written = {order.slot: book.format_order(club, order) for order in advised}
    starting = {starter.id for starter in book.outlook(club).starters}
    best = starting_five(franchise.fit(), Plan())
    if benched := [surname(card.name) for card in best if card.id not in starting]:
        yield Decision(
            f"Start {listing(benched)}",
            "Your best fit five is not the one that your orders would put on the floor.",
            [written["LINEUP"]],
            Importance.PRESSING,
        )
        return
    theirs = state.clubs[fixture.opponent(club)].names
    if any(isinstance(target, str) or target in theirs for _, target in book.plan(club).guards):
        return
    for order in advised:
        if order.slot == "GUARD":
            stopper, scorer = order.value
            name = surname(franchise.names[stopper])
            yield Decision(
                f"Put {name} on {theirs[scorer]}",
                f"He sees most of their ball, and {name} stops more shots than the man who would "
                "otherwise guard him.",
                [written["GUARD"]],
                Importance.USEFUL,
            )
