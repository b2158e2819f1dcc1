"""A league from week to week."""

from functools import cache

import pytest

from gm.errors import Refusal
from gm.games._basketball.fictional import fictional_squad
from gm.games.replay import GAME
from gm.games.replay.options import ReplayOptions
from gm.league import week
from gm.league.competition.season import Club
from gm.league.dice import Dice
from gm.league.game import Adjustment, LeagueSetup
from gm.league.rosters.csv_files import Upload
from gm.league.week_steps import NextSeason
from tests.games.replay.league import KEY, book_of, new_league, play, send, state_of, wombats


def injury(number, games):
    return Adjustment("player", "WOM", str(number), changes={"injured": str(games)})


def who_played(played):
    return [line.player for line in wombats(played).boxes[0].lines]


@cache
def short_season():
    """Three rounds and the play-offs; then the Emus leave and the Owls join."""
    changes = NextSeason(joining=[Club("OWL", "Owls")], leaving=["EMU"])
    weeks = [play(new_league(rounds=3), "GUARD 101 ON 137\nGUARD 102 ON 113")]
    while not weeks[-1].views.public.standings.season_over:
        weeks.append(play(weeks[-1], next_season=changes))
    return weeks


def test_a_plan_is_played_reported_on_and_carried_over():
    played = play(orders="LINEUP C 112\nSTALL IF quarter=1\nHURRY IF trail>=90")
    assert who_played(played)[4] == 112
    fates = {fate.order: fate.outcome for fate in played.views.clubs["WOM"].fates}
    assert fates["STALL IF QUARTER=1"].startswith("applied")
    assert fates["HURRY IF TRAIL>=90"] == "its moment never came."
    assert "STALL IF QUARTER=1" in book_of(played).in_force("WOM")


def test_one_clubs_orders_do_not_shift_another_games_luck():
    plain, stalled = (play(orders=text).views.public.matches for text in ("", "STALL yes"))
    changed = [one != other for one, other in zip(plain, stalled, strict=True)]
    assert changed == ["WOM" in match.fixture.key for match in plain]


def test_a_caretaker_picks_his_own_five_and_leaves_the_plan_for_the_managers_return():
    played = play(orders="LINEUP C 112", control="caretaker")
    assert who_played(played)[4] != 112
    assert book_of(played).plan("WOM").lineup[4] == 112


def test_a_manager_who_leaves_takes_his_plan_with_him():
    book = book_of(play(orders="STALL yes"), adjustments=[Adjustment("vacate", "WOM")])
    assert "STALL YES" not in book.in_force("WOM")


def test_an_injured_starter_gives_way_to_his_sub_for_as_many_games_as_he_is_out():
    first = play(new_league(injuries=False), "SUB 112 FOR 101", adjustments=[injury(101, 2)])
    assert 112 in who_played(first)[:5]
    assert "is out for 1 game, so" in book_of(first).warnings("WOM")[0]
    assert not first.views.clubs["WOM"].fates[0].done
    second = play(first)
    assert [101 in who_played(one) for one in (first, second, play(second))] == [False, False, True]


def test_the_report_says_when_a_reserve_is_injured():
    played = play(new_league(injuries=False), adjustments=[injury(112, 3)])
    assert [line.split(" is ")[1] for line in played.views.clubs["WOM"].attention] == [
        "out for 2 games."
    ]


def test_injuries_from_games_are_news_and_cost_the_next_game():
    news = [(n, item) for n, one in enumerate(short_season()[:2]) for item in one.views.public.news]
    assert news
    for n, item in news:
        sides = [s for m in short_season()[n + 1].views.public.matches for s in (m.home, m.away)]
        assert item.player not in [line.player for side in sides for line in side.boxes[0].lines]


def test_a_club_with_everyone_hurt_still_has_eight():
    book = book_of(adjustments=[injury(number, number - 100) for number in range(101, 113)])
    fit = [player["id"] for player in book.to_json("WOM")["players"] if player["can_play"]]
    assert sorted(fit) == list(range(101, 109))


@pytest.mark.parametrize("changes", [{"go_to": "1"}, {"injured": "-1"}, {"name": " "}, {}])
def test_a_change_that_makes_no_sense_is_refused(changes):
    with pytest.raises(Refusal):
        book_of(adjustments=[Adjustment("player", "WOM", "101", changes=changes)])


def test_the_play_offs_are_series_and_the_season_ends_with_honours():
    public = short_season()[-1].views.public
    champion = public.standings.premiers[0].club
    assert [match.winner for match in public.matches].count(champion) == 2
    assert public.matches[0].home.club == public.matches[1].away.club
    assert "Most valuable player" in [board.title for board in public.honours]
    assert public.records and public.leaders


def test_a_new_season_heals_everyone_and_forgets_those_who_left():
    last = short_season()[-1]
    league = state_of(last)
    assert not any(club.injured for club in league.clubs.values())
    assert [line for line in book_of(last).in_force("WOM") if "GUARD" in line] == [
        "GUARD 102 ON 113"
    ]
    assert "OWL" in "".join(match.fixture.key for match in play(last).views.public.matches)


def test_the_worm_ends_at_the_score_and_the_minutes_add_up():
    for match in (match for one in short_season() for match in one.views.public.matches):
        last = match.moments[-1]
        assert (last.home_score, last.away_score) == (match.home.score, match.away.score)
        assert [m.at for m in match.moments] == sorted(m.at for m in match.moments)
        minutes = sum(line.values[0] for line in match.home.boxes[0].lines)
        assert minutes == 240 + 25 * (len(match.period_names) - 4)


def test_a_preview_follows_your_orders_and_knows_nothing_of_theirs(monkeypatch):
    monkeypatch.setattr("gm.games.replay.preview.PREVIEW_MATCHES", 5)
    book = book_of()
    before = GAME.preview(book, "WOM", book.dice)
    send(book, "REBOUND sag\nSTALL yes", before.fixture.opponent("WOM"))
    assert GAME.preview(book, "WOM", book.dice) == before
    send(book, "REBOUND sag\nSAFE any")
    assert GAME.preview(book, "WOM", book.dice).margin < before.margin


def test_a_club_with_the_bye_has_nothing_to_preview():
    book = book_of(new_league(3))
    idle = next(c for c in book.state.clubs if not book.state.competition.fixture_of(c))
    with pytest.raises(Refusal, match="has no match in week"):
        GAME.preview(book, idle, book.dice)


def test_a_league_is_founded_from_a_seasons_file():
    rows = ["Player,Tm,Pos,G,MP,FG,FGA,3P,3PA,FT,FTA,ORB,DRB,AST,STL,BLK,TOV,PF,PTS"]
    for n, club in enumerate(("AAA", "BBB")):
        for line in fictional_squad(Dice.from_seed(n).stream("file"), 20 * n, 3):
            counts = [getattr(line, field) for field in line.__struct_fields__[3:-1]]
            rows.append(",".join(map(str, [line.name, club, "-".join(line.positions), *counts])))
    upload = Upload("season.csv", "\n".join(rows).encode())
    played = week.setup(GAME, LeagueSetup(ReplayOptions(), [], players=[upload]), KEY)
    public = week.play(GAME, played.snapshot, week.Inputs({}), KEY).views.public
    assert {public.matches[0].home.club, public.matches[0].away.club} == {"AAA", "BBB"}
    assert [len(row) for row in public.players[0].tables[0].rows] == [7] * 9
