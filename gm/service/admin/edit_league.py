"""The game master's changes to a league. Whatever touches the play goes on the public record."""

import re
from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from gm.errors import Refusal
from gm.league.competition.season import Club, check_size
from gm.league.game import Adjustment
from gm.league.orders.arguments import name_key
from gm.league.orders.lines import plain_text
from gm.league.text import The, the
from gm.league.week_steps import NextSeason
from gm.service.config.league_file import club_code, club_name
from gm.service.config.settings import Settings, with_dates_as_text
from gm.service.config.toml import convert_table, read_values
from gm.service.home import Home, Transaction
from gm.service.open_week import OpenWeek
from gm.service.outbound.followers import all_followers, write_to_follower
from gm.service.outbound.outbox import Outbox
from gm.service.turns.deadlines import set_deadline, tell_deadline
from gm.service.week_status import (
    refuse_if_ended,
    running_deadline,
)

_BETWEEN_PAIRS = re.compile(r"[\s,;]+(?=[\w.]+ ?=)")


def read_pairs(words: Sequence[str]) -> dict[str, str]:
    """`key=value ...`, or one `key value`."""
    if len(words) == 2 and "=" not in words[0]:
        return {words[0]: words[1]}
    for word in words:
        if "=" not in word:
            raise Refusal(f'"{word}" has no value. Write each change as key=value.')
    return {key.strip(): value for key, _, value in (word.partition("=") for word in words)}


def read_typed_pairs(text: str) -> dict[str, str]:
    """As a phone types them: with capitals, with spaces in a value, and with or without quotes."""
    words = _BETWEEN_PAIRS.split(text) if "=" in text else text.split(maxsplit=1)
    pairs = {key.lower(): value.strip(' "') for key, value in read_pairs(words).items()}
    return {
        key: value.lower() if value.lower() in ("true", "false") else value
        for key, value in pairs.items()
    }


def change(home: Home, slug: str, pairs: dict[str, str]) -> list[str]:
    """Settings change at once, and the game's options next season. Says what was done."""
    typed = {key.removeprefix("options."): text for key, text in pairs.items()}
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        values = read_values(typed, Settings, week.game.options_type)
        settings = {key: values.pop(key) for key in Settings.__struct_fields__ if key in values}
        done = _change_options(tx, week, values) if values else []
        if settings:
            done += _change_settings(tx, week, settings)
        return done


def _change_settings(tx: Transaction, week: OpenWeek, changes: dict[str, Any]) -> list[str]:
    league = week.league
    week.settings = convert_table(
        with_dates_as_text(league.settings | changes), Settings, league.slug
    )
    league.settings = msgspec.to_builtins(week.settings)
    done = [f"{key} is now {league.settings[key]}." for key in changes]
    deadline = running_deadline(league)
    if deadline and deadline > tx.now:
        schedule = week.settings.schedule()
        if "holidays" in changes and schedule.on_holiday(deadline):
            deadline = next(schedule.after(deadline))
        moved = deadline != league.deadline
        set_deadline(league, week.settings, deadline, tx.now)
        if moved:
            tell_deadline(tx, week)
        done.append(
            f"The open week's deadline is {deadline.astimezone(schedule.zone):%a %d %b %H:%M %Z}."
        )
    return done


def _next_options(week: OpenWeek) -> dict[str, Any]:
    current: dict[str, Any] = msgspec.to_builtins(week.book.state.options)
    return week.league.next_season.options or current


def _plan_next_season(tx: Transaction, week: OpenWeek, changes: NextSeason, news: str) -> None:
    options = convert_table(
        changes.options or _next_options(week), week.game.options_type, week.league.slug
    )
    refuse_if_ended(week.league)
    check_size(len(week.competition.clubs) + len(changes.joining) - len(changes.leaving), options)
    week.league.next_season = changes
    week.publish(tx, "record", news)


def _change_options(tx: Transaction, week: OpenWeek, changes: dict[str, Any]) -> list[str]:
    asked = _next_options(week) | changes
    options = msgspec.to_builtins(
        convert_table(asked, week.game.options_type, week.league.slug, "options")
    )
    news = "From next season, " + ", ".join(f"{key} is {options[key]}" for key in changes) + "."
    _plan_next_season(tx, week, replace(week.league.next_season, options=options), news)
    return [news]


def add_club(home: Home, slug: str, code: str, name: str) -> str:
    club = Club(club_code(code), club_name(name))
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        changes = week.league.next_season
        if club.code in changes.leaving:
            changes = replace(changes, leaving=[c for c in changes.leaving if c != club.code])
            news = f"{The(week.competition.club(club.code).name)} stay in the league after all."
        else:
            for other in (*week.competition.clubs, *changes.joining):
                if other.code == club.code or name_key(other.name) == name_key(club.name):
                    raise Refusal(
                        f"{slug} has {the(other.name)} ({other.code}). Use another code and name."
                    )
            changes = replace(changes, joining=[*changes.joining, club])
            news = f"{The(club.name)} ({club.code}) join the league next season."
        _plan_next_season(tx, week, changes, news)
        return news


def remove_club(home: Home, slug: str, code: str) -> str:
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        changes = week.league.next_season
        staying = [club for club in changes.joining if club.code != code.upper()]
        if staying != changes.joining:
            changes, news = (
                replace(changes, joining=staying),
                f"{code.upper()} will not join after all.",
            )
        else:
            club = week.club(code)
            changes = replace(changes, leaving=sorted({*changes.leaving, club.code}))
            news = f"{The(club.name)} leave the league at the end of this season."
        _plan_next_season(tx, week, changes, news)
        return news


def announce(home: Home, slug: str, text: str, *, at_once: bool = False) -> None:
    """For the next report, and with `at_once` by mail as well.

    The waiting list gets no report, so it always has the announcement by mail.
    """
    if not plain_text(text):
        raise Refusal("The announcement is empty. Give its text in quotes.")
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        refuse_if_ended(week.league)
        week.publish(tx, "announcement", plain_text(text))
        outbox = Outbox.within(tx)
        subject = f"{week.settings.name}: from the game master"
        letter = outbox.plain_message(subject, plain_text(text))
        if at_once:
            for manager in week.managers.values():
                outbox.to_club(week, manager, "announcement", letter)
        why = "You get this as you are on the waiting list. To unsubscribe gives up your place."
        for_the_list = outbox.plain_message(subject, plain_text(text), why)
        for follower in all_followers(tx, week):
            if follower.kind == "waiting":
                write_to_follower(outbox, week, follower, "announcement", for_the_list)
            elif at_once:
                write_to_follower(outbox, week, follower, "announcement", letter)


def rule_on_trade(
    home: Home, slug: str, ruling: Literal["approve", "veto"], number: int, reason: str
) -> str:
    return adjust(home, slug, Adjustment(ruling, "", str(number), reason=reason))


def adjust(home: Home, slug: str, adjustment: Adjustment) -> str:
    """Make it from the start of the open week. It is published, and replayed with that week."""
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        refuse_if_ended(week.league)
        adjustment.club = adjustment.club and week.club(adjustment.club).code
        adjustment.reason = plain_text(adjustment.reason)
        text = week.adjust(adjustment)
        if adjustment.reason not in text:
            text += f" The reason: {adjustment.reason}"
        week.publish(tx, "adjustment", text, club=adjustment.club or None, adjustment=adjustment)
        return text
