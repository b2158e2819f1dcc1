"""A league of any game with trades, driven as the service drives it."""

from gm.games import game_named
from gm.league import Offer
from tests.games.sparf.league import Trial

OPTIONS = {
    "sparf": {"trade_market": True, "fair_trades": True},
    "showdown": {"trades": True, "draft": "off", "cap": 20000},
    "replay": {"trades": True},
    "baseball": {"trades": True},
}


class Trading(Trial):
    """Its clubs are WOM and KOA, which managers run, and any more, which the computer runs."""

    def __init__(self, name, clubs=2, seed=1, **options):
        self.game = game_named(name)
        super().__init__(clubs, seed, **{"preseason_weeks": 8} | OPTIONS[name] | options)
        self.control = {"WOM": "manager", "KOA": "manager"}

    def ranked(self, club):
        """Its players, the one whom it would miss most first."""
        rules = self.book().trade_rules
        roster = list(rules.roster(club))
        return sorted(roster, key=lambda n: rules.strength([m for m in roster if m != n], None))

    def even_swap(self, club="WOM", other="KOA"):
        """Two players of the side who can change places, with the least to choose between them."""
        rules = self.book().trade_rules
        offers = [
            Offer(club, other, (one,), (two,), 0)
            for one in self.ranked(club)[:5]
            for two in self.ranked(other)[:5]
        ]
        possible = [offer for offer in offers if not rules.obstacle(offer)]
        best = min(possible, key=lambda offer: sum(abs(rules.benefit(leg)) for leg in offer.legs))
        return best.give[0], best.get[0]
