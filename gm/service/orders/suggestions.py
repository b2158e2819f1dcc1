"""The orders that a receipt offers: numbering them, keeping them, and letting them lapse.

They are kept with the receipt's form, which belongs to one week, so they end at its deadline.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy import bindparam, select

from gm.errors import OrderError
from gm.league.orders.book import SubmitResult, Suggestion
from gm.league.phrasing.phrasebook import Trial
from gm.mail.message.parse import Incoming
from gm.service.home import Transaction
from gm.service.open_week import OpenWeek
from gm.service.orders.phrases import phrasebook_of
from gm.store import plain_rows
from gm.store.tables import IssuedForm, Manager, Outgoing

_OFFERING_FORMS = (
    select(IssuedForm)
    .filter_by(**{name: bindparam(name) for name in ("league_id", "season", "week", "manager_id")})
    .where(IssuedForm.suggestions.is_not(None))
    .order_by(IssuedForm.id)
)
_ANY_OFFERING = _OFFERING_FORMS.with_only_columns(IssuedForm.id)


def number_suggestions(
    week: OpenWeek, club: str, offers: Sequence[Suggestion], result: SubmitResult
) -> list[tuple[Suggestion, str]]:
    """Put the offers worth making in the result. Gives those that would be refused, with why."""
    result.suggestions = []
    refused: list[tuple[Suggestion, str]] = []
    if not offers:
        return refused
    try_order = phrasebook_of(week, club).try_order
    seen = set(result.accepted)
    for offer in offers:
        try:
            trial = try_order(offer.order)
        except OrderError as error:
            refused.append((offer, str(error)))
            continue
        if trial.standard not in seen:
            seen.add(trial.standard)
            numbered = replace(
                offer,
                order=trial.shown,
                number=len(result.suggestions) + 1,
                standard=trial.standard,
                slots=list(trial.slots),
                beside=list(_in_its_list(trial, result.accepted, try_order)),
            )
            result.suggestions.append(numbered)
    return refused


def _in_its_list(
    trial: Trial, orders: Sequence[str], try_order: Callable[[str], Trial]
) -> Iterator[str]:
    """Those of the orders that belong to the same ordered list, if it is a line of one."""
    if trial.listed:
        for order in orders:
            with suppress(OrderError):
                if try_order(order).slots == trial.slots:
                    yield order


def lapse_suggestions(
    forms: Sequence[IssuedForm], result: SubmitResult, taken: Sequence[Suggestion]
) -> None:
    """End the forms' suggestions that were just `taken`, or whose slots these orders filled."""
    if not (result.accepted or taken):
        return
    filled = result.filled | {order.split()[0].rstrip(":") for order in result.accepted}
    filled.update(slot for one in taken for slot in one.slots)
    for form in forms:
        form.suggestions = [
            replace(one, lapsed=one.lapsed or "ALL" in filled or not filled.isdisjoint(one.slots))
            for one in form.suggestions or ()
        ]


def offering_forms(tx: Transaction, week: OpenWeek, manager: Manager) -> list[IssuedForm]:
    """The forms of this week's receipts to a club that made suggestions, oldest first."""
    his = {**week.place, "manager_id": manager.id}
    if not plain_rows.read(tx.db, _ANY_OFFERING, his):
        return []
    return list(tx.db.scalars(_OFFERING_FORMS, his))


def answered_form(
    tx: Transaction, week: OpenWeek, manager: Manager, mail: Incoming | None
) -> IssuedForm | None:
    """The form of the letter that a mail answers; at the terminal, the last with suggestions."""
    if mail is None:
        return next(reversed(offering_forms(tx, week, manager)), None)
    forms = select(IssuedForm).filter_by(manager_id=manager.id, revoked=False)
    letters = select(Outgoing).filter_by(manager_id=manager.id)
    letter = tx.db.scalar(letters.where(Outgoing.message_id.in_(mail.references[:1])))
    if letter is None:
        return tx.db.scalar(forms.where(IssuedForm.token.in_(mail.tokens[:1])))
    # A club's every address gets a copy, and the form names only the first, which is queued first.
    copies = letters.filter_by(kind=letter.kind, created=letter.created).where(
        Outgoing.id <= letter.id
    )
    ids = [copy.message_id for copy in tx.db.scalars(copies)]
    return tx.db.scalar(forms.where(IssuedForm.message_id.in_(ids)).order_by(IssuedForm.id.desc()))
