"""What the game master looks at: leagues, clubs and orders, as plain JSON."""

from typing import Any

import msgspec

from gm.service.config.settings import settings_from
from gm.service.home import Home
from gm.service.open_week import OpenWeek
from gm.service.orders.by_hand import open_week_as
from gm.service.outbound.report_context import league_info
from gm.service.week_status import (
    running_deadline,
)
from gm.store import queries
from gm.store.tables import League

Json = dict[str, Any]


def _summary(league: League) -> Json:
    settings = settings_from(league.settings)
    deadline = running_deadline(league)
    return {
        "slug": league.slug,
        "name": settings.name,
        "game": league.game,
        "season": league.season,
        "week": league.week,
        "clock": "ended" if league.ended else league.clock,
        "deadline": deadline and deadline.astimezone(settings.zone).isoformat(timespec="seconds"),
    }


def leagues(home: Home) -> list[Json]:
    with home.read() as tx:
        return [_summary(league) for league in queries.all_leagues(tx.db)]


def _club(week: OpenWeek, code: str) -> Json:
    club, manager = week.competition.club(code), week.managers.get(code)
    return {
        "code": code,
        "name": club.name,
        "division": club.division,
        "conference": week.competition.conference(code),
        "run_by": week.control().get(code, "computer"),
        "addresses": manager.emails if manager else [],
    }


def league(home: Home, slug: str) -> Json:
    with home.read() as tx:
        week = OpenWeek.named(tx, slug)
        waiting = queries.followers_of(tx.db, week.league.id, "waiting")
        spectators = queries.followers_of(tx.db, week.league.id, "spectator")
    competition = week.competition
    ladder = [
        msgspec.to_builtins(row)
        | {"division": division, "percentage": round(row.percentage, 1)}
        | {"conference": competition.conference(row.club)}
        for division in competition.divisions
        for row in competition.ladder(division)
    ]
    return {
        **_summary(week.league),
        "status": week.status(tx.now).value,
        "phase": competition.phase,
        "label": competition.label,
        "weeks": competition.last_week,
        "clubs": [_club(week, code) for code in competition.codes],
        "ladder": ladder,
        "fixtures": msgspec.to_builtins(competition.fixtures()),
        "premiers": msgspec.to_builtins([won for won in competition.premiers if won.division == 1]),
        "division_premiers": msgspec.to_builtins(competition.premiers),
        "waiting_list": [follower.address for follower in waiting],
        "spectators": [follower.address for follower in spectators],
        "settings": week.league.settings,
        "options": league_info(week).options,
        "next_season": msgspec.to_builtins(week.league.next_season),
        "last_season": week.league.last_season,
        "pending_changes": [item.text for item in week.items if item.kind != "press"],
        "free_agents": [],  # Every league has this key, even if its game has no market.
        **msgspec.to_builtins(week.game.to_json(week.book.state)),
    }


def club(home: Home, slug: str, name: str) -> Json:
    with home.read() as tx:
        week = OpenWeek.named(tx, slug)
    code = week.club(name).code
    details: Json = msgspec.to_builtins(week.book.to_json(code))
    return _club(week, code) | details


def orders(home: Home, slug: str, name: str) -> Json:
    with home.read() as tx:
        week, code = open_week_as(tx, slug, name)
    return {"orders": week.book.in_force(code), "warnings": week.book.warnings(code)}


def as_pairs(values: Json) -> list[str]:
    """Settings or options, each as `gm league set` and SET take it."""
    return [
        f"{key}={msgspec.json.encode(value).decode()}"
        for key, value in values.items()
        if value is not None
    ]
