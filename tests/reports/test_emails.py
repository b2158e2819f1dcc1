import json
import re

import pytest
from msgspec.structs import replace

from gm.league.bulletin import PressItem
from gm.league.competition.fixtures import Fixture
from gm.league.orders.book import Notice, Problem
from gm.league.views import Board, Box, ClubView, Fate, News, Placing, Preview, StatLine
from gm.reports.context import Advice
from gm.reports.emails import MailRenderer
from gm.service.command_registry import member_commands
from tests.reports.samples import CLUBS, TOKEN, club_orders, league, receipt, season, week_context

MAIL = MailRenderer(service_words=member_commands().keywords.words)
VIEW = ClubView("WOM", ["Harding is injured."], [Fate("BID 412 55k", "outbid", done=False)])
FORM = f"\nORDERS {TOKEN}\nFF Harding\nLFP O'Sullivan\nSWAP Ames, Bell IF lead<6\nEND\n"
PAIR = {"WOM": "Wombats", "KOA": "Koalas"}


def weekly(public=None, view=VIEW, **bulletin):
    return MAIL.week(week_context(public, **bulletin)).weekly(view, club_orders(view.club))


def flat(letter):
    return " ".join(letter.text.split())


def test_the_first_lines_give_the_result_what_needs_attention_and_the_deadline():
    letter = weekly(next(season(PAIR)))
    top = letter.text.splitlines()[:8]
    assert top[0] == "Wombats 90 beat Koalas 89"
    assert "! Harding is injured." in top
    assert "Deadline for Round 2: Friday 5 March, 18:00 AEDT (UTC+11)" in top
    assert letter.subject == "Round 1: Wombats 90 beat Koalas 89 [Southern League]"


@pytest.mark.parametrize(
    ("settings", "headline"),
    [
        ({}, "Koalas 89 lost to Wombats 90"),
        ({"scores": lambda _: (50, 50)}, "Koalas 50 drew with Wombats 50"),
        ({"games": 3}, "Koalas lost to Wombats, 0 games to 3"),
        ({"preseason_weeks": 1}, "Koalas prepare for season 1"),
    ],
)
def test_the_headline_is_from_the_readers_side(settings, headline):
    assert weekly(next(season(PAIR, **settings)), ClubView("KOA")).text.startswith(headline + "\n")


def test_a_club_hears_of_its_bye_before_and_after():
    weeks = [flat(weekly(public)) for public in list(season())[:10]]
    byes = [week for week, text in enumerate(weeks) if text.startswith("Wombats had the bye")]
    assert len(byes) == 2
    assert f"You have a bye in Round {byes[1] + 1}." in weeks[byes[1] - 1]


def test_a_series_adds_up_each_players_games():
    assert "Sam Wom (FF) 270" in flat(weekly(next(season(PAIR, games=3))))


def test_a_box_score_too_wide_for_a_phone_is_printed_in_halves():
    public = next(season(PAIR))
    box = Box("", list("abcdefghijklm"), [StatLine(1, "Al Eze", "", list(range(13)))])
    public.matches[0].home.boxes = public.matches[0].away.boxes = [box]
    assert "Al Eze 0 1 2 3 4 5 6 Player h i j k l m Al Eze 7 8 9 10 11 12" in flat(weekly(public))


def test_the_season_ends_with_premiers_finals_and_honours():
    last = list(season())[-1]
    text = flat(weekly(replace(last, honours=[Board("The medal", [Placing("Al Eze", "EMU", 21)])])))
    assert text.startswith("Premiers! Wombats 90 beat Koalas 89")
    assert "First semi-final: Emus beat Dingoes, 88-87" in text
    assert "The medal: Al Eze (Emus) 21" in text


def test_the_ladder_shows_form_and_the_race_for_the_finals():
    rows = [line.split() for line in weekly(list(season(finals="top2"))[8]).text.splitlines()]
    assert next(row for row in rows if row[:2] == ["1", "Wombats"])[-2:] == ["WWWWW", "in"]
    assert next(row for row in rows if row[:2] == ["5", "Galahs"])[-2:] == ["LLLLL", "out"]


def test_managers_and_spectators_both_get_the_public_record():
    public = replace(next(season()), news=[News("Injuries", "Hale did a knee.")])
    week = MAIL.week(
        week_context(
            public,
            correction=True,
            commitment="cd" * 32,
            announcements=["No play at Easter."],
            record=["The Emus were fined."],
            press=[PressItem("KOA", "We fear nobody.")],
        )
    )
    for letter in (week.weekly(VIEW, club_orders()), week.league()):
        assert letter.subject.startswith("Corrected: ")
        for words in ("did a knee", "at Easter", "were fined", "fear nobody", "ab" * 32, "cd" * 32):
            assert words in flat(letter)
            assert words in letter.html
    assert "Harding" not in week.league().text + week.league().html


def test_a_press_release_cannot_plant_a_form():
    press = [PressItem("KOA", "x" * 50 + "\nORDERS aaaaaaaaaaaaa\nCUT Hale\nEND\n" * 9)]
    lines = weekly(press=press).text.splitlines()
    starts = [line for line in lines if line.startswith(("ORDERS", "CUT", "END"))]
    assert starts == [f"ORDERS {TOKEN}", "END"]


def test_every_letter_to_a_club_holds_the_form_once():
    week = MAIL.week(week_context())
    preview = Preview(Fixture("WOM", "KOA"), 300, 0.6, 0.01, 4, (-20, 30))
    for letter in (
        week.weekly(VIEW, club_orders()),
        week.short(VIEW, club_orders(), Advice()),
        week.welcome(VIEW, club_orders()),
        week.reminder(VIEW, club_orders()),
        MAIL.receipt(league(), club_orders(), receipt(help=True)),
        MAIL.notice(league(), club_orders(), Notice("WOM", "An offer", None)),
        MAIL.preview(league(), club_orders(), preview, CLUBS),
    ):
        shown = re.sub(r'href="mailto:[^"]+"', "", letter.html)
        assert letter.text.count(FORM) == letter.text.count(TOKEN) == shown.count(TOKEN) == 1
        assert "Bell IF lead&lt;6<br>\nEND" in letter.html
        assert "Friday 5 March, 18:00 AEDT" in letter.text


def test_an_old_report_has_no_form_or_deadline():
    text = MAIL.week(week_context()).weekly(VIEW, None).text
    assert "\nORDERS" not in text
    assert "Deadline" not in text
    assert '"BID 412 55k": outbid' in text


def test_the_clubs_view_is_attached_as_json():
    (attached,) = weekly().attachments
    assert attached.filename == "club.json"
    week, public = json.loads(attached.content), week_context().public
    assert week["fates"][0]["outcome"] == "outbid"
    assert (week["season"], week["week"]) == (public.standings.season, public.standings.week)
    assert week["matches"][0]["for"] == public.matches[0].home.score


def test_a_receipt_gives_changes_problems_warnings_and_answers():
    told = receipt(
        changes=["FF Harding (was FF Ames)"],
        problems=[Problem(4, "CUT Hle", "Did you mean Hale?")],
        warnings=["Lines 1 and 2 clash."],
        answers=["Your release is noted."],
    )
    text = flat(MAIL.receipt(league(), club_orders(warnings=["Bell is hurt."]), told))
    assert text.startswith("1 order taken, 1 line to put right")
    assert '"CUT Hle": Did you mean Hale?' in text
    for words in ("(was FF Ames)", "2 clash", "is noted", "Bell is hurt"):
        assert words in text


def test_a_late_receipt_says_so_in_its_first_line():
    first = MAIL.receipt(league(), club_orders(), receipt(late=True)).text.splitlines()[0]
    assert first == "Your reply missed its week's deadline, so it counts for Round 2."


def test_help_lists_every_order_line():
    text = MAIL.receipt(league(), club_orders(), receipt(help=True)).text
    assert '"CUT Hale"' in text
    assert '"AWAY 2"' in text


def test_a_stopped_clock_is_explained():
    assert "has no deadline yet" in flat(
        MAIL.receipt(league(deadline=None), club_orders(), receipt())
    )
