"""When deadlines fall: `Friday 18:00`, `Tuesday, Friday 6pm` or `daily 07:30`, less holidays."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import count, pairwise

from gm.errors import Refusal
from gm.league.orders.lines import plain_text

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SCHEDULE = re.compile(r"(\D+?)(?: at)? (\d{1,2})(?:[:.](\d\d))? ?(am|pm)?", re.ASCII)
_SPAN = re.compile(r"\+?(\d{1,4}) ?([a-z]+)", re.ASCII)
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
    """A length of time: 90m, 36h, 2d, "1 week"."""
    if match := _SPAN.fullmatch(text.strip().lower()):
        for unit in _UNITS:
            if unit.startswith(match[2]):
                return timedelta(**{unit: int(match[1])})
    raise Refusal(f'"{text}" is not a length of time. Write it like 90m, 36h or 2d.')


def read_moment(text: str, zone: tzinfo, now: datetime) -> datetime:
    """A moment: `2027-03-05 18:00` or `Friday 18:00` in the league's zone, `+2d`, or `now`."""
    text = text.strip()
    if text.lower() == "now":
        return now
    if text.startswith("+"):
        return now + read_span(text)
    try:
        if text[:1].isalpha():
            return next(read_schedule(text, zone).after(now))
        if ":" in text:
            moment = datetime.fromisoformat(text)
            return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError, Refusal):
        pass
    raise Refusal(f'"{text}" is not a time. Write "2027-03-05 18:00", "Friday 18:00", +2d or now.')
