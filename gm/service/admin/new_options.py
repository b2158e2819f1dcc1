"""Turning on, in an older league, the rules that a preset has gained since it was founded."""

import msgspec

from gm.errors import Refusal
from gm.service.admin import edit_league
from gm.service.config.league_file import read_plan
from gm.service.home import Home
from gm.service.open_week import OpenWeek
from gm.store import queries


def adopt_new_options(home: Home, slug: str, source: str = "") -> list[str]:
    """From next season. An option that the league began with, or has changed, stays as it is."""
    with home.read() as tx:
        week = OpenWeek.named(tx, slug)
        founding = tx.db.scalars(queries.turns_of(week.league.id).limit(1)).one()
        begun_with = msgspec.json.decode(founding.state)["options"]
    source = source or week.game.name
    plan = read_plan(source)
    if plan.game.name != week.game.name:
        raise Refusal(
            f"{source} is for {plan.game.title}, and {slug} plays {week.game.title}. Name one of "
            "that game's presets: gm league presets lists them."
        )
    default = msgspec.to_builtins(week.game.options_type())
    coming = week.league.next_season.options or msgspec.to_builtins(week.book.state.options)
    changes = {
        name: msgspec.json.encode(value).decode()
        for name, value in msgspec.to_builtins(plan.setup.options).items()
        if name not in begun_with and coming.get(name, default[name]) == default[name] != value
    }
    if not changes:
        return [f"{source} has no new option for {slug}. Change any other with gm league set."]
    return edit_league.change(home, slug, changes)
