import pytest
from msgspec.structs import replace

from gm.league.bulletin import PressItem
from gm.league.competition.season import Club
from gm.reports.archive import write_site
from gm.reports.archive.pages.rulebook import render_rulebook
from tests.reports import samples
from tests.reports.archive.leagues import CLUBS, Chronicle, Quoits, chronicle
from tests.reports.archive.reading import Page, broken_links, files

NASTY = '<script>alert("&")</script>'


@pytest.fixture(scope="module")
def history():
    return chronicle(Quoits().seasons(2))


@pytest.fixture(scope="module")
def site(history, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert write_site(folder, history) == []
    return folder


def matches(history):
    return [
        match for ref in history.weeks for match in history.week_context(*ref[:2]).public.matches
    ]


def lines_of(history, player):
    sides = [side for match in matches(history) for side in (match.home, match.away)]
    return [line for side in sides for line in side.boxes[0].lines if line.player == player]


def test_every_season_week_match_club_and_player_has_a_page(history, site):
    pages = files(site)
    for season, week, _ in history.weeks:
        public = history.week_context(season, week).public
        assert f"seasons/{season}/week-{week}.html" in pages
        for match in public.matches:
            assert f"seasons/{season}/week-{week}-{match.fixture.key}.html" in pages
        for card in public.players:
            assert {f"players/{card.id}.html", f"clubs/club-{card.club}.html"} <= set(pages)


def test_no_link_is_broken_and_nothing_is_remote(site):
    assert broken_links(site) == []


@pytest.mark.parametrize(
    "league",
    [
        {"games": 3, "finals": "top4", "rounds": 1},
        {"players": 0, "divisions": 2, "finals": "none"},
    ],
    ids=["a series with two boxes a side", "no players, two divisions and no finals"],
)
def test_other_shapes_of_league_have_whole_sites(tmp_path, league):
    history = chronicle(Quoits(**league).seasons(1))
    write_site(tmp_path, history)
    assert broken_links(tmp_path) == []
    assert len(list(tmp_path.glob("seasons/1/week-*-*-*.html"))) == len(matches(history))
    assert ("Players" in Page(tmp_path / "index.html").text) == ("players" not in league)


def test_a_league_that_has_just_been_founded_has_a_site(tmp_path):
    write_site(tmp_path, chronicle([Quoits().week_zero()], deadline=None))
    assert broken_links(tmp_path) == []
    assert "No deadline is set" in Page(tmp_path / "index.html").text


def test_the_front_page_gives_the_deadline_and_the_chance_of_finals(history, tmp_path):
    write_site(tmp_path, history.until(3))
    front = Page(tmp_path / "index.html").text
    assert "Next Round 2 Orders are due Friday 5 March, 18:00 AEDT" in front
    assert "Pts Form Finals" in front


def test_a_players_page_has_his_card_and_adds_up_his_career(history, site):
    lines = lines_of(history, 103)
    page = Page(site / "players/103.html")
    assert "Arm steady" in page.text
    assert "Throws Roll Result 1 ringer 2 miss" in page.text
    ringers = sum(line.values[0] for line in lines)
    assert f"Total {len(lines)} {ringers} {10 * len(lines)}" in page.text
    assert "Ringers, season by season" in page.text


def test_a_retired_player_keeps_his_page(site):
    page = Page(site / "players/101.html").text
    assert "Last club: Wombats" in page
    assert "Sam Pitcher101 retires." in page


def test_the_honours_name_each_seasons_premiers_and_medallist(history, site):
    honours = Page(site / "honours.html").text
    for season in (1, 2):
        public = history.week_context(season, 5).public
        assert f"Season {season} {CLUBS[public.standings.premiers[0].club]}" in honours
        assert f"Season {season} {public.honours[0].placings[0].name}" in honours


def test_the_records_are_the_best_of_all_seasons(history, site):
    records = Page(site / "records.html").text
    best = max(side.score for match in matches(history) for side in (match.home, match.away))
    assert records.split("Highest scores")[1].split("season ")[1].split()[1] == str(best)
    players = {card.id for card in history.week_context(1, 0).public.players} | {104, 204, 304, 404}
    careers = {n: sum(line.values[0] for line in lines_of(history, n)) for n in players}
    holder = max(careers, key=careers.get)
    assert f"Career Sam Pitcher{holder} {careers[holder]} Throws" in records


@pytest.mark.slow
def test_clubs_that_join_leave_or_change_their_name_keep_their_history(tmp_path):
    game = Quoits(rounds=1, preseason_weeks=0)
    publics = [game.week_zero(), game.week(), game.week([Club("CON", "Condors")], ["EMU"])]
    write_site(tmp_path, chronicle(publics))
    assert "Joining next season" in Page(tmp_path / "clubs/club-CON.html").text
    assert broken_links(tmp_path) == []

    game.competition.club("WOM").name = "Diggers"
    write_site(tmp_path, chronicle([*publics, game.week()]))
    assert broken_links(tmp_path) == []
    assert "Left after season 1" in Page(tmp_path / "clubs/club-EMU.html").text
    assert "Season 1 as Wombats" in Page(tmp_path / "clubs/club-WOM.html").text
    assert "Diggers" not in Page(tmp_path / "seasons/1/week-1.html").text


def test_a_column_that_a_game_adds_in_mid_season_starts_from_nought(tmp_path):
    game = Quoits(preseason_weeks=0)
    publics = [game.week_zero(), game.week(), game.week()]
    for side in (side for match in publics[2].matches for side in (match.home, match.away)):
        side.boxes[0].columns.insert(0, "X")
        for line in side.boxes[0].lines:
            line.values.insert(0, 7)
    write_site(tmp_path, chronicle(publics))
    assert " 20 7 A match" in Page(tmp_path / "players/101.html").text


def test_the_public_record_is_on_the_weeks_page_and_the_seasons(tmp_path):
    game, history = Quoits(), Chronicle()
    history.add(game.week_zero())
    history.add(
        game.week(),
        commitment="c0ffee",
        correction=True,
        announcements=["No play at Easter."],
        record=["The Emus were fined."],
        press=[PressItem("KOA", "We fear nobody.")],
    )
    write_site(tmp_path, history)
    week = Page(tmp_path / "seasons/1/week-1.html").text
    record = Page(tmp_path / "seasons/1/record.html").text
    assert "We fear nobody. Koalas" in week
    for fact in ("c0ffee", "Correction", "Easter", "were fined", history.weeks[1].digest):
        assert fact in week
        assert fact in record


def test_no_address_is_anywhere_in_the_folder(tmp_path):
    game, history = Quoits(), Chronicle(rulebook="Write to League@example.org.")
    history.add(
        game.week_zero(),
        announcements=["Ask gm@example.org"],
        record=["pat+wom@mail.example.org took over"],
        press=[PressItem("KOA", "Offers to <lee@example.org>, please")],
    )
    write_site(tmp_path, history)
    assert "Offers to <[address withheld]>, please" in Page(tmp_path / "index.html").text
    for path in tmp_path.rglob("*"):
        assert path.is_dir() or b"example.org" not in path.read_bytes(), path


def test_names_and_press_stay_text(tmp_path):
    game = Quoits(CLUBS | {"WOM": NASTY}, names={101: NASTY}, rounds=2)
    history = Chronicle(samples.league(name=NASTY), rulebook=f"# {NASTY}\n\n## {NASTY}\n\n{NASTY}")
    for public in game.seasons(1):
        told = [replace(match, story=[NASTY]) for match in public.matches]
        history.add(replace(public, matches=told), press=[PressItem("WOM", NASTY)], record=[NASTY])
    write_site(tmp_path, history)
    for path in tmp_path.rglob("*.html"):
        page = Page(path)
        assert page.tags.count("script") == 1 + (path.name == "search.html"), path
        assert NASTY in page.text
        assert "&lt;" not in page.text, "escaped twice"


def test_the_rulebook_loads_no_picture_and_drops_links_to_pages_that_are_not_here():
    book = render_rulebook(
        "# Quoits\n\n![x](https://example.org/x.png) [a](../orders.md) [b](#the-peg) [c](#gone)\n\n"
        "## The peg\n\n## The peg\n"
    )
    assert book.title == "Quoits"
    assert book.contents == [("the-peg", "The peg"), ("the-peg-1", "The peg")]
    assert "<img" not in book.html
    assert ' a <a href="#the-peg">b</a> c' in book.html
