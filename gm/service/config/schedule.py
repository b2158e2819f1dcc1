"""When deadlines fall: `Friday 18:00`, `Tuesday, Friday 6pm` or `daily 07:30`, less holidays."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import count, pairwise

from gm.errors import Refusal
from gm.league.orders.lines import plain_text

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_DAYS_AHEAD = {"today": 0, "tomorrow": 1}
_NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}
_TIME = r"(?: at)? (\d{1,2})(?:[:.](\d\d))? ?(am|pm)?"
_SCHEDULE = re.compile(rf"(\D+?){_TIME}", re.ASCII)
_DAY_AND_TIME = re.compile(rf"(.+?),?{_TIME}", re.ASCII)
_WEEKDAY, _YEAR = r"(?:(?P<weekday>[a-z]+),? )?", r"(?:,? (?P<year>\d{4}))?"
_DAY, _MONTH = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?", r"(?P<month>[a-z]{3,})"
_DAY_FIRST = re.compile(f"{_WEEKDAY}{_DAY} {_MONTH}{_YEAR}", re.ASCII)
_MONTH_FIRST = re.compile(f"{_WEEKDAY}{_MONTH} {_DAY}{_YEAR}", re.ASCII)
_JUST_PASSED = timedelta(days=60)
_SPAN = re.compile(rf"\+?(?:(\d{{1,4}}) ?|({'|'.join(_NUMBER_WORDS)}) )([a-z]+)", re.ASCII)
_UNITS = ("seconds", "minutes", "hours", "days", "weeks")
_LONGEST_HOLIDAY = timedelta(days=366)


@dataclass(frozen=True)
class Schedule:
    weekdays: tuple[int, ...]
    at: time
    zone: tzinfo
    holidays: tuple[tuple[date, date], ...] = ()

    def after(self, moment: datetime) -> Iterator[datetime]:
        """Every later deadline, in UTC.

        There is one for each local date, so daylight saving neither skips nor doubles any: a time
        that the clocks skip falls an hour later, and one that they repeat falls the first time.
        """
        first = moment.astimezone(self.zone).date()
        for day in (first + timedelta(days) for days in count()):
            deadline = datetime.combine(day, self.at, self.zone).astimezone(UTC)
            if (
                day.weekday() in self.weekdays
                and deadline > moment
                and not self.on_holiday(deadline)
            ):
                yield deadline

    def on_holiday(self, moment: datetime) -> bool:
        day = moment.astimezone(self.zone).date()
        return any(start <= day <= end for start, end in self.holidays)

    @property
    def shortest_gap(self) -> timedelta:
        days = (*self.weekdays, self.weekdays[0] + 7)
        return timedelta(min(later - earlier for earlier, later in pairwise(days)))

    def fair_after(self, moment: datetime) -> datetime:
        """The first deadline that leaves managers at least half of their usual time."""
        return next(self.after(moment + self.shortest_gap / 2))


def read_schedule(text: str, zone: tzinfo, holidays: Sequence[str] = ()) -> Schedule:
    match = _SCHEDULE.fullmatch(plain_text(text).lower())
    weekdays = _weekdays(match[1]) if match else ()
    at = _time_of_day(*match.groups()[1:]) if match else None
    if not weekdays or at is None:
        raise Refusal(
            f'deadline = "{text}" cannot be read. Write it like "Friday 18:00", '
            '"Tuesday, Friday 18:00" or "daily 07:30".'
        )
    return Schedule(weekdays, at, zone, tuple(map(_holiday, holidays)))


def _weekdays(text: str) -> tuple[int, ...]:
    if text in ("daily", "every day"):
        return tuple(range(7))
    found = set()
    for word in re.findall(r"[^\s,&/]+", text):
        days = [n for n, day in enumerate(_DAYS) if len(word) > 2 and f"{day}s".startswith(word)]
        if not days and word not in ("and", "every"):
            return ()
        found.update(days)
    return tuple(sorted(found))


def _time_of_day(hours: str, minutes: str | None, half: str | None) -> time | None:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or not (1 <= hour <= 12 if half else hour < 24 and minutes):
        return None
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    return time(hour, minute)


def _holiday(text: str) -> tuple[date, date]:
    first, _, last = text.partition("..")
    try:
        start, end = date.fromisoformat(first.strip()), date.fromisoformat((last or first).strip())
        if timedelta() <= end - start <= _LONGEST_HOLIDAY:
            return start, end
    except ValueError:
        pass
    raise Refusal(
        f'holidays: "{text}" cannot be read. Give a date, or a range of up to a year, '
        'like "2027-12-20..2028-01-03".'
    )


def read_span(text: str) -> timedelta:
    """A length of time: 90m, 36h, 2d, "a week"."""
    if match := _SPAN.fullmatch(text.strip().lower()):
        number = int(match[1]) if match[1] else _NUMBER_WORDS[match[2]]
        for unit in _UNITS:
            if unit.startswith(match[3]):
                return timedelta(**{unit: number})
    raise Refusal(f'"{text}" is not a length of time. Write it like 90m, 36h or 2d.')


def read_moment(text: str, zone: tzinfo, now: datetime) -> datetime:
    """A day and a time in the league's zone, such as `5 March 18:00`; or `+2d`, or `now`."""
    text = text.strip()
    if text.lower() == "now":
        return now
    if text.startswith("+"):
        return now + read_span(text)
    with suppress(ValueError, OverflowError, Refusal):
        if match := _DAY_AND_TIME.fullmatch(plain_text(text).lower()):
            day = _read_day(match[1], now.astimezone(zone).date())
            if day and (at := _time_of_day(*match.groups()[1:])):
                return datetime.combine(day, at, zone).astimezone(UTC)
        if text[:1].isalpha():
            return next(read_schedule(text, zone).after(now))
        if ":" in text:
            moment = datetime.fromisoformat(text)
            return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    raise Refusal(
        f'"{text}" is not a time. Write a day and a time, like "Friday 18:00", "tomorrow 8pm", '
        '"5 March 18:00" or "2027-03-05 18:00", or else +2d or now.'
    )


def _read_day(text: str, today: date) -> date | None:
    """A date, if it is given in one of the ways that can mean only one. 5/3 is not."""
    if text in _DAYS_AHEAD:
        return today + timedelta(_DAYS_AHEAD[text])
    if text.count("-") == 2:
        return date.fromisoformat(text)
    match = _DAY_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text)
    months = [n for n, name in enumerate(_MONTHS, 1) if match and name.startswith(match["month"])]
    if not (match and months):
        return None
    month, day = months[0], int(match["day"])
    # A date that has only just passed is a slip, and must not become one that is a year away.
    earliest = today - _JUST_PASSED
    year = match["year"] or earliest.year + ((month, day) < (earliest.month, earliest.day))
    found = date(int(year), month, day)
    if match["weekday"] and _weekdays(match["weekday"]) != (found.weekday(),):
        return None
    return found
