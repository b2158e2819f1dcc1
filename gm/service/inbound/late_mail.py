"""The step that keeps mail which came after a deadline for the week that follows."""

from gm.service.inbound.context import Ending, MailContext
from gm.service.week_status import missed_the_week, was_closed_at
from gm.store.tables import Manager, PendingConfirmation


def wait_for_the_turn(context: MailContext) -> Ending | None:
    """Keep a message for the week in which it arrived, if the one before is still unplayed."""
    ending = _reason_to_wait(context)
    if ending and (manager := context.auth.proven) and context.is_playing(manager):
        week = context.week_of(manager.league_id)
        context.enquiry.ahead_of_its_week(week, manager, context.typed.for_club)
    return ending


def _reason_to_wait(context: MailContext) -> Ending | None:
    confirmed, arrived = context.confirmed, context.row.arrived
    clubs = _clubs_concerned(context)
    concerned: list[PendingConfirmation | Manager] = [*confirmed, *clubs]
    leagues = [context.league(one.league_id) for one in concerned]
    if leagues and all(missed_the_week(league, arrived) for league in leagues):
        context.row.league_id = leagues[0].id
        return Ending("waiting", f"came after week {leagues[0].week} closed; kept for the next")
    if clubs and all(
        was_closed_at(context.week_of(club.league_id).items, arrived) for club in clubs
    ):
        return Ending("deferred", "came before the week was reopened; kept for the next")
    db = context.tx.db
    clubs += [db.get_one(Manager, one.manager_id) for one in confirmed if one.manager_id]
    if clubs and not any(map(context.is_playing, clubs)):
        return Ending("deferred", "its club joins once last season's end has been played again")
    return None


def _clubs_concerned(context: MailContext) -> list[Manager]:
    """The sender's clubs, unless the message confirms something or only concerns his address."""
    typed = context.typed
    about_address = any(found.command.keyword != "CONFIRM" for found in typed.for_anyone)
    if context.confirmed or (about_address and not typed.gives_orders):
        return []
    return list(context.auth.clubs)
