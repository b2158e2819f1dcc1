"""How fast a week's mail is written, and how large it grows."""

import quopri

from benchmarks.measure import Figures, cpu_seconds, yardstick
from gm.reports.emails import MailRenderer
from tests.reports import samples
from tests.reports.played import Played


def _week_of_mail(mail: MailRenderer, league: Played) -> float:
    desks = {club: league.club_orders(club) for club in league.codes}

    def write() -> None:
        week = mail.week(league.week_context())
        for club, book in desks.items():
            week.weekly(league.views.clubs[club], book)

    return min(cpu_seconds(write) for _ in range(3))


def _receipt(mail: MailRenderer, league: Played) -> float:
    club = league.codes[0]
    told = samples.receipt(changes=league.send(club, league.advice(club)).changes)
    book = league.club_orders(club)
    return min(cpu_seconds(lambda: mail.receipt(league.info, book, told)) for _ in range(20))


def _largest(mail: MailRenderer) -> tuple[int, int, int]:
    """Over a season of the largest league: bytes of HTML, the same as mailed, and letters cut."""
    league = Played(clubs=24, squad_size=45, rounds=10)
    letters = []
    while not league.views.public.standings.season_over:
        league.play()
        week = mail.week(league.week_context())
        letters += [week.weekly(league.views.clubs[c], league.club_orders(c)) for c in league.codes]
    html = max((letter.html.encode() for letter in letters), key=len)
    cut = sum(letter.attachments[0].filename == "report.txt" for letter in letters)
    return len(html), len(quopri.encodestring(html)), cut


def main() -> None:
    figures, mail, league = Figures(), MailRenderer(), Played(clubs=18)
    for _ in range(6):
        league.play()
    figures.add("Yardstick, s", yardstick())
    figures.add("18 weekly letters, s", _week_of_mail(mail, league), high=0.6)
    figures.add("A receipt for a full set of orders, ms", 1000 * _receipt(mail, league), high=5)
    html, mailed, cut = _largest(mail)
    figures.add("Largest HTML, 24 clubs of 45, KB", html / 1000, high=100)
    figures.add("The same as quoted-printable, KB", mailed / 1000, high=100)
    figures.add("Letters whose HTML was cut short", cut, high=0)
    figures.finish()


if __name__ == "__main__":
    main()
