"""What readers subscribe to: an Atom feed of the weeks, and a calendar of the deadlines."""

import re
import uuid
from datetime import UTC, datetime
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from icalendar import Calendar, Event

from gm.league.text import The
from gm.reports.archive.links import week_path
from gm.reports.archive.stats.season import Score, Season, Week
from gm.reports.context import LeagueInfo

FEED_WEEKS = 30
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")


def _printable(text: str) -> str:
    """Drop control characters, which neither XML nor a calendar can hold, even escaped."""
    return " ".join(_UNPRINTABLE.sub("", text).split())


def _identity(first_digest: str, *parts: object) -> uuid.UUID:
    """An id that is the same wherever the site is put, and is no other league's."""
    return uuid.uuid5(uuid.NAMESPACE_OID, "/".join(map(str, (first_digest, *parts))))


def _add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    element.text = _printable(text) or None
    return element


def _stamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _in_words(score: Score, names: dict[str, str]) -> str:
    first, second = score.in_order
    return f"{names[first]} {score.text(first)} {score.verb} {names[second]} {score.text(second)}"


def _summary(season: Season, week: Week) -> Element:
    names = season.names
    lines = [_in_words(score, names) for score in season.scores if score.week == week.number]
    if week is season.weeks[-1]:
        lines += [f"{The(names[won.club])} are premiers." for won in season.standings.premiers]
    page = Element("div", xmlns="http://www.w3.org/1999/xhtml")
    for line in lines + week.bulletin.announcements or ["No matches this week."]:
        _add(page, "p", line)
    return page


def atom(league: LeagueInfo, first_digest: str, seasons: list[Season]) -> bytes:
    """The feed of recent weeks. Its links are relative unless the league has an `archive_url`."""
    base = (
        league.archive_url.removesuffix("index.html").rstrip("/") + "/"
        if league.archive_url
        else ""
    )
    weeks = [(season, week) for season in seasons for week in season.weeks][-FEED_WEEKS:]
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "title", league.name)
    _add(feed, "id", _identity(first_digest).urn)
    _add(feed, "updated", _stamp(weeks[-1][1].bulletin.played_at))
    _add(_add(feed, "author"), "name", league.name)
    _add(feed, "link", href=f"{base}index.html")
    _add(feed, "link", href=f"{base}feed.xml", rel="self")
    for season, week in reversed(weeks):
        entry = _add(feed, "entry")
        corrected = " (corrected)" if week.bulletin.correction else ""
        _add(entry, "title", f"Season {season.number}: {week.label}{corrected}")
        _add(entry, "id", _identity(first_digest, season.number, week.number).urn)
        _add(entry, "updated", _stamp(week.bulletin.played_at))
        _add(entry, "link", href=base + week_path(season.number, week.number))
        _add(entry, "content", type="xhtml").append(_summary(season, week))
    written: bytes = ElementTree.tostring(feed, encoding="utf-8", xml_declaration=True)
    return written


def calendar(
    league: LeagueInfo,
    first_digest: str,
    seasons: list[Season],
    deadlines: list[tuple[str, datetime]],
) -> bytes:
    """The coming deadlines. Each is known by its week, so a moved one moves for readers too."""
    name = _printable(league.name)
    ical = Calendar()
    ical.add("prodid", "-//sparf-gm//archive//EN")
    ical.add("version", "2.0")
    ical.add("name", name)
    ical.add("x-wr-calname", name)
    played = sum(len(season.weeks) for season in seasons)
    for week, (label, due) in enumerate(deadlines, played):
        event = Event()
        event.add("uid", str(_identity(first_digest, "deadline", week)))
        event.add("dtstamp", seasons[-1].weeks[-1].bulletin.played_at.astimezone(UTC))
        event.add("dtstart", due.astimezone(UTC))
        event.add("summary", f"{name}: orders due for {_printable(label)}")
        event.add("transp", "TRANSPARENT")
        ical.add_component(event)
    written: bytes = ical.to_ical()
    return written
