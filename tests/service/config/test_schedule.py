from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from gm.errors import Refusal
from gm.service.config.schedule import read_moment, read_schedule

MELBOURNE = ZoneInfo("Australia/Melbourne")


def local(schedule, start, count):
    moments = islice(schedule.after(datetime(*start, tzinfo=MELBOURNE)), count)
    return [f"{moment.astimezone(MELBOURNE):%a %d %H:%M %Z}" for moment in moments]


def test_several_days_a_week():
    schedule = read_schedule("Tue and Fridays at 6pm", MELBOURNE)
    assert local(schedule, (2027, 3, 1), 3) == [
        f"{day} 18:00 AEDT" for day in ("Tue 02", "Fri 05", "Tue 09")
    ]


def test_the_night_the_clocks_go_back_has_one_deadline():
    schedule = read_schedule("daily 02:30", MELBOURNE)
    assert local(schedule, (2027, 4, 3), 3) == [
        "Sat 03 02:30 AEDT",
        "Sun 04 02:30 AEDT",
        "Mon 05 02:30 AEST",
    ]


def test_the_night_the_clocks_go_forward_still_has_one():
    schedule = read_schedule("daily 02:30", MELBOURNE)
    assert local(schedule, (2027, 10, 2), 3) == [
        "Sat 02 02:30 AEST",
        "Sun 03 03:30 AEDT",
        "Mon 04 02:30 AEDT",
    ]


def test_holidays_have_no_deadline():
    schedule = read_schedule("Friday 18:00", MELBOURNE, ["2027-03-05", "2027-03-10..2027-03-20"])
    assert local(schedule, (2027, 3, 1), 1) == ["Fri 26 18:00 AEDT"]


@pytest.mark.parametrize(("late_by", "next_day"), [(0, 12), (3, 12), (4, 19), (20, 2)])
def test_after_downtime_managers_get_at_least_half_their_usual_time(late_by, next_day):
    played = datetime(2027, 3, 5, 18, tzinfo=UTC) + timedelta(days=late_by)
    assert read_schedule("Friday 18:00", UTC).fair_after(played).day == next_day


@pytest.mark.parametrize(
    "text", ["Fryday 18:00", "Friday", "Friday 25:00", "Friday 6", "18:00", ""]
)
def test_an_unreadable_schedule_is_refused_with_examples(text):
    with pytest.raises(Refusal, match="Write it like"):
        read_schedule(text, UTC)


def test_a_moment_is_in_the_leagues_zone_unless_it_says_otherwise():
    now = datetime(2027, 3, 1, tzinfo=UTC)
    texts = ("2027-03-05 18:00", "Friday 18:00", "2027-03-05T07:00Z", "+103h")
    assert {read_moment(text, MELBOURNE, now) for text in texts} == {now + timedelta(hours=103)}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("tomorrow 8pm", "2027-01-01 20:00"),
        ("Today at 23:30", "2026-12-31 23:30"),
        ("12 Jan 8pm", "2027-01-12 20:00"),
        ("Tue 12th January, 20:00", "2027-01-12 20:00"),
        ("Jan 12, 2028 at 8.30 pm", "2028-01-12 20:30"),
        ("2027-01-12 8pm", "2027-01-12 20:00"),
        ("24 December 20:00", "2026-12-24 20:00"),
    ],
)
def test_a_moment_may_be_written_as_people_write_it(text, meant):
    moment = read_moment(text, MELBOURNE, datetime(2026, 12, 30, 22, tzinfo=UTC))
    assert f"{moment.astimezone(MELBOURNE):%Y-%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    "text", ["5/3 18:00", "12 Jan", "12 Jan 8", "Mon 12 Jan 8pm", "30 Feb 8pm", "next Friday 8pm"]
)
def test_a_moment_that_could_mean_two_things_or_none_is_refused(text):
    with pytest.raises(Refusal, match="Write a day and a time"):
        read_moment(text, UTC, datetime(2026, 12, 31, tzinfo=UTC))
