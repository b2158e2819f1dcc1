"""Putting letters in the outbox, with the forms and secrets that they carry."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec.structs import replace
from sqlalchemy.orm import Session

from gm.mail.message.compose import compose, new_message_id
from gm.mail.message.parse import Incoming
from gm.reports.context import ClubOrders, Form, Letter
from gm.service.home import Home, Transaction
from gm.service.open_week import OpenWeek
from gm.store import plain_rows
from gm.store.tables import Base, IssuedForm, Manager, Outgoing, OutgoingKind


@dataclass
class Outbox:
    """Queues mail. It hands finished rows to `add`: a transaction's, or a list to store later."""

    home: Home
    now: datetime
    add: Callable[[Base], None]
    mail: Incoming | None = None
    """The message being answered, if any."""
    account: str | None = None
    """Whose hourly allowance its answers use."""
    queued: int = 0
    """How many messages it has queued."""
    db: Session | None = None
    """The transaction's session, to which letters and forms are written at once."""

    @classmethod
    def within(
        cls, tx: Transaction, mail: Incoming | None = None, account: str | None = None
    ) -> "Outbox":
        return cls(tx.home, tx.now, tx.db.add, mail, account, db=tx.db)

    def send(
        self,
        address: str,
        kind: OutgoingKind,
        letter: Letter,
        week: OpenWeek | None = None,
        *,
        manager: Manager | None = None,
        answer: bool = False,
        unsubscribe: str | None = None,
        token: str | None = None,
        passes_on: str | None = None,
    ) -> str:
        """Queue one message and give its Message-ID. An answer goes in its mail's thread."""
        config = self.home.config
        message_id = new_message_id(config.address.partition("@")[2])
        mail = self.mail if answer else None
        subject = _reply_subject(mail.subject) if mail and mail.subject.strip() else letter.subject
        if unsubscribe and week:
            letter = _with_the_way_out(letter, week.league.slug)
        raw = compose(
            sender=config.address,
            sender_name=week.settings.name if week else "Game Master",
            recipient=address,
            subject=subject,
            message_id=message_id,
            date=self.now,
            text=letter.text,
            html=letter.html,
            attachments=[(a.filename, a.media_type, a.content) for a in letter.attachments],
            in_reply_to=mail.message_id if mail else None,
            references=_thread(mail) if mail else (),
            is_reply=mail is not None,
            unsubscribe=unsubscribe,
            list_name=week.league.slug if week else None,
        )
        self._store(
            Outgoing,
            **(week.place if week else {}),
            message_id=message_id,
            kind=kind,
            recipient=address,
            subject=subject,
            manager_id=manager and manager.id,
            answers=self.account,
            created=self.now,
            due=self.now,
            token=token,
            passes_on=passes_on,
            raw=raw,
        )
        self.queued += 1
        return message_id

    def to_club(
        self,
        week: OpenWeek,
        manager: Manager,
        kind: OutgoingKind,
        letter: Letter,
        orders: ClubOrders | None = None,
        *,
        answer: bool = False,
    ) -> None:
        """Send to each of a club's addresses, and remember the form that the letter holds."""
        sent = [
            self.send(address, kind, letter, week, manager=manager, answer=answer)
            for address in manager.emails
        ]
        if orders and sent:
            self.issue(week, manager, orders.form, sent[0])

    def issue(self, week: OpenWeek, manager: Manager, form: Form, message_id: str | None) -> None:
        self._store(
            IssuedForm,
            **week.place,
            token=form.token,
            manager_id=manager.id,
            lines=form.lines,
            message_id=message_id,
            suggestions=form.suggestions or None,
        )

    def _store(self, table: type[Base], **columns: Any) -> None:
        if self.db is None:
            self.add(table(**columns))
        else:
            plain_rows.add(self.db, table, columns)

    def issue_printed(self, week: OpenWeek, orders: ClubOrders) -> None:
        """Make a form that is printed at the terminal good for mail from its club's manager."""
        if manager := week.managers.get(orders.code):
            self.issue(week, manager, orders.form, None)

    def note(self, name: str, subject: str, **context: Any) -> Letter:
        return self.home.renderer.note(name, subject, **context)

    def plain_message(self, subject: str, *paragraphs: str) -> Letter:
        return self.note("plain", subject, paragraphs=paragraphs)


def _with_the_way_out(letter: Letter, slug: str) -> Letter:
    """Tell a spectator how to stop. It is added here so that no template can leave it out."""
    words = f'To stop these reports, reply with "UNSUBSCRIBE {slug}".'
    foot = f'<p style="font:14px sans-serif;text-align:center">{html.escape(words)}</p></body>'
    page = letter.html and letter.html.replace("</body>", foot)
    return replace(letter, text=f"{letter.text.rstrip()}\n\n{words}\n", html=page)


def _reply_subject(subject: str) -> str:
    return "Re: " + re.sub(r"(?i)^(?:re: ?)+", "", " ".join(subject.split())[:200])


def _thread(mail: Incoming) -> list[str]:
    return [*reversed(mail.references[:20]), *([mail.message_id] if mail.message_id else [])]
