"""The deadline, the reports and the turn of the season."""

import msgspec
import pytest

from gm.games.straba import GAME
from gm.games.straba.engine.formations import format_squares
from gm.games.straba.engine.moves import read_move
from gm.league import week
from gm.league.competition.season import Club
from gm.league.week_steps import NextSeason
from gm.reports.context import Form
from gm.reports.emails import MailRenderer
from tests.games.straba.league import League
from tests.reports import samples


def test_the_deadline_finishes_the_game_and_marks_the_stand_ins_moves():
    league = League()
    league.inputs.control[league.second] = "computer"
    league.mail(league.first, "GAME 1 MOVE 1 f10>f14")
    inputs = (GAME, league.snapshot, league.inputs, league.key)
    assert week.play(*inputs) == week.play(*inputs)
    (match,) = league.deadline().public.matches
    moves = [frame for frame in match.detail.frames if frame.move]
    assert [frame.by for frame in moves[:3]] == ["manager", "computer", "stand-in"]
    assert max(match.home.score, match.away.score) >= 7
    assert "The stand-in made" in match.story[0]
    last = match.moments[-1]
    assert (last.home_score, last.away_score) == (match.home.score, match.away.score)


def test_the_frames_of_a_game_are_its_moves_one_by_one():
    league = League()
    match = league.match
    for frame in league.deadline().public.matches[0].detail.frames:
        shown = match.play(read_move(frame.move), frame.by).after if frame.move else match.position
        assert [frame.home_score, frame.away_score] == match.score
        assert [frame.home, frame.away] == [
            format_squares(shown.pieces(s), shown.ball) for s in (0, 1)
        ]
    assert match.over


def test_a_season_ends_with_honours_and_the_next_has_new_clubs_and_options():
    league = League(clubs=3, target=1, rounds=1)
    league.deadline()
    options = msgspec.to_builtins(league.book().state.options) | {"target": 30}
    league.inputs.next_season = NextSeason(options, [Club("NEW", "Newts")], ["DIN"])
    public = league.deadline().public
    assert public.standings.premiers
    assert public.honours[0].title == "Most points"
    assert sum(placing.value for placing in public.records[0].placings) == 2
    book = league.book()
    assert list(book.orders) == ["WOM", "KOA", "NEW"]
    assert (book.games[0].number, book.games[0].match.target, book.state.season) == (3, 30, {})


def test_a_logged_move_that_no_longer_fits_is_reported_and_not_played():
    league = League(target=1)
    league.inputs.entries.append(week.LoggedOrders(1, "KOA", ["GAME 9 MOVE 1 f10>f14 BY manager"]))
    assert league.moves == []
    assert [fate.done for fate in league.deadline().clubs["KOA"].fates] == [False]


def letter(kind):
    league, writer = League(target=2), MailRenderer()
    options = msgspec.to_builtins(league.book().state.options)
    info = samples.league(game="straba", keywords=GAME.keywords, options=options)
    notices = league.mail("KOA", "MOVE 1 f10>f14").notices
    if kind == "weekly":
        league.deadline()
    book = league.book()
    form, outlook = Form(samples.TOKEN, book.form("WOM")), book.outlook("WOM")
    club = samples.club_orders(form=form, outlook=msgspec.json.decode(msgspec.json.encode(outlook)))
    if kind == "notice":
        return writer.notice(info, club, notices[0])
    if kind == "receipt":
        return writer.receipt(info, club, samples.receipt())
    renderer = writer.week(samples.week_context(league.views.public, info))
    return getattr(renderer, kind)(league.views.clubs["WOM"], club)


@pytest.mark.parametrize("kind", ["welcome", "notice", "receipt", "reminder", "weekly"])
def test_every_letter_draws_the_board_once_in_text_and_in_colour(kind):
    mail = letter(kind)
    assert mail.text.count("13  .  .  .  .  .  .  .  .  .  .  .") == 1
    assert mail.html.count("#ffe066") >= 25
    assert not [line for line in mail.text.splitlines() if line.startswith("~")]
