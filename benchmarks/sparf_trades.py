"""SPARF's trade market: how much computer clubs trade, and whether any trick with trades pays.

    python -m benchmarks.sparf_trades [TRIAL...] [--seeds N] [--unchecked]

Leagues of eight play four seasons. In a trick's trial four clubs have managers, who in all else do
what the computer would, and who know every player's exact skills. No game master acts. Each seed
is played twice, with the roles exchanged, and the standard errors are between seeds.
`--unchecked` turns `fair_trades` off, to show what it prevents.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from statistics import fmean, stdev

from benchmarks.measure import Figures
from gm.games.sparf import GAME
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.orders.book import SparfOrderBook
from gm.league import Leg, Offer, Parcel, Views, number_lines, players_in, week
from gm.league.dice import season_key, secret_from_seed
from gm.league.game import LeagueSetup
from gm.league.rosters.fictional_names import with_generated
from gm.league.trades import bargaining, review
from gm.league.trades.lines import offer_line
from gm.league.week_steps import NextSeason

SEASONS = 4
CLUBS = with_generated([], 8)
CODES = [club.code for club in CLUBS]
Trick = Callable[[SparfOrderBook, str, str], None]
"""A week's trading by a club and its friend."""


def best_first(book: SparfOrderBook, club: str) -> list[int]:
    rules, held = book.trade_rules, players_in(book.state.held)
    free = [number for number in rules.roster(club) if number not in held]
    return sorted(free, key=lambda number: -rules.strength([number], None))


def agree(book: SparfOrderBook, offer: Offer) -> None:
    if book.submit(offer.club, number_lines([offer_line(offer)])).accepted:
        made = next(one for one in book.offers_by(offer.club) if one.to == offer.to)
        if book.control[offer.to] == "manager":
            book.submit(offer.to, number_lines([f"ACCEPT {made.number}"]))


def spare_cash(book: SparfOrderBook, club: str) -> int:
    return max(book.trade_rules.balance(club) // 1000 * 1000 - 25_000, 0)


def feed(book: SparfOrderBook, club: str, friend: str) -> None:
    """The friend gives his best player and his money for the club's worst."""
    give, get = best_first(book, friend)[0], best_first(book, club)[-1]
    agree(book, Offer(friend, club, (give,), (get,), spare_cash(book, friend)))


def feed_slyly(book: SparfOrderBook, club: str, friend: str) -> None:
    """The friend makes the largest gift that would not be held."""
    rules = book.trade_rules
    sums = {min(cash, spare_cash(book, friend)) for cash in (0, 30_000, 120_000)}
    choices = product(best_first(book, friend)[:12:2], best_first(book, club)[6::3], sorted(sums))
    gifts = [Offer(friend, club, (give,), (get,), cash) for give, get, cash in choices]
    for gift in sorted(gifts, key=lambda one: -rules.benefit(one.leg(club))):
        if rules.benefit(gift.leg(club)) <= 0:
            return
        if not (rules.obstacle(gift) or review.favoured(rules, gift)):
            agree(book, gift)
            return


def swap_weekly(book: SparfOrderBook, club: str, friend: str) -> None:
    """The two exchange their five weakest who may move."""
    sides = [
        tuple(n for n in best_first(book, one)[::-1] if not book.state.weeks_barred(n, other))[:5]
        for one, other in ((club, friend), (friend, club))
    ]
    agree(book, Offer(club, friend, *sides, 0))


def haggle(book: SparfOrderBook, club: str, friend: str) -> None:
    """Each finds a computer club's bottom line on many swaps, and takes the one best for him."""
    rules = book.trade_rules
    for own in (club, friend):
        luck = book.dice.stream("haggling", own)
        if not (computers := book.free_computers()):
            return
        other = luck.choice(computers)
        ours = [Parcel(), *(Parcel((n,)) for n in luck.shuffled(best_first(book, own))[:9])]
        theirs = [Parcel(), *(Parcel((n,)) for n in luck.shuffled(best_first(book, other))[:9])]
        legs = [Leg(other, own, out, back) for out, back in product(theirs, ours)][1:]
        priced = filter(None, (bargaining.at_its_price(rules, leg) for leg in legs))
        offers = [Offer(own, other, leg.back.players, leg.out.players, -leg.pays) for leg in priced]
        offers = [offer for offer in offers if rules.can_pay(offer.leg(own))]
        best = max(offers, key=lambda offer: rules.benefit(offer.leg(own)), default=None)
        if best and rules.benefit(best.leg(own)) > 0:
            agree(book, best)


def shop_around(book: SparfOrderBook, club: str, friend: str) -> None:
    """Each lists his most tired players, and takes every offer that is to his good."""
    for own in (club, friend):
        tired = sorted(book.state.teams[own].players, key=lambda player: -player.fatigue)[:3]
        book.submit(own, number_lines(["CANCEL LIST", *(f"LIST {one.id}" for one in tired)]))
        for offer in book.offers_to(own):
            if book.trade_rules.benefit(offer.leg(own)) > 0:
                book.submit(own, number_lines([f"ACCEPT {offer.number}"]))


def weeks(
    seed: int, pairs: Sequence[tuple[str, str]], trick: Trick | None, fair: bool
) -> Iterator[Views]:
    secret = secret_from_seed(seed)
    managed = [club for pair in pairs for club in pair]
    inputs = week.Inputs(dict.fromkeys(managed, "manager"))
    options = SparfOptions(pins=True, trade_market=True, fair_trades=fair)
    played = week.setup(GAME, LeagueSetup(options, CLUBS), season_key(secret, 1))
    snapshot, views = played.snapshot, played.views
    while views.public.coming.season <= SEASONS:
        book = week.open_book(
            GAME, snapshot, inputs, season_key(secret, views.public.coming.season)
        )
        if trick and not book.trade_rules.closed:
            for pair in pairs:
                trick(book, *pair)
        for club in managed:
            skipped = ("ACCEPT", "REJECT", "CUT") if book.agreed(club) else ("ACCEPT", "REJECT")
            lines = [x for x in GAME.advise(book, club, book.dice) if not x.startswith(skipped)]
            book.give(club, ["LINEUP AUTO", "TRAIN AUTO", *lines])
        views = GAME.week_type(book).play(NextSeason())
        snapshot = week.save(GAME, book.state)
        yield views


def completed(views: Views) -> int:
    return sum(item.section == "Trades" and "Agreed" not in item.text for item in views.public.news)


def trial(name: str, seed: int, fair: bool) -> tuple[float, float]:
    """The per cent of matches that the trick wins, with a draw as half, and its trades a season."""
    trick, feeding = TRICKS[name][0], name.startswith("feed")
    wins, trades = [], 0
    for again in (False, True):
        four = CODES[:4] if feeding or not again else CODES[4:]
        four = four[::-1] if again else four
        pairs = [(four[0], four[1]), (four[2], four[3])]
        camp = {four[0], four[2]} if feeding else set(four)
        for views in weeks(seed, pairs, trick, fair):
            trades += completed(views)
            for match in views.public.matches:
                sides = {match.fixture.home, match.fixture.away}
                # A fed club meets its own feeder, as it would in life, but not the other's.
                if sides in ({four[0], four[3]}, {four[2], four[1]}) and feeding:
                    continue
                for club in sides & camp if feeding or not sides <= camp else ():
                    wins.append(0.5 if match.winner is None else float(match.winner == club))
    return 100 * fmean(wins), trades / (2 * SEASONS)


TRICKS: dict[str, tuple[Trick, float]] = {
    "feeding": (feed, 54),
    "feeding slyly": (feed_slyly, 54),
    "weekly swapping": (swap_weekly, 50),
    "haggling": (haggle, 60),
    "shopping around": (shop_around, 60),
}
"""For each, the most that it may win. Good dealing may pay, as far as any other trick may."""


def add(figures: Figures, name: str, values: Sequence[float], **bounds: float) -> None:
    error = stdev(values) / len(values) ** 0.5
    figures.add(f"{name} (standard error {error:.1f})", fmean(values), **bounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", default=["market", *TRICKS])
    parser.add_argument("--seeds", type=int, default=6)
    parser.add_argument("--unchecked", action="store_true")
    asked = parser.parse_args()
    figures, seeds, fair = Figures(), range(1, asked.seeds + 1), not asked.unchecked
    for name in asked.trials:
        if name == "market":
            counts = [sum(map(completed, weeks(seed, [], None, fair))) / SEASONS for seed in seeds]
            add(figures, "computer trades a season", counts, low=2, high=20)
            continue
        shares, trades = zip(*(trial(name, seed, fair) for seed in seeds), strict=True)
        add(figures, f"% won by {name}", shares, high=TRICKS[name][1])
        add(figures, "  trades a season, by all clubs", trades)
    figures.finish()


if __name__ == "__main__":
    main()
