"""Whether a message comes from a game master: his address, and a secret from a recent letter."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from sqlalchemy import func, or_, select, tuple_, update

from gm.mail.message.addresses import mailbox_of
from gm.mail.message.parse import Incoming
from gm.mail.message.verdicts import fails_dmarc
from gm.service.home import Transaction
from gm.service.members.club_secrets import WEEKS_A_SECRET_LASTS, written_for
from gm.service.outbound.to_master import SECRET_WORD, master_of
from gm.service.outbound.tokens import TOKEN_LENGTH
from gm.store import queries
from gm.store.tables import (
    IssuedForm,
    KeyValue,
    League,
    Manager,
    Outgoing,
    PendingConfirmation,
    Turn,
)

Doubt = Literal["no secret", "expired", "dmarc", "restored"]

RESTORED = "restored"
"""The key of the value that says when a backup last replaced this home's data."""

_TOKEN = re.compile(rf"{SECRET_WORD}[\s:*]{{1,9}}([a-z0-9]{{{TOKEN_LENGTH}}})")
_MOST_TOKENS = 40


@dataclass
class MasterAuthentication:
    """What a message has shown about a sender who is some league's game master."""

    address: str
    """As the league has it. Every answer goes here."""
    leagues: dict[str, League]
    """His own, by slug."""
    letters: list[Outgoing] = field(default_factory=list)
    """The letters to him whose secrets it shows."""
    forged: bool = False
    """The mail server that is believed says that the message fails DMARC."""
    before_restore: bool = False
    """The message is being read again, and a deadline that it moved may have been kept."""

    def doubt(self, tx: Transaction, league: League | None) -> Doubt | None:
        """Why the message may not steer this league of his, or None if it may."""
        if self.forged:
            return "dmarc"
        if self.before_restore:
            return "restored"
        if any(_is_recent(tx, letter, league) for letter in self.letters):
            return None
        return "expired" if self.letters else "no secret"


def tokens_shown(mail: Incoming) -> list[str]:
    return _TOKEN.findall("\n".join(row.text for row in mail.body.rows))[:_MOST_TOKENS]


def letters_shown(tx: Transaction, mail: Incoming) -> list[Outgoing]:
    """The letters to any game master whose secrets a message shows."""
    shown = or_(Outgoing.message_id.in_(mail.references), Outgoing.token.in_(tokens_shown(mail)))
    return list(tx.db.scalars(select(Outgoing).where(shown, Outgoing.token.is_not(None))))


def authenticate_master(
    tx: Transaction, mail: Incoming, arrived: datetime, club: Manager | None
) -> MasterAuthentication | None:
    """None unless the sender is a game master. `club` is one of his that the message proves."""
    mailbox = mailbox_of(mail.sender) if mail.sender else None
    masters = [(master_of(tx.home, one), one) for one in (*queries.all_leagues(tx.db), None)]
    own = [(address, one) for address, one in masters if address and mailbox_of(address) == mailbox]
    if not own:
        return None
    letters = [*letters_shown(tx, mail), *(_club_letters(tx, mail, club) if club else ())]
    trusted, restored = tx.home.config.authserv_id, tx.db.get(KeyValue, RESTORED)
    return MasterAuthentication(
        own[0][0],
        {league.slug: league for _, league in own if league},
        [letter for letter in letters if mailbox_of(letter.recipient) == mailbox],
        forged=bool(trusted) and fails_dmarc(mail.dmarc, trusted),
        before_restore=restored is not None and arrived <= restored.at,
    )


def _club_letters(tx: Transaction, mail: Incoming, club: Manager) -> list[Outgoing]:
    """A letter to his own club serves too, but not by a token that a fellow manager also has."""
    ids: list[str | None] = list(mail.references)
    if len(club.addresses) == 1:
        forms = select(IssuedForm.message_id).where(IssuedForm.token.in_(mail.tokens))
        ids += tx.db.scalars(forms)
    named = select(Outgoing).where(Outgoing.message_id.in_(ids), Outgoing.manager_id == club.id)
    return list(tx.db.scalars(named))


def _is_recent(tx: Transaction, letter: Outgoing, league: League | None) -> bool:
    """A secret ages with the weeks of the league that sent it, and of the one that it steers."""
    played = select(func.count()).where(Turn.week > 0)
    ages = []
    if letter.league_id:
        later = tuple_(Turn.season, Turn.week) >= written_for(letter)
        ages.append(played.where(Turn.league_id == letter.league_id, later))
    if league and league.id != letter.league_id:
        ages.append(played.where(Turn.league_id == league.id, Turn.closed_at >= letter.created))
    return not letter.revoked and all(
        tx.db.execute(age).scalar_one() < WEEKS_A_SECRET_LASTS for age in ages
    )


def revoke_master(tx: Transaction, address: str) -> None:
    """End the secrets and codes that this address has been sent as a game master."""
    sent = update(Outgoing).where(Outgoing.recipient == address, Outgoing.token.is_not(None))
    tx.db.execute(sent.values(revoked=True))
    asked = (PendingConfirmation.address == address) & (PendingConfirmation.kind == "command")
    queries.delete_where(tx.db, PendingConfirmation, asked)
