"""The step that does what a message confirms: held orders, joining, a new address or leaving."""

from sqlalchemy import select

from gm.service.inbound.club_orders import submit_and_answer
from gm.service.inbound.context import Ending, MailContext
from gm.service.members import confirmations, granting
from gm.service.open_week import OpenWeek
from gm.store.tables import Manager, PendingConfirmation, Received


def act_on_confirmations(context: MailContext) -> None:
    """Carry out each confirmed request. The message goes on, since it may give orders too."""
    for request in context.confirmed:
        context.tx.db.delete(request)
        week = context.week_of(request.league_id)
        if request.kind == "hold":
            _release_orders(context, week, request)
        else:
            _grant_request(context, week, request)


def ask_again(context: MailContext) -> Ending | None:
    """Put a plain question to someone whose answer to an invitation or a request is unclear."""
    requests = [one for one in context.answered if one.kind in confirmations.BY_YES]
    if not requests or context.confirmed or context.auth.proven:
        return None
    if context.typed.for_anyone or (context.auth.managed_clubs and context.typed.gives_orders):
        return None
    if requests[0].message_id is None:
        return None  # Its code went to the club, and must never go to the address that asks.
    if context.answer == "no":
        return Ending("done", "declined")
    request = requests[0]
    name = context.week_of(request.league_id).settings.name
    if context.may_answer(joining=True):
        letter = context.outbox.note(
            "unclear",
            f"{name}: is that a yes?",
            kind=request.kind,
            league_name=name,
            code=request.code,
            passed_on=context.enquiry.from_outsider(context.typed.lines),
        )
        context.outbox.send(request.address, "answer", letter, answer=True)
    return Ending("done", "an unclear answer")


def _release_orders(context: MailContext, week: OpenWeek, request: PendingConfirmation) -> None:
    manager, auth = context.tx.db.get_one(Manager, request.manager_id), context.auth
    auth.proven = auth.proven or manager
    auth.written_for = auth.written_for or (request.season, request.week)
    outcome = submit_and_answer(context, week, manager, request.lines, held=request)
    context.done.append(f"released {outcome}")
    held = context.tx.db.scalar(select(Received).filter_by(fingerprint=request.held_mail))
    if held:
        held.outcome += f"; since confirmed for {outcome}"


def _grant_request(context: MailContext, week: OpenWeek, request: PendingConfirmation) -> None:
    context.done.append(granting.grant_request(context.tx, context.outbox, week, request))
    own = [manager for manager in week.managers.values() if context.sender in manager.emails]
    if own and request.kind != "quit":
        context.prove_new_manager(own[0], week)
