"""Creating a league."""

import re
import secrets

import msgspec

from gm.errors import Refusal
from gm.league.bulletin import Bulletin
from gm.league.dice import commitment, season_key, secret_from_seed
from gm.league.week import Inputs, setup
from gm.service.config.league_file import LeaguePlan
from gm.service.home import Home
from gm.service.members import managers
from gm.service.move_clocks import sync_move_clocks
from gm.service.open_week import OpenWeek
from gm.service.outbound.stored_reports import send_welcome, week_renderer
from gm.service.outbound.tokens import CODE_LENGTH, new_token
from gm.service.turns.records import turn_row
from gm.store import queries
from gm.store.tables import League


def valid_slug(slug: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", slug.lower()):
        raise Refusal(
            f'"{slug}" will not do as a slug. Use up to 32 letters, digits and hyphens, like south.'
        )
    return slug.lower()


def create_league(home: Home, slug: str, plan: LeaguePlan, seed: int | None = None) -> None:
    """Create it, with its clock waiting, and queue a welcome for each manager."""
    slug = valid_slug(slug)
    secret = secrets.token_bytes(32) if seed is None else secret_from_seed(seed)
    key = season_key(secret, 1)
    played = setup(plan.game, plan.setup, key)
    plan.settings.name = plan.settings.name or slug.replace("-", " ").title()
    with home.write() as tx:
        if queries.find_league(tx.db, slug):
            raise Refusal(f'There is already a league "{slug}". Choose another slug.')
        league = League(
            slug=slug,
            game=plan.game.name,
            secret=secret,
            settings=msgspec.to_builtins(plan.settings),
            invitation=new_token(CODE_LENGTH),
            season=1,
            week=1,
        )
        tx.db.add(league)
        tx.db.flush()
        bulletin = Bulletin(played_at=tx.now, digest="", commitment=commitment(key))
        turn = turn_row(league, plan.game, key, Inputs({}), played, bulletin, "", tx.now)
        tx.db.add(turn)
        week = OpenWeek(home, league, played.snapshot, {})
        for code, addresses in plan.managers.items():
            usable = [managers.usable_address(home, address) for address in addresses]
            managers.add_manager(tx, week, week.club(code).code, usable)
        renderer = week_renderer(week, turn) if week.managers else None
        for manager in week.managers.values():
            send_welcome(tx, week, manager, renderer)
        sync_move_clocks(tx, week)
