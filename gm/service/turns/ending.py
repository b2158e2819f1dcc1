"""Ending a league, after its season or at once, and taking that back."""

from msgspec.structs import replace
from sqlalchemy import delete, select, update

from gm.errors import Refusal
from gm.league.text import the
from gm.service.home import Home, Transaction
from gm.service.open_week import OpenWeek
from gm.service.outbound.followers import all_followers
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import league_info
from gm.service.outbound.stored_reports import send_welcome
from gm.service.week_status import refuse_if_ended, was_played_before
from gm.store import queries
from gm.store.tables import Manager, MoveClock, Outgoing, PendingConfirmation, PreviewJob, Received

LAST_WORDS = "The league has ended, and this is its last report. Thank you for playing."
_LAST_SEASON = "This is the league's last season. It ends once the season has been played."
_GOING_ON = "The league goes on after all."


def end_after_season(home: Home, slug: str) -> str:
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        league = week.league
        refuse_if_ended(league)
        if not league.last_season:
            league.last_season = True
            week.publish(tx, "record", _LAST_SEASON)
        return (
            f"{league.slug} ends after week {week.competition.last_week} of season "
            f"{league.season}, and the next report says so. To end it at once, use gm league end "
            f"{league.slug} --now; to play on, gm league end {league.slug} --cancel."
        )


def end_now(home: Home, slug: str) -> str:
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        league = week.league
        refuse_if_ended(league)
        text = f"The game master ended the league on {tx.now:%d %B %Y}."
        week.publish(tx, "record", text)
        _note_on_last_week(tx, week, text)
        league.ended = tx.now
        close_league(tx, week)
        return f"{league.slug} has ended, and its farewells are in the outbox."


def _note_on_last_week(tx: Transaction, week: OpenWeek, text: str) -> None:
    """With no report to come, the site's front page is the place to say it."""
    turn = queries.last_turn(tx.db, week.league)
    turn.bulletin = replace(turn.bulletin, announcements=[*turn.bulletin.announcements, text])
    turn.edits += 1


def close_league(tx: Transaction, week: OpenWeek) -> None:
    """Say farewell, stop every clock and end the managers' time. `League.ended` is already set."""
    league = week.league
    outdated = update(Outgoing).filter_by(league_id=league.id, status="queued")
    outdated = outdated.where(Outgoing.kind.in_(("reminder", "deadline", "invitation", "roll")))
    tx.db.execute(outdated.values(status="cancelled"))
    league.clock, league.last_season = "paused", False
    league.deadline = league.remind_at = league.failure = league.retry_at = None
    if not was_played_before(week.items):
        league.closes_at = None
    _say_farewell(tx, week)
    for manager in week.managers.values():
        manager.ended = league.ended
    week.managers.clear()
    queries.delete_where(tx.db, PendingConfirmation, PendingConfirmation.league_id == league.id)
    for table in (MoveClock, PreviewJob):
        tx.db.execute(delete(table).filter_by(league_id=league.id))
    kept = update(Received).filter_by(league_id=league.id)
    tx.db.execute(kept.where(Received.status.in_(("waiting", "deferred"))).values(status="new"))


def _say_farewell(tx: Transaction, week: OpenWeek) -> None:
    outbox, names = Outbox.within(tx), week.book.state.club_names()
    premiers = [
        f"Season {won.season}: {the(names.get(won.club, won.club))}"
        for won in week.competition.premiers
        if won.division == 1
    ]
    subject = f"{week.settings.name}: farewell"
    letter = outbox.note("farewell", subject, league=league_info(week), premiers=premiers)
    for manager in week.managers.values():
        outbox.to_club(week, manager, "farewell", letter)
    for follower in all_followers(tx, week):
        outbox.send(follower.address, "farewell", letter, week)


def cancel_ending(home: Home, slug: str) -> str:
    """Play on. A league that has ended gets its managers back, with its clock paused."""
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        league, ended = week.league, week.league.ended
        if not (ended or league.last_season):
            raise Refusal(f"{league.slug} is not ending, so there is nothing to cancel.")
        league.ended, league.last_season = None, False
        week.publish(tx, "record", _GOING_ON)
        if ended is None:
            return f"{league.slug} goes on after this season."
        _note_on_last_week(tx, week, _GOING_ON)
        for manager in tx.db.scalars(select(Manager).filter_by(league_id=league.id, ended=ended)):
            if manager.addresses and manager.club in week.competition.codes:
                manager.ended, manager.asked_to_stay = None, False
                week.managers[manager.club] = manager
        for manager in week.managers.values():
            send_welcome(tx, week, manager)
        return f"{league.slug} is back, and paused. Carry on with: gm league resume {league.slug}"
