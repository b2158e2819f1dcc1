"""Passing a person's own words to the game master, and his answer back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from textwrap import shorten
from typing import Literal

from sqlalchemy import func, select

from gm.errors import Refusal
from gm.league.competition.season import Club
from gm.league.orders.book import SubmitResult
from gm.league.orders.lines import Line
from gm.league.text import the
from gm.mail.message.parse import Incoming
from gm.service.command_registry import member_commands
from gm.service.home import Transaction
from gm.service.master import own_words
from gm.service.master.secrecy import paragraphs_of, without_secrets
from gm.service.members.club_secrets import ShownLetter
from gm.service.open_week import OpenWeek
from gm.service.orders.free_text import names_the_master
from gm.service.orders.read_lines import lines_to_confirm, read_lines
from gm.service.orders.run_commands import Submission
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.to_master import master_of, plain_letter
from gm.service.outbound.tokens import new_token
from gm.store import queries
from gm.store.tables import Follower, League, Manager, Outgoing, Received

Standing = Literal["proven", "unproven", "stranger"]
"""Whether the sender answered a letter of ours, only has a club's address, or has neither."""

A_DAY_FROM_ONE: dict[Standing, int] = {"proven": 20, "unproven": 5, "stranger": 2}
A_DAY_FROM_STRANGERS = 10
_ACCOUNTS: dict[Standing, str] = {
    "proven": "proven enquiry",
    "unproven": "doubtful enquiry",
    "stranger": "stranger's enquiry",
}
_FROM_THE_MASTER = ("announcement", "reply")
_QUOTED_IN_A_RECEIPT = 200
PASSED_ON = "passed to the game master"
NO_MASTER = "this league has no address for its game master. Reach him some other way."


@dataclass
class Enquiry:
    """One message, on its way to a game master."""

    tx: Transaction
    mail: Incoming
    row: Received
    letter: ShownLetter | None
    """The newest letter of ours in its thread."""
    asides: Sequence[Line]
    """The typed words that the reply reader keeps from the grammar."""
    passed_to: set[str] = field(default_factory=set)
    """The addresses that it has gone to while it was being read this time."""

    def from_club(
        self,
        week: OpenWeek,
        manager: Manager,
        lines: Sequence[Line],
        submission: Submission,
        *,
        proven: bool,
        only_questions: bool = False,
    ) -> bool:
        """Pass on what a manager meant for a person, say so in his receipt, and say whether."""
        answering = self.letter is not None and self.letter.kind in _FROM_THE_MASTER
        prose = own_words.prose_of(week, manager.club, lines, submission, answering=answering)
        prose += own_words.talk_among(week, manager.club, self.asides)
        subject = own_words.own_subject(self.mail)
        if any(not line.number for line, _ in submission.reading.offers) or not all(
            line.number for line in lines
        ):
            subject = []
        chat = not (only_questions or own_words.gave_orders(submission))
        words = list(submission.for_master)
        if own_words.asks([*subject, *prose]) or (answering and prose):
            words += paragraphs_of([*(subject if own_words.asks(subject) else ()), *prose])
        elif (chat or words or submission.wants_help) and own_words.says_more_than_thanks(
            prose, self.mail
        ):
            words += paragraphs_of(prose)
        if not words:
            return False
        club = week.competition.club(manager.club)
        try:
            self._pass_on(week, "proven" if proven else "unproven", words, club)
        except Refusal as refusal:
            result, told = submission.result, tuple(submission.for_master)
            result.accepted = [line for line in result.accepted if not line.endswith(told)]
            result.warnings.append(f"Your words were not passed on: {refusal}")
            return False
        news = "Your message has been passed to the game master, who can answer by mail."
        if own_words.gave_orders(submission):
            said = shorten(" ".join(without_secrets(self.tx, words)), _QUOTED_IN_A_RECEIPT)
            news = f'These words were passed to the game master, who can answer by mail: "{said}"'
        submission.answers.append(news)
        submission.passed_on = True
        if answering:  # His YES was for the game master, and not for a suggestion.
            passed = {line.number for line in prose if line in lines}
            problems = submission.result.problems
            problems[:] = [problem for problem in problems if problem.line not in passed]
        return True

    def beside_held_orders(self, week: OpenWeek, manager: Manager, lines: Sequence[Line]) -> bool:
        """Pass on the questions of a message whose orders must be confirmed, and say whether."""
        reading = read_lines(week, manager.club, lines)
        held = SubmitResult(read={line.number for line in reading.lines})
        submission = Submission(held, reading=reading)
        return self.from_club(week, manager, lines, submission, proven=False, only_questions=True)

    def ahead_of_its_week(self, week: OpenWeek, manager: Manager, lines: Sequence[Line]) -> None:
        """Pass on at once a message that must wait for the next week, unless it gives orders."""
        reading = read_lines(week, manager.club, lines)
        told = [
            text.strip()
            for found in member_commands().find_commands(reading.lines)
            for whom, _, text in [found.rest.partition(":")]
            if found.command.keyword == "TELL" and names_the_master(whom, week.competition.clubs)
        ]
        if len(lines_to_confirm(week, manager.club, lines)) <= len(told):
            submission = Submission(SubmitResult(), reading=reading, for_master=told)
            self.from_club(week, manager, lines, submission, proven=True)

    def from_outsider(self, lines: Sequence[Line], *, only_questions: bool = False) -> bool:
        """Pass on the words of someone with no club, if the caps allow it, and say whether."""
        letter, subject = self.letter, own_words.own_subject(self.mail)
        lines = [line for line in lines if line.number and not (line.echo or line.in_form)]
        lines += self.asides
        answering = letter is not None and letter.kind in _FROM_THE_MASTER
        chat = not only_questions and own_words.says_more_than_thanks(lines, self.mail)
        if not (chat or (answering and lines) or own_words.asks([*subject, *lines])):
            return False
        words = paragraphs_of([*subject, *lines])
        league = self._league_concerned(letter, " ".join(words))
        # Anyone can get an answer from the service, so a reply to one earns no larger allowance.
        known = letter is not None and letter.kind in ("announcement", "invitation", "report")
        try:
            week = OpenWeek.of(self.tx, league) if league else None
            self._pass_on(week, "proven" if known else "stranger", words, self._new_club(week))
        except Refusal:
            return False
        return True

    def _new_club(self, week: OpenWeek | None) -> Club | None:
        """The sender's club, if this very message has made him a manager."""
        manager = _manager_at(week, self.mail.sender)
        return week.competition.club(manager.club) if week and manager else None

    def _league_concerned(self, letter: ShownLetter | None, text: str) -> League | None:
        """The one that wrote to him, that he names or that he follows; or else the only one."""
        db = self.tx.db
        if letter and letter.league_id:
            return db.get(League, letter.league_id)
        leagues = queries.all_leagues(db)
        followed = set(db.scalars(select(Follower.league_id).filter_by(address=self.mail.sender)))
        named = [league for league in leagues if _names(text, league)]
        for found in (named, [league for league in leagues if league.id in followed], leagues):
            if len(found) == 1:
                return found[0]
        return None

    def _pass_on(
        self, week: OpenWeek | None, standing: Standing, words: list[str], club: Club | None
    ) -> None:
        tx, sender = self.tx, self.mail.sender
        address = master_of(tx.home, week.league if week else None)
        if address is None:
            raise Refusal(NO_MASTER)
        if address in self.passed_to:
            if standing == "unproven":
                return  # Mail with no secret is read once for each of its sender's clubs.
        elif self._went_earlier(address):
            return
        self._check_caps(standing)
        title = f"{week.settings.name}: a message" if week else "A message"
        name = club and f"{the(club.name)} ({club.code})"
        letter = plain_letter(
            tx.home,
            "master/enquiry",
            f"{title} from {name or sender}",
            sender=sender,
            club=name,
            proven=standing == "proven",
            paragraphs=without_secrets(tx, words),
        )
        outbox = Outbox.within(tx, account=_ACCOUNTS[standing])
        outbox.send(
            address, "enquiry", letter, week, token=new_token(), passes_on=self.row.fingerprint
        )
        self.passed_to.add(address)

    def _went_earlier(self, address: str) -> bool:
        sent = select(Outgoing.id).filter_by(recipient=address, passes_on=self.row.fingerprint)
        return self.tx.db.scalar(sent.limit(1)) is not None

    def _check_caps(self, standing: Standing) -> None:
        db, since = self.tx.db, self.tx.now - timedelta(days=1)
        today = select(func.count(Outgoing.id)).where(
            Outgoing.answers == _ACCOUNTS[standing], Outgoing.created > since
        )
        his = today.join(Received, Received.fingerprint == Outgoing.passes_on).where(
            Received.sender == self.mail.sender
        )
        if db.execute(his).scalar_one() >= A_DAY_FROM_ONE[standing] or (
            standing == "stranger" and db.execute(today).scalar_one() >= A_DAY_FROM_STRANGERS
        ):
            raise Refusal("the game master has had all that one day allows. Write again tomorrow.")


def was_passed_on(tx: Transaction, fingerprint: str) -> bool:
    return tx.db.scalar(select(Outgoing.id).filter_by(passes_on=fingerprint).limit(1)) is not None


def _manager_at(week: OpenWeek | None, address: str | None) -> Manager | None:
    managers = week.managers.values() if week else ()
    return next((one for one in managers if address in one.emails), None)


def _names(text: str, league: League) -> bool:
    names = filter(None, (league.slug, league.settings.get("name")))
    return any(re.search(rf"(?i)(?<![\w-]){re.escape(name)}(?![\w-])", text) for name in names)


def answer_enquiry(tx: Transaction, enquiry: Outgoing, lines: Sequence[Line]) -> str:
    """Send the game master's own words to whoever asked, in that thread. Says what was done."""
    asked = tx.db.scalar(select(Received).filter_by(fingerprint=enquiry.passes_on))
    if asked is None or not asked.sender:
        raise Refusal("the message that you answered is no longer kept, and nor is its sender.")
    week = OpenWeek.of(tx, tx.db.get_one(League, enquiry.league_id)) if enquiry.league_id else None
    manager = _manager_at(week, asked.sender)
    thread = Incoming(subject=asked.subject, message_id=asked.message_id)
    words = send_words(Outbox.within(tx, thread), tx, week, manager, [asked.sender], lines)
    return f'Your answer has gone to {asked.sender}: "{words}"'


def send_words(
    outbox: Outbox,
    tx: Transaction,
    week: OpenWeek | None,
    manager: Manager | None,
    addresses: Sequence[str],
    lines: Sequence[Line],
) -> str:
    """Mail the game master's words, without his secrets, and give them as they were sent."""
    paragraphs = without_secrets(tx, paragraphs_of(lines))
    subject = f"{week.settings.name}: from the game master" if week else "From the game master"
    letter = outbox.note("from_master", subject, paragraphs=paragraphs)
    for address in addresses:
        outbox.send(address, "reply", letter, week, manager=manager, answer=True)
    return " ".join(paragraphs)
