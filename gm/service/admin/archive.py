"""A league's stored history, handed to the archive."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import msgspec
from sqlalchemy import func, select

from gm.reports.archive import (
    FrontDoor,
    Listing,
    Revision,
    Round,
    WeekRef,
    write_league_index,
    write_site,
)
from gm.reports.context import WeekContext
from gm.reports.rulebook import rules_of
from gm.service.admin.site_folders import remember_site
from gm.service.home import Home, Progress, Transaction
from gm.service.members.managers import free_clubs
from gm.service.open_week import OpenWeek
from gm.service.outbound.report_context import league_info
from gm.service.outbound.stored_reports import find_turn, public_view
from gm.store import queries
from gm.store.tables import League, Manager, Turn


class _StoredHistory:
    def __init__(self, tx: Transaction, week: OpenWeek, problems: list[str]) -> None:
        self._tx, self._week = tx, week
        played = select(Turn.season, Turn.week, Turn.digest, Turn.edits)
        played = played.filter_by(league_id=week.league.id)
        self.league = league_info(week)
        self.weeks = [
            _week_ref(*row) for row in tx.db.execute(played.order_by(Turn.season, Turn.week))
        ]
        self.deadlines = list(_coming_deadlines(week, self.league.deadline))
        self.rounds_ahead = list(_rounds_ahead(week))
        self.door = _front_door(week)
        self.revision = Revision(week.league.revision, tx.now)
        self.hints = week.game.archive_hints
        options = week.book.state.options
        self.rulebook = rules_of(week.game, options, tx.home.overrides, problems)

    def week_context(self, season: int, week: int) -> WeekContext:
        turn = find_turn(self._tx, self._week.league, season, week)
        return WeekContext(self.league, public_view(turn), turn.bulletin)


def _front_door(week: OpenWeek) -> FrontDoor:
    if week.league.ended:
        return FrontDoor(ended=True)
    address = week.home.config.address if week.settings.open else ""
    return FrontDoor(free_clubs(week), address, week.settings.contact)


def _rounds_ahead(week: OpenWeek) -> Iterator[Round]:
    for number in range(week.competition.week, week.competition.last_week + 1):
        then = msgspec.structs.replace(week.competition, week=number)
        if then.phase == "regular":
            yield Round(number, then.label, then.fixtures())


def _week_ref(season: int, week: int, digest: str, edits: int) -> WeekRef:
    """An edited week is a new one to the site. Week 0's digest names the league, and so stays."""
    return WeekRef(season, week, f"{digest}+{edits}" if edits and week else digest)


def _coming_deadlines(week: OpenWeek, deadline: datetime | None) -> Iterator[tuple[str, datetime]]:
    """To the end of the season, if every week is played on time."""
    if deadline is None:
        return
    competition, schedule = week.competition, week.settings.schedule()
    for number in range(competition.week, competition.last_week + 1):
        yield msgspec.structs.replace(competition, week=number).label, deadline
        deadline = schedule.fair_after(deadline).astimezone(week.settings.zone)


def write_archive(
    home: Home, slug: str, folder: Path, progress: Progress | None = None
) -> list[str]:
    """Bring the site up to date. Gives any problems with the home's own templates."""
    problems: list[str] = []
    with home.database.claim(f"archive-{slug.lower()}", wait=True), home.read() as tx:
        history = _StoredHistory(tx, OpenWeek.named(tx, slug), problems)
        problems += write_site(folder, history, home.overrides, progress)
    remember_site(home, slug.lower(), folder)
    return problems


def write_index(home: Home, folder: Path) -> list[str]:
    """Bring up to date the list of the leagues whose sites are in `folder`."""
    with home.database.claim("archive index", wait=True), home.read() as tx:
        weeks = [OpenWeek.of(tx, league) for league in queries.all_leagues(tx.db)]
        listings = [
            Listing(w.league.slug, w.settings.name, w.game.title, w.league.season, _front_door(w))
            for w in weeks
        ]
        return write_league_index(folder, listings, home.overrides)


def archive_versions(home: Home) -> dict[str, object]:
    """For each league, a value that changes whenever its archive should."""
    latest = (
        select(Turn.digest)
        .where(Turn.league_id == League.id)
        .order_by(Turn.season.desc(), Turn.week.desc())
        .limit(1)
        .scalar_subquery()
    )
    edits = select(func.sum(Turn.edits)).where(Turn.league_id == League.id).scalar_subquery()
    with home.read() as tx:
        managed = select(Manager.league_id, Manager.club).where(Manager.ended.is_(None))
        taken = tx.db.execute(managed).all()
        shown = (League.clock, League.deadline, League.settings, League.next_season)
        rows = tx.db.execute(select(League.id, League.slug, latest, edits, *shown))
        return {
            slug: (version, {club for league, club in taken if league == number})
            for number, slug, *version in rows
        }
