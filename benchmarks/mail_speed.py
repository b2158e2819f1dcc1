"""How fast a report is composed and a reply to it is read: python -m benchmarks.mail_speed"""

from msgspec.structs import astuple

from benchmarks.measure import Figures, cpu_seconds, yardstick
from gm.mail.message.compose import compose
from gm.mail.message.parse import parse
from gm.mail.reply.reader import original_from, read_reply
from gm.reports.emails import MailRenderer
from tests.mail.clients import reply
from tests.mail.samples import SENT_AT
from tests.reports.played import Played


def milliseconds(work):
    """The best of five runs of twenty."""
    return min(cpu_seconds(lambda: [work() for _ in range(20)]) for _ in range(5)) * 50


def main():
    league = Played("sparf", 18)
    club = league.codes[0]
    for _ in range(6):
        league.play()
    paper = MailRenderer().week(league.week_context())
    letter = paper.weekly(league.views.clubs[club], league.club_orders(club))

    def composed():
        return compose(
            sender="league@example.org",
            sender_name="Southern League",
            recipient="pat@example.org",
            subject=letter.subject,
            message_id="<1@example.org>",
            date=SENT_AT,
            text=letter.text,
            html=letter.html,
            attachments=[astuple(file) for file in letter.attachments],
        )

    def is_order(text):
        return league.game.keywords.split(text) is not None

    def read(raw):
        return read_reply(parse(raw), [original_from(report, ours=True)], is_order)

    report = composed()
    figures = Figures()
    figures.add("Yardstick, ms", yardstick() * 1000)
    figures.add("An 18-club SPARF report, KB", len(report) / 1000)
    figures.add("Composing it, ms", milliseconds(composed), high=3)
    for client, target in (("gmail", 15), ("outlook-desktop", 25), ("mutt", 15)):
        raw = reply(report, client, "above", ["FF Bell"])
        assert [line.text for line in read(raw).lines if is_order(line.text)] == ["FF Bell"]
        figures.add(
            f"Reading a reply from {client}, ms", milliseconds(lambda r=raw: read(r)), high=target
        )
    figures.finish()


if __name__ == "__main__":
    main()
