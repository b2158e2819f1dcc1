"""What became of a manager's rests, lineup, training and match plan."""

import re
from collections.abc import Mapping

from gm.games.sparf.engine.record import PlanOutcome, Side, SideResult
from gm.games.sparf.orders.training_groups import RESTED
from gm.games.sparf.players.player import Player
from gm.games.sparf.season.journal import ClubJournal, weeks
from gm.games.sparf.state import Routine
from gm.league import signed, surname


def report_rests(club_journal: ClubJournal, routine: Routine) -> None:
    for session in club_journal.sessions:
        for number, name in zip(session.ids, session.names, strict=True):
            if number in routine.rests:
                more = routine.rests[number] - 1
                outcome = f"rested, with {weeks(more)} to go" if more else "rested, and now back"
                club_journal.done(f"REST {name}", outcome)


def report_routine(
    club_journal: ClubJournal, routine: Routine, side: Side | None, *, pins: bool
) -> None:
    """The report shows the lineup and the training in full, so a few words are enough."""
    if routine.lineup and side:
        kept = sum(routine.lineup.get(place) == player.id for place, player in side.lineup.items())
        covered = len(routine.lineup if pins else side.lineup) - kept
        club_journal.done(
            "LINEUP", f"{covered} filled by the assistant" if covered else "picked as named"
        )
    sessions = {
        session.coach: session for session in club_journal.sessions if session.by == "manager"
    }
    for coach in sorted({*routine.groups, *routine.drills, *sessions}):
        if coach in sessions:
            if sessions[coach].note != RESTED:
                club_journal.done(f"GROUP {coach}", f"trained at {signed(sessions[coach].effort)}")
        elif any(one.coach == coach and one.by == "resting" for one in club_journal.sessions):
            club_journal.done(f"GROUP {coach}", "everyone in it was resting")
        elif coach in routine.groups or coach == routine.others:
            club_journal.failed(f"GROUP {coach}", "nobody in it was free to train")
        else:
            club_journal.failed(f"TRAIN {coach}", f"no GROUP {coach} line names its players")


def report_plan(club_journal: ClubJournal, side: SideResult, players: Mapping[int, Player]) -> None:
    def name(number: int) -> str:
        return surname(players[number].name) if number in players else str(number)

    for outcome in side.plan:
        unneeded = outcome.obstacle == PlanOutcome(outcome.line).obstacle
        report = club_journal.done if outcome.fired or unneeded else club_journal.failed
        text = re.sub(r"player (\d+)", lambda unknown: name(int(unknown[1])), outcome.text)
        report(outcome.line.format(name), text)
