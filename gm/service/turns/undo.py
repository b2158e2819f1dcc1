"""Taking back the last week. Its dice and its orders are kept, so only a correction changes it."""

import msgspec
from sqlalchemy import delete, update

from gm.errors import Refusal
from gm.games import game_named
from gm.league.week import Inputs
from gm.league.week_steps import NextSeason
from gm.service.home import Home, Transaction
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.turns.deadlines import keep_closed
from gm.service.week_status import refuse_if_ended
from gm.store import queries
from gm.store.tables import (
    League,
    MoveClock,
    Outgoing,
    OutgoingKind,
    PendingConfirmation,
    PreviewJob,
    Turn,
)

_OUTDATED: tuple[OutgoingKind, ...] = (
    "report",
    "reminder",
    "recheck",
    "digest",
    "deadline",
    "preview",
    "roll",
)
_DROPPED = "Changes of clubs and options that were planned since the season ended are withdrawn."

_OTHER_RULES = (
    "That week was played under an earlier release's rules. Played again under today's, it may end "
    "differently even if you correct nothing."
)


def last_played(tx: Transaction, slug: str) -> Turn:
    league = queries.league_named(tx.db, slug)
    refuse_if_ended(league)
    turn = queries.last_turn(tx.db, league)
    if turn.week == 0:
        raise Refusal(f"{slug} has not played a week, so there is none to take back.")
    return turn


def undo_question(tx: Transaction, turn: Turn, name: str) -> str:
    """What to ask before taking back the week that `name` describes."""
    question = f"Take back {name}, on the public record?"
    if turn.rules_version != game_named(tx.db.get_one(League, turn.league_id).game).rules_version:
        return f"{_OTHER_RULES} {question}"
    return question


def undo_turn(home: Home, slug: str, place: tuple[int, int], reason: str = "") -> list[str]:
    """Take back the week at `place`, with the clock stopped until it is played again.

    Its orders stay closed: managers have seen the dice, so their mail waits for the week after.
    Gives any warnings for the game master.
    """
    with home.write() as tx:
        turn = last_played(tx, slug)
        if (turn.season, turn.week) != place:
            raise Refusal(f"{slug} has moved on in the meantime. Nothing was taken back.")
        later = OpenWeek.named(tx, slug)
        league = later.league
        inputs = msgspec.json.decode(turn.inputs, type=Inputs)
        _cancel_what_followed(tx, later)
        tx.db.delete(turn)
        dropped = league.season != turn.season and league.next_season != NextSeason()
        if league.season != turn.season:
            league.next_season = inputs.next_season
        league.season, league.week = place
        keep_closed(league, turn.closed_at)
        week = OpenWeek.of(tx, league)
        for manager in week.managers.values():
            manager.ready = False
        text = f"The game master took back week {turn.week} on {tx.now:%d %B %Y}."
        text += f" The reason: {reason}" if reason else ""
        week.publish(
            tx,
            "undo",
            text,
            control=inputs.control,
            last_order=len(week.orders),
            closed_at=turn.closed_at,
        )
        warnings = [] if turn.rules_version == week.game.rules_version else [_OTHER_RULES]
        if dropped:
            week.publish(tx, "record", _DROPPED)
            warnings.append(_DROPPED)
        _tell_managers(tx, week, {order.club for order in later.orders}, reason)
        waiting = [item.text for item in later.items if item.adjustment]
        return warnings + [f"This waits for the week after: {text}" for text in waiting]


def _cancel_what_followed(tx: Transaction, later: OpenWeek) -> None:
    unsent = update(Outgoing).filter_by(**later.place, status="queued")
    tx.db.execute(unsent.where(Outgoing.kind.in_(_OUTDATED)).values(status="cancelled"))
    tx.db.execute(delete(PreviewJob).filter_by(**later.place))
    # A code that was sent before the undo must not act on the week when it comes round again.
    steering = PendingConfirmation.kind.in_(("command", "run"))
    of_the_league = PendingConfirmation.league_id == later.league.id
    queries.delete_where(tx.db, PendingConfirmation, steering & of_the_league)
    tx.db.execute(delete(MoveClock).filter_by(league_id=later.league.id))


def _tell_managers(tx: Transaction, week: OpenWeek, with_orders: set[str], reason: str) -> None:
    outbox, number = Outbox.within(tx), week.league.week
    subject = f"{week.settings.name}: week {number} has been taken back"
    for club, manager in week.managers.items():
        letter = outbox.note(
            "undone", subject, week=number, reason=reason, kept=club in with_orders
        )
        outbox.to_club(week, manager, "undone", letter)
