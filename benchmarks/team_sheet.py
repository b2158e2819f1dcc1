"""How long a team sheet's link is, and what making it adds to the cost of a short letter."""

from time import process_time

from gm.reports.emails import MailRenderer
from gm.service.outbound.sheet_link import sheet_link
from tests.reports.played import Played

SITE = "https://league.example.org/south/"
WEEKS = 6


def main() -> None:
    for clubs in (8, 12, 18):
        league = Played(clubs=clubs, preseason_weeks=0, pins=True, tags=2)
        for _ in range(WEEKS):
            league.play()
        renderer = MailRenderer().week(league.week_context())
        renderer.short(league.views.clubs[league.codes[0]], None, league.suggested(league.codes[0]))
        lengths, linking, writing = [], 0.0, 0.0
        for club in league.codes:
            start = process_time()
            orders = league.club_orders(club)
            renderer.short(league.views.clubs[club], orders, league.suggested(club))
            written = process_time()
            view = league.game.sheet(league.book, club)
            lengths.append(len(sheet_link(SITE, league.info, orders, view)))
            writing, linking = writing + written - start, linking + process_time() - written
        print(
            f"{clubs} clubs: {min(lengths)} to {max(lengths)} characters; "
            f"{linking / writing:.0%} of a letter's CPU time"
        )


if __name__ == "__main__":
    main()
