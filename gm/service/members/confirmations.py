"""Asking an address to confirm something before it is done."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import bindparam, or_, select

from gm.league.orders.lines import Line, number_lines
from gm.mail.message.parse import Incoming
from gm.service.command_registry import CommandLine, member_commands
from gm.service.home import Transaction
from gm.service.members.agreement import Answer
from gm.service.members.mailboxes import spellings_of
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import league_info
from gm.service.outbound.tokens import CODE_LENGTH, new_token
from gm.store import plain_rows
from gm.store.tables import Address, Manager, PendingConfirmation, RequestKind

GOOD_FOR = timedelta(days=14)
_BY_REPLY = ("join", "subscribe")
BY_YES = ("invitation", "address", *_BY_REPLY)
_SUBJECTS: dict[RequestKind, str] = {
    "hold": "confirm your orders",
    "join": "confirm that you want to join",
    "subscribe": "confirm that you want the report",
    "address": "confirm your address",
    "move": "confirm a new address for your club",
    "quit": "confirm that you are leaving",
}
_ASKED_OF = (
    select(PendingConfirmation)
    .filter_by(address=bindparam("address"))
    .where(PendingConfirmation.kind != "command", PendingConfirmation.kind != "run")
    .order_by(PendingConfirmation.id)
)
_CONCERNING = select(PendingConfirmation.id).where(
    or_(
        PendingConfirmation.address == bindparam("address"),
        PendingConfirmation.manager_id.in_(
            select(Address.manager_id).filter_by(address=bindparam("address"))
        ),
    )
)
_HELD_FOR = select(PendingConfirmation).filter_by(manager_id=bindparam("manager"), kind="hold")


def ask(
    outbox: Outbox,
    week: OpenWeek,
    kind: RequestKind,
    address: str,
    manager: Manager | None = None,
    *,
    arrived: datetime | None = None,
    lines: Sequence[Line] = (),
    shown: Sequence[str] = (),
    replaces: str | None = None,
    doubt: str | None = None,
    passed_on: bool = False,
) -> PendingConfirmation:
    """Mail a code to the address. `lines` are orders to hold, and `shown` is what to show.

    `doubt` says why orders are held though they came with a secret, and `passed_on` that a
    question beside them has gone to the game master.
    """
    code = new_token(CODE_LENGTH)
    letter = outbox.note(
        "confirm_move" if kind == "move" else "confirm",
        f"{week.settings.name}: {_SUBJECTS[kind]}",
        kind=kind,
        code=code,
        league=league_info(week),
        club=manager and week.competition.club(manager.club),
        orders=shown,
        doubt=doubt,
        passed_on=passed_on,
        replaces=replaces,
    )
    message_id = outbox.send(address, "request", letter, week, answer=kind in ("hold", "join"))
    request = PendingConfirmation(
        **week.place,
        code=code,
        kind=kind,
        address=address,
        manager_id=manager and manager.id,
        arrived=arrived or outbox.now,
        message_id=message_id,
        lines=list(lines),
        replaces=replaces,
    )
    outbox.add(request)
    return request


def code_in(line: CommandLine) -> str:
    """The code that a CONFIRM line gives."""
    return line.rest.lower().strip("\"'<>")


def codes_in(commands: Sequence[CommandLine]) -> set[str]:
    return {code_in(found) for found in commands if found.command.keyword == "CONFIRM"}


def is_a_masters_code(tx: Transaction, code: str) -> bool:
    asked = select(PendingConfirmation.id).filter_by(code=code, kind="command")
    return tx.db.scalar(asked) is not None


def any_concern(tx: Transaction, address: str) -> bool:
    """Whether any request is for this address's mailbox, or about a club that it manages."""
    return any(
        plain_rows.read(tx.db, _CONCERNING, {"address": spelling})
        for spelling in spellings_of(tx.db, address)
    )


def waiting_for(tx: Transaction, address: str) -> list[PendingConfirmation]:
    """The requests that this address's mailbox may still confirm."""
    return [
        request
        for spelling in spellings_of(tx.db, address)
        for request in tx.db.scalars(_ASKED_OF, {"address": spelling})
        if request.kind == "hold" or request.arrived > tx.now - GOOD_FOR
    ]


def find_answered(
    waiting: Sequence[PendingConfirmation], mail: Incoming, letter_id: str | None
) -> list[PendingConfirmation]:
    """The requests that a mail replies to: by its thread, or failing that by a code it quotes."""
    text = " ".join(row.text for row in mail.body.rows) if waiting else ""
    return [
        request
        for request in waiting
        if (
            request.message_id == letter_id
            if letter_id and request.message_id
            else request.code in text
        )
    ]


def agrees(kind: RequestKind, answer: Answer) -> bool:
    """Whether a reply with no code confirms a request of this kind.

    What one asked for oneself needs any reply but a no or a doubt. Held orders, leaving and the old
    address's consent to a new one need the code.
    """
    if answer == "yes":
        return kind in BY_YES
    return answer == "nothing" and kind in _BY_REPLY


def drop_replaced_commands(tx: Transaction, manager: Manager, accepted: Sequence[str]) -> None:
    """Take out of a club's held mail the commands, such as PRESS, that these lines replace."""
    given = set(_replaceable(number_lines(accepted)).values())
    if not given:
        return
    for held in held_for(tx, manager):
        keywords = _replaceable(held.lines)
        held.lines = [line for line in held.lines if keywords.get(line.number) not in given]


def _replaceable(lines: Sequence[Line]) -> dict[int, str]:
    """The keywords of the commands that a later one replaces, by line number."""
    return {
        found.line.number: found.command.keyword
        for found in member_commands().find_commands(lines)
        if found.command.replaces_held and not found.cancels
    }


def held_for(tx: Transaction, manager: Manager) -> list[PendingConfirmation]:
    """The club's orders that are held for confirmation."""
    return list(tx.db.scalars(_HELD_FOR, {"manager": manager.id}))
