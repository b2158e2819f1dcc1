"""What a reader finds on the real games' sites: figures that agree, and pages that explain."""

import csv
import re
from collections import Counter
from copy import deepcopy
from functools import cache

import pytest
from msgspec.structs import astuple

from gm.games import game_named
from gm.league.rosters.fictional_names import with_generated
from gm.reports.archive import write_site
from tests.reports.archive.leagues import chronicle, played
from tests.reports.archive.reading import Page, files


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    """Two clubs' two rounds and grand final, then a round of season 2: the site and its views."""

    @cache
    def written(name):
        weeks = played(
            game_named(name), with_generated([], 2), 2, preseason_weeks=0, rounds=2, finals="top2"
        )
        publics = [next(weeks) for _ in range(5)]
        site = tmp_path_factory.mktemp(name)
        assert write_site(site, chronicle(publics, game=name)) == []
        return site, publics

    return written


def match_page(site, public, match):
    game = f"-{match.game}" if match.game else ""
    return Page(site / f"seasons/1/week-{public.standings.week}-{match.fixture.key}{game}.html")


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_showdown_box_score_adds_up_to_the_score_with_its_rebound_bonus(league):
    site, publics = league("showdown")
    bonuses = []
    for public in publics[1:4]:
        for match in public.matches:
            text = match_page(site, public, match).text
            totals = re.findall(r"(?:Rebound bonus (\d+) )?Total \d+ (\d+)", text)
            assert [int(points) for _, points in totals] == [match.home.score, match.away.score]
            bonuses += [int(bonus or 0) for bonus, _ in totals]
            assert bonuses[-2:] == [row[-1] for row in match.detail.rebounds.rows]
    assert any(bonuses)


def test_a_sparf_box_score_adds_up_to_the_score_with_its_rushed_behinds(league):
    site, publics = league("sparf")
    for public in publics[1:4]:
        (match,) = public.matches
        totals = re.findall(r"Total (\d+) (\d+)", match_page(site, public, match).text)
        assert [6 * int(g) + int(b) for g, b in totals] == [match.home.score, match.away.score]


def test_a_record_has_one_figure_in_mid_season_and_it_is_current(league):
    site, publics = league("sparf")
    goals = max(int(row["G"]) for row in rows(site / "data/careers-players.csv"))
    (stale,) = [board for board in publics[3].records if board.title == "Most goals in a career"]
    assert stale.placings[0].value < goals
    text = Page(site / "records.html").text
    assert re.search(rf"Goals Match .*? Career \D+ {goals} Behinds", text)
    assert "goals in a career" not in text


@pytest.mark.parametrize(
    ("game", "box", "column", "title", "a_game"),
    [
        ("baseball", "batting", "H", "Hits", False),
        ("baseball", "pitching", "SO", "Strikeouts", False),
        ("sparf", "players", "G", "Goals", False),
        ("showdown", "players", "PTS", "Points a game", True),
        ("replay", "players", "PTS", "Points a game", True),
    ],
)
def test_leaders_count_the_finals_as_the_csv_does_and_say_so(
    league, game, box, column, title, a_game
):
    site, _ = league(game)
    totals = rows(site / f"seasons/1/totals-{box}.csv")
    best = max(int(row[column]) / (int(row["matches"]) if a_game else 1) for row in totals)
    for name in ("index", "week-3"):
        leaders = Page(site / f"seasons/1/{name}.html").text.split("Leaders finals included")[1]
        shown = re.search(rf"{title} 1 \D+ ([\d.]+) ", leaders)[1]
        assert shown == (f"{best:.1f}" if a_game else f"{best:.0f}")


def test_a_player_who_missed_last_week_has_his_last_brackets_with_their_date(tmp_path):
    options = {"preseason_weeks": 0, "rounds": 1, "finals": "none"}
    weeks = played(game_named("sparf"), with_generated([], 2), 2, **options)
    publics = [next(weeks) for _ in range(3)]
    seen = next(
        card
        for card in publics[1].players
        if card.club and "Mark" in card.facts and card.id in {c.id for c in publics[2].players}
    )
    next(card for card in publics[2].players if card.id == seen.id).facts = {"Age": 3}
    brackets = [seen.facts[skill] for skill in ("Mark", "Scramble", "Defense", "Kick")]
    for count in (2, 3):
        write_site(tmp_path / "site", chronicle(publics[:count], game="sparf"))
    squad = Page(tmp_path / f"site/clubs/club-{seen.club}.html").text
    assert f"{seen.name} As at Round 1, season 1 3 {' '.join(brackets)}" in squad
    own = Page(tmp_path / f"site/players/{seen.id}.html").text
    assert f"Kick {brackets[3]} Last seen Round 1, season 1" in own
    write_site(tmp_path / "afresh", chronicle(publics, game="sparf"))
    assert files(tmp_path / "afresh") == files(tmp_path / "site")


def test_baseballs_line_score_has_its_totals_and_the_visitors_come_first_throughout(league):
    site, publics = league("baseball")
    match = publics[1].matches[0]
    text = match_page(site, publics[1], match).text
    lines = [
        f"{side.club} {' '.join(side.periods)} {side.score} {more.hits} {more.errors} "
        f"{more.left_on_base}"
        for side, more in ((match.away, match.detail.away), (match.home, match.detail.home))
    ]
    assert f"R H E LOB {' '.join(lines)} R runs" in text
    names = publics[1].standings.clubs
    away, home = (next(c.name for c in names if c.code == s.club) for s in (match.away, match.home))
    assert f"{away} {match.away.score} {home} {match.home.score}" in text
    assert f"Box score {away} Batting" in text


def test_a_series_bracket_says_that_its_figures_are_games_won(league):
    site, publics = league("baseball")
    text = Page(site / "seasons/1/index.html").text
    assert f"{max(Counter(m.winner for m in publics[3].matches).values())} wins" in text
    assert "the figures are games won" in text
    assert "games won" not in Page(league("sparf")[0] / "seasons/1/index.html").text


def test_the_key_to_replays_cards_explains_every_mark_on_them(league):
    site, publics = league("replay")
    cards = publics[-1].players
    html = (site / f"players/{cards[0].id}.html").read_text(encoding="utf-8")
    explained = {
        mark for marks in re.findall("<dt><code>(.*?)<", html) for mark in marks.split(", ")
    }
    cells = {cell for card in cards for row in card.tables[0].rows[:6] for cell in row[1:]}
    marks = {mark for cell in cells for mark in re.sub(r"\^\d|~", "", cell).split("/")}
    assert marks - explained == set()


@pytest.mark.parametrize(
    ("game", "board", "record", "figure"),
    [
        ("showdown", "Points a game", "Most points a game in a season", "99.5"),
        ("replay", "Assists a game", "Most assists a game in a season", "99.5"),
        ("baseball", "Batting average", "Best batting average in a season", ".999"),
    ],
)
def test_all_who_are_level_share_the_record_for_a_seasons_average(
    league, tmp_path, game, board, record, figure
):
    site, publics = league(game)
    publics = deepcopy(publics[:4])
    (kept,) = [each.placings[0] for each in publics[3].records if each.title == record]
    assert f"{record} 1 {kept.name}" in Page(site / "records.html").text
    first, second, *_ = next(each for each in publics[3].leaders if each.title == board).placings
    first.value = second.value = figure
    write_site(tmp_path, chronicle(publics, game=game))
    holders = [
        f"1 {p.name} {p.club} Season 1 , without its finals {figure}" for p in (first, second)
    ]
    assert " ".join([record, *holders]) in Page(tmp_path / "records.html").text


def test_all_who_are_level_share_replays_record_for_rebounds(league, tmp_path):
    publics = deepcopy(league("replay")[1])
    names = []
    for public, rebounds in ((publics[1], (40, 10)), (publics[4], (20, 30))):
        box = public.matches[0].home.boxes[0]
        for column, count in zip(("ORB", "DRB"), rebounds, strict=True):
            box.lines[0].values[box.columns.index(column)] = count
        names.append(box.lines[0].name)
    write_site(tmp_path, chronicle(publics, game="replay"))
    both = rf"Most rebounds in a game 1 {names[0]} .*?season 1 50 1 {names[1]} .*?season 2 50 Most"
    assert re.search(both, Page(tmp_path / "records.html").text)


def test_baseballs_longest_wins_name_five_clubs_and_count_the_rest(league, tmp_path):
    publics = deepcopy(league("baseball")[1])
    matches = [match for public in publics for match in public.matches]
    for match in matches:
        match.period_names = [str(inning) for inning in range(1, 21)]
    write_site(tmp_path, chronicle(publics, game="baseball"))
    five = rf"Most innings in a win (1 \w+ v [^.]*? 20 ){{5}}And {len(matches) - 5} more on 20\."
    assert re.search(five, Page(tmp_path / "records.html").text)


@pytest.mark.parametrize("talent", [True, False])
def test_a_week_lists_the_draft_class_once_there_is_one(tmp_path, talent):
    options = {"preseason_weeks": 0, "rounds": 4, "draft": True, "talent": talent}
    weeks = played(game_named("sparf"), with_generated([], 2), 1, finals="top2", **options)
    publics = [next(weeks)]
    while not publics[-1].detail.draft:
        publics.append(next(weeks))
    assert write_site(tmp_path, chronicle(publics, game="sparf")) == []
    detail, page = publics[-1].detail, Page(tmp_path / f"seasons/1/week-{len(publics) - 1}.html")
    expected = []
    for p in detail.draft.players:
        expected += [p.name, p.id, p.mark, p.scramble, p.defense, p.kick]
        expected += astuple(detail.talents[str(p.id)]) if talent else ()
        assert f"../../players/{p.id}.html" in page.links
    assert " ".join(map(str, expected)) + " The most promising" in page.text
    assert "the picks go to {} , {} .".format(*detail.draft.order) in page.text
    assert "draft" not in Page(tmp_path / "seasons/1/week-0.html").text
