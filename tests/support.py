"""A home on a clock that tests can wind on, with its two Maildirs in place of mail servers."""

import mailbox
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from sqlalchemy import select

from gm.daemon import Daemon
from gm.service.admin import show
from gm.service.admin.create_league import create_league
from gm.service.config.league_file import read_plan
from gm.service.home import DATABASE_FILE, create_home
from gm.service.jobs import run_once
from gm.service.orders import by_hand
from gm.service.outbound import delivery
from gm.store.tables import Outgoing

LEAGUE, ADMIN = "league@example.org", "gm@example.org"
PAT, SAM = "pat@example.org", "sam@example.org"
MONDAY = datetime(2027, 3, 1, 9, tzinfo=UTC)


class Mail:
    """A message that the league sent."""

    def __init__(self, raw):
        self.raw = raw
        self.message = message_from_bytes(raw, policy=policy.default)
        self.to, self.subject = str(self.message["To"]), str(self.message["Subject"])
        self.text = self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")
        self.words = " ".join(self.text.split())

    def __contains__(self, phrase):
        """Whether the text says this, however it was wrapped."""
        return phrase in self.words

    def __repr__(self):
        return f"<{self.subject} to {self.to}: {self.text[:1500]}>"

    @property
    def token(self):
        return self.text.split("\nORDERS ")[1].split()[0]

    @property
    def form(self):
        return self.text.split("\nORDERS ")[1].split("\nEND")[0].splitlines()[1:]

    @property
    def code(self):
        return self.words.split("CONFIRM ")[1].split('"')[0]


def message(sender, text, answering=None, subject="Orders", **headers):
    """The bytes of a plain message. As an answer, it quotes the other below the text."""
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Message-ID"] = sender, LEAGUE, make_msgid(domain="example.org")
    mail["Subject"] = f"Re: {answering.subject}" if answering else subject
    if answering:
        mail["In-Reply-To"] = answering.message["Message-ID"]
        mail["References"] = (
            f"{answering.message['References'] or ''} {mail['In-Reply-To']}".strip()
        )
        quoted = "\n".join(f"> {line}" for line in answering.text.splitlines())
        text = f"{text}\n\nOn Monday, the league wrote:\n{quoted}"
    for name, value in headers.items():
        mail[name.replace("_", "-")] = value
    mail.set_content(text)
    return bytes(mail)


@cache
def _empty_database():
    """Migrating takes longer than most tests, so it is done once."""
    with TemporaryDirectory() as folder:
        create_home(Path(folder), f'address = "{LEAGUE}"').close()
        return (Path(folder) / DATABASE_FILE).read_bytes()


class Office:
    """One home. Its methods act on the league "south" unless told otherwise."""

    def __init__(self, folder, config=""):
        self.now, self.clock_error = MONDAY, 0
        self.folder = folder
        settings = f'address = "{LEAGUE}"\nadmin = "{ADMIN}"\n{config}'
        if "database" not in config:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / DATABASE_FILE).write_bytes(_empty_database())
        self.home = create_home(folder, settings, lambda: self.now)
        self.daemon = Daemon(self.home, steady=lambda: self.now.timestamp() - self.clock_error)
        self._seen = set()

    def found(self, slug="south", preset="sparf", clubs=4, managers=None, options=None, **settings):
        """By default Pat manages WOM and Sam KOA. Gives the welcomes, by address."""
        plan = read_plan(preset, clubs)
        plan.managers = {"WOM": [PAT], "KOA": [SAM]} if managers is None else managers
        plan.settings = msgspec.structs.replace(plan.settings, **{"timezone": "UTC"} | settings)
        plan.setup.options = msgspec.structs.replace(plan.setup.options, **(options or {}))
        create_league(self.home, slug, plan, seed=1)
        return {mail.to: mail for mail in self.sent()}

    def wait(self, **span):
        self.now += timedelta(**span)

    def step_clock(self, **span):
        """Set the clock, while no time passes."""
        self.wait(**span)
        self.clock_error += timedelta(**span).total_seconds()

    def arrive(self, raw):
        """Put a message in the mailbox, a second from now, without polling."""
        self.wait(seconds=1)
        delivered = mailbox.MaildirMessage(raw)
        delivered.set_date(self.now.timestamp())
        mailbox.Maildir(self.folder / "mail" / "in").add(delivered)

    def receive(self, raw):
        """Deliver a message and poll. Gives what the league sent."""
        self.arrive(raw)
        run_once.poll(self.home)
        return self.sent()

    def write(self, sender, text, **more):
        return self.receive(message(sender, text, **more))

    def reply(self, mail, text):
        """Answer a mail from its own recipient. Gives the receipt; the rest is in `others`."""
        sent = self.write(mail.to, text, answering=mail)
        answer = next(one for one in sent if one.to == mail.to and one.message["In-Reply-To"])
        self.others = [one for one in sent if one is not answer]
        return answer

    def sent(self):
        """Send the outbox. Gives the messages that are new, in the order of their writing."""
        delivery.deliver(self.home, at_once=True)
        files = set((self.folder / "mail" / "out" / "new").iterdir()) - self._seen
        self._seen |= files
        with self.home.read() as tx:
            queued = dict(tx.db.execute(select(Outgoing.message_id, Outgoing.id)).all())
        mails = [Mail(file.read_bytes()) for file in sorted(files)]
        return sorted(mails, key=lambda mail: queued.get(mail.message["Message-ID"], 0))

    def play(self, weeks=1, slug="south"):
        """Play now. Gives the last mail that each address got."""
        list(run_once.play_weeks(self.home, slug, weeks))
        return {mail.to: mail for mail in self.sent()}

    def tick(self):
        """One round of the daemon's work. Gives what it sent."""
        self.wait(seconds=self.home.config.poll_interval)
        self.daemon.play()
        return self.sent()

    def pass_deadline(self, slug="south", **span):
        self.now = datetime.fromisoformat(self.league(slug)["deadline"]) + timedelta(**span)

    def league(self, slug="south"):
        return show.league(self.home, slug)

    def club(self, code="WOM", slug="south"):
        return show.club(self.home, slug, code)

    def players(self, code="WOM", slug="south"):
        return [player["id"] for player in self.club(code, slug)["players"]]

    def orders(self, code="WOM", slug="south"):
        return show.orders(self.home, slug, code)["orders"]

    def submit(self, text, code="WOM", slug="south"):
        return by_hand.enter_orders(self.home, slug, code, text, keep=True).result
