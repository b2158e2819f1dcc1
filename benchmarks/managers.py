"""Leagues for the daemon to run, and the orders that their managers send."""

import msgspec

from gm.league.dice import Dice
from gm.service.admin.create_league import create_league
from gm.service.config.league_file import read_plan
from gm.service.members.managers import add_manager
from gm.service.open_week import OpenWeek

CLUBS = 18


def found(home, slug, seed, clubs, managers=None, **settings):
    """A SPARF league with no pre-season, so that there are matches from its first week."""
    plan = read_plan("sparf", clubs)
    plan.managers = managers or {}
    plan.settings = msgspec.structs.replace(plan.settings, **settings)
    plan.setup.options = msgspec.structs.replace(plan.setup.options, preseason_weeks=0)
    create_league(home, slug, plan, seed)


def found_with_managers(home, slug, **settings):
    """Such a league, whose slug ends in its seed, with a manager at each club and no welcomes."""
    found(home, slug, int(slug.removeprefix("league")), CLUBS, **settings)
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        for club in week.competition.codes:
            add_manager(tx, week, club, [f"{club.lower()}.{slug}@example.org"])


def advice(home, slug):
    """By club, the full set of orders that a computer manager would give in the open week."""
    with home.read() as tx:
        week = OpenWeek.named(tx, slug)
    dice = Dice(week.key).part("advice", week.league.week)
    return {club: week.game.advise(week.book, club, dice.part(club)) for club in week.managers}
