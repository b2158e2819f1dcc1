"""How a SPARF manager fares if he only sends what his weekly letter suggests.

    python -m benchmarks.suggested_orders [SEEDS]

One club of twelve, in the shipped preset, is managed for three seasons against the computer. The
same seeds are played by a manager who sends the first answer to each of the letter's decisions, by
one who sends nothing, and by the computer's own orders. A draw is no win. Each standard error is
taken over the seeds, since one league's matches are not independent.
"""

import sys
from collections import Counter
from collections.abc import Callable
from statistics import mean, stdev

from benchmarks.measure import Figures
from gm.games.sparf import GAME
from gm.games.sparf.orders.book import SparfOrderBook
from gm.league import week
from gm.league.decisions import most_important
from gm.league.dice import season_key, secret_from_seed
from gm.league.orders.lines import number_lines
from gm.league.week_steps import NextSeason
from gm.service.config.league_file import read_plan

SEEDS, SEASONS, CLUBS = 12, 3, 12
Manager = Callable[[SparfOrderBook, str], list[str]]


def suggested(book: SparfOrderBook, club: str) -> list[str]:
    return [line for one in most_important(GAME.decisions(book, club)) for line in one.lines]


MANAGERS: dict[str, tuple[Manager, float | None]] = {
    "the letter's suggestions": (suggested, 42),
    "nothing": (lambda book, club: [], None),
    "the computer's orders": (lambda book, club: GAME.advise(book, club, book.dice), None),
}
"""What each sends, and the share of matches that he must win."""


def career(manager: Manager, seed: int) -> Counter[str]:
    """One manager's matches, wins, bids and winning bids in one league."""
    secret, setup = secret_from_seed(seed), read_plan("sparf", CLUBS).setup
    played = week.setup(GAME, setup, season_key(secret, 1))
    snapshot, public = played.snapshot, played.views.public
    club = public.coming.clubs[seed % CLUBS].code
    inputs, tally = week.Inputs({club: "manager"}), Counter[str]()
    while public.coming.season <= SEASONS:
        book = week.open_book(GAME, snapshot, inputs, season_key(secret, public.coming.season))
        if problems := book.submit(club, number_lines(manager(book, club))).problems:
            sys.exit(f"An order was refused: {problems[0]}")
        views = GAME.week_type(book).play(NextSeason())
        snapshot, public = week.save(GAME, book.state), views.public
        for match in public.matches:
            if club in (match.home.club, match.away.club):
                tally.update(matches=1, wins=int(match.winner == club))
        for fate in views.clubs[club].fates:
            if fate.order.startswith("BID"):
                tally.update(bids=1, bought=int(fate.done))
    return tally


def main() -> None:
    figures, seeds = Figures(), range(1, 1 + int(sys.argv[1] if sys.argv[1:] else SEEDS))
    for name, (manager, least) in MANAGERS.items():
        careers = [career(manager, seed) for seed in seeds]
        shares = [100 * one["wins"] / one["matches"] for one in careers]
        total = sum(careers, Counter[str]())
        figures.add(
            f"% won by sending {name} ({total['matches']} matches)", mean(shares), low=least
        )
        figures.add("  its standard error", stdev(shares) / len(shares) ** 0.5)
        if total["bids"]:
            figures.add(
                f"  % of its {total['bids']} bids that won", 100 * total["bought"] / total["bids"]
            )
    figures.finish()


if __name__ == "__main__":
    main()
