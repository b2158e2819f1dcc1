"""Finding which club a message speaks for, by its sender and the secrets that it shows."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gm.mail.message.parse import Incoming
from gm.mail.message.verdicts import fails_dmarc
from gm.mail.reply.reader import OriginalMessage, original_from
from gm.service.members.club_secrets import Secret, ShownForm, ShownLetter, still_good, written_for
from gm.service.members.mailboxes import managers_of_mailbox, stored_spelling
from gm.store import plain_rows
from gm.store.tables import IssuedForm, Manager, Outgoing, Received

_DEEPEST_THREAD = 40
_RECENT = 3

_FORMS = plain_rows.columns_for(ShownForm._fields, IssuedForm).where(
    IssuedForm.token.in_(bindparam("tokens"))
)
_WHOLE = plain_rows.columns_for(ShownLetter._fields, Outgoing)
_LETTERS = _WHOLE.where(Outgoing.message_id.in_(bindparam("ids")))
_LATEST = _WHOLE.filter_by(recipient=bindparam("to")).order_by(Outgoing.id.desc())
_EARLIER = select(Received).where(
    Received.message_id.in_(bindparam("ids")), Received.status != "new", ~Received.pruned
)


@dataclass
class Authentication:
    """What a message has shown about its sender."""

    managed_clubs: list[Manager]
    """Every club that the sender's address manages."""
    proven: Manager | None = None
    """The one whose secret the mail shows."""
    claimed: Manager | None = None
    """The one whose secret it shows, though that is no proof."""
    doubt: Literal["expired", "dmarc"] | None = None
    """Why it is not."""
    written_for: tuple[int, int] | None = None
    """The (season, week) of the newest of that club's mails that it answers."""
    borrowed: list[Manager] = field(default_factory=list)
    """Clubs whose secret it shows, though the sender does not manage them."""
    newest_letter: ShownLetter | None = None
    """Of ours, in its thread."""
    answered: str | None = None
    """The Message-ID that we gave the newest letter in its thread, a mere answer aside."""
    answers_master: bool = False
    """Its thread holds a letter that went to a game master."""
    mixed: bool = False
    """It holds the forms of more than one club, so its lines could be meant for either."""
    originals: list[OriginalMessage] = field(default_factory=list)
    """The earlier messages that it may quote."""

    @property
    def clubs(self) -> list[Manager]:
        """The clubs that its orders may be for."""
        club = self.proven or self.claimed
        return [club] if club else self.managed_clubs


def authenticate(
    db: Session,
    mail: Incoming,
    sender: str,
    *,
    sent_before: datetime | None = None,
    authserv_id: str | None = None,
) -> Authentication:
    """Find the clubs that a message may speak for, and the earlier mail that it may quote.

    A message that names no letter of ours may quote the latest few that its sender was sent.
    `sent_before` leaves out later ones, for looking again at a message that has been answered.
    """
    tokens, references = mail.tokens[:_DEEPEST_THREAD], mail.references[:_DEEPEST_THREAD]
    forms = [ShownForm(*row) for row in plain_rows.read(db, _FORMS, {"tokens": tokens})]
    forms.sort(key=lambda form: tokens.index(form.token))
    ids = [*references, *(form.message_id for form in forms if form.message_id)]
    letters = [ShownLetter(*row) for row in plain_rows.read(db, _LETTERS, {"ids": ids})]
    letters.sort(key=lambda one: ids.index(one.message_id))

    auth = Authentication(managers_of_mailbox(db, sender))
    thread = [letter for letter in letters if letter.message_id in references]
    auth.newest_letter = max(thread, key=lambda letter: letter.id, default=None)
    auth.answered = next((one.message_id for one in thread if one.kind != "answer"), None)
    auth.answers_master = any(letter.token for letter in letters)
    forged = bool(authserv_id) and fails_dmarc(mail.dmarc, authserv_id)
    _weigh_secrets(db, auth, [*forms, *letters], forged=forged)
    own_ids = {manager.id for manager in auth.managed_clubs}
    auth.mixed = len({form.manager_id for form in forms} & own_ids) > 1

    if not letters:
        latest = _LATEST.where(Outgoing.created < sent_before) if sent_before else _LATEST
        rows = plain_rows.read(db, latest.limit(_RECENT), {"to": stored_spelling(db, sender)})
        letters = [ShownLetter(*row) for row in rows]
    auth.originals = [
        original_from(letter.raw, ours=True) for letter in letters if not letter.pruned
    ]
    pruned = {letter.message_id for letter in letters if letter.pruned}
    auth.originals += [
        OriginalMessage("\n".join([f"ORDERS {form.token}", *form.lines, "END"]))
        for form in forms
        if form.message_id is None or form.message_id in pruned
    ]
    if not_ours := {*references} - {letter.message_id for letter in letters}:
        earlier = db.scalars(_EARLIER, {"ids": sorted(not_ours)})
        auth.originals += [original_from(row.raw, ours=False) for row in earlier]
    return auth


def _weigh_secrets(db: Session, auth: Authentication, shown: list[Secret], *, forged: bool) -> None:
    """A secret proves a club while it is good, in mail from that club's address."""
    for number in dict.fromkeys(secret.manager_id for secret in shown if secret.manager_id):
        manager = db.get_one(Manager, number)
        good = [] if manager.ended else still_good(db, manager, shown)
        if manager not in auth.managed_clubs:
            if good:
                auth.borrowed.append(manager)
        elif good and not forged and auth.proven is None:
            auth.proven, auth.written_for = manager, max(map(written_for, good))
        elif auth.claimed is None:
            auth.claimed, auth.doubt = manager, "dmarc" if forged else "expired"
