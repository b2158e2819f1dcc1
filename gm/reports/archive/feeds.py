"""What readers subscribe to: an Atom feed of the weeks, and a calendar of the deadlines."""

import re
import uuid
from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from zoneinfo import ZoneInfo

from icalendar import Calendar, Component, Event

from gm.league.text import The
from gm.reports.archive.links import week_path
from gm.reports.archive.source import History
from gm.reports.archive.stats.score import Score
from gm.reports.archive.stats.season import Season, Week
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


def _events(history: History, latest: Week) -> Iterator[Event]:
    """The coming deadlines, each known by its week; or a note, as a calendar may not be empty."""
    name, first_digest = _printable(history.league.name), history.weeks[0].digest
    entries: list[tuple[str, date, str]] = [
        ("deadline", due.astimezone(UTC), f"orders due for {label}")
        for label, due in history.deadlines
    ]
    if not entries:
        day = latest.bulletin.played_at.astimezone(ZoneInfo(history.league.timezone)).date()
        entries = [("no deadline", day, "the next deadline is not set")]
    for week, (kind, start, words) in enumerate(entries, len(history.weeks)):
        event = Event()
        event.add("uid", str(_identity(first_digest, kind, week)))
        event.add("dtstart", start)
        event.add("summary", f"{name}: {_printable(words)}")
        event.add("transp", "TRANSPARENT")
        yield event


def _published(file: Path) -> dict[str, Component]:
    """The events of the calendar that is about to be replaced, if it can be read."""
    try:
        events = Calendar.from_ical(file.read_bytes()).walk("VEVENT")
    except (FileNotFoundError, ValueError):
        return {}
    return {str(event.get("uid")): event for event in events}


def calendar(history: History, latest: Week, file: Path) -> bytes:
    """The calendar that is to replace `file`.

    Calendar programs take a change only if its SEQUENCE is higher. A new or changed event gets at
    least the league's revision, so that this holds even if the site is written into a new folder.
    """
    name, revision = _printable(history.league.name), history.revision
    ical = Calendar()
    ical.add("prodid", "-//sparf-gm//archive//EN")
    ical.add("version", "2.0")
    ical.add("name", name)
    ical.add("x-wr-calname", name)
    published = _published(file)
    for event in _events(history, latest):
        before = published.get(str(event["uid"]))
        sequence, stamp = revision.number, revision.at
        if before is not None:
            had = int(before.get("sequence", 0))
            sequence = max(sequence, had + 1)
            if all(before.decoded(key) == event.decoded(key) for key in ("dtstart", "summary")):
                sequence, stamp = had, before.decoded("dtstamp")
        event.add("sequence", sequence)
        event.add("dtstamp", stamp.astimezone(UTC))
        ical.add_component(event)
    written: bytes = ical.to_ical()
    return written
