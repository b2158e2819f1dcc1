"""Managers who go quiet: the caretaker, the warnings, and the loss of the club."""

from collections.abc import Container
from dataclasses import dataclass, field

from gm.league.views import PublicView
from gm.service.config.settings import Settings
from gm.service.open_week import CARETAKER_AFTER, OpenWeek
from gm.store.tables import Manager


def hear_from(manager: Manager) -> None:
    """Note that a manager has written, which brings his own orders back from the caretaker."""
    manager.heard, manager.silent, manager.asked_to_stay = True, 0, False


@dataclass
class Attendance:
    """What a week means for each manager, by club."""

    notes: dict[str, list[str]] = field(default_factory=dict)
    dismissed: dict[str, str] = field(default_factory=dict)
    """With the reason, as he is told it."""


def take_attendance(
    week: OpenWeek, public: PublicView, unconfirmed: Container[int | None]
) -> Attendance:
    """Move each manager on by a week. A week that is played again was counted the first time."""
    attendance = Attendance()
    played = {club for match in public.matches for club in (match.home.club, match.away.club)}
    staying = [club.code for club in public.coming.clubs]
    settings, deadline = week.settings, week.league.deadline
    had_their_time = deadline is not None and deadline <= week.home.clock()
    for club, manager in week.managers.items():
        gone = False
        if week.undo is None:
            gone, manager.asked_to_stay = manager.asked_to_stay and had_their_time, False
            expected = club in played and bool(manager.addresses) and not manager.away
            if expected and not manager.heard:
                manager.silent += 1
            manager.away = max(manager.away - 1, 0)
            manager.heard = False
        manager.ready = False
        if club not in staying and public.standings.season_over:
            attendance.dismissed[club] = "The club has left the league."
        elif gone:
            attendance.dismissed[club] = "The new season began with no word that you were staying."
        elif settings.silent_weeks and manager.silent >= settings.silent_weeks:
            attendance.dismissed[club] = (
                f"We heard nothing from you for {manager.silent} weeks of matches, so the club has "
                "been passed on. Ask the game master if you would like to come back."
            )
        elif public.standings.season_over and settings.break_days:
            manager.asked_to_stay = bool(manager.addresses) and not (manager.heard or manager.away)
        attendance.notes[club] = standing_notes(manager, settings)
        if manager.id in unconfirmed:
            attendance.notes[club].append(
                "Some orders from your address were held for you to confirm. You did not, so they "
                "were not played. If you still want them, send them in a reply to this mail."
            )
    return attendance


def standing_notes(manager: Manager, settings: Settings) -> list[str]:
    """What a manager should know about his own place, at the top of his mail."""
    notes = []
    if manager.asked_to_stay:
        notes.append(
            "Are you staying for next season? Reply STAY, or send any orders, by the deadline. "
            "Without a word, the club goes to someone else."
        )
    if manager.away:
        weeks = "this week" if manager.away == 1 else f"for {manager.away} weeks"
        notes.append(
            f'You are away, so a caretaker is in charge {weeks}. To come back now, send "AWAY 0".'
        )
    elif manager.silent >= CARETAKER_AFTER:
        left = settings.silent_weeks - manager.silent
        threat = (
            f" After {left} more in silence, the club goes to someone else." if left > 0 else ""
        )
        notes.append(
            f"We have not heard from you for {manager.silent} weeks of matches, so a caretaker is "
            f"in charge.{threat} Any reply brings your own orders back."
        )
    elif manager.silent and manager.silent + 1 == settings.silent_weeks:
        notes.append("One more silent week and the club goes to someone else. Any reply will do.")
    return notes
