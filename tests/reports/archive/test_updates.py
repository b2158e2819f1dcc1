import shutil
from datetime import timedelta

import pytest
from msgspec.structs import replace

from gm.errors import Refusal
from gm.reports.archive import output_dir, write_site
from gm.resources import TEMPLATES
from tests.reports import samples
from tests.reports.archive.leagues import Chronicle, Quoits, chronicle
from tests.reports.archive.reading import Page, files

PAIR = {"WOM": "Wombats", "KOA": "Koalas"}


@pytest.fixture(scope="module")
def history():
    """Week 0, and two seasons of three weeks."""
    return chronicle(Quoits(PAIR, preseason_weeks=0, rounds=2).seasons(2))


@pytest.fixture(scope="module")
def built(history, tmp_path_factory):
    """The site written afresh from the first so many weeks."""
    sites = {}

    def site(weeks):
        if weeks not in sites:
            sites[weeks] = tmp_path_factory.mktemp("built")
            write_site(sites[weeks], history.until(weeks))
        return sites[weeks]

    return site


@pytest.fixture
def site(built, tmp_path):
    """Written at the end of the first season."""
    return shutil.copytree(built(4), tmp_path / "site")


@pytest.fixture
def override(tmp_path):
    def write(name, text):
        path = tmp_path / "templates" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return tmp_path / "templates"

    return write


@pytest.mark.slow
def test_a_site_kept_up_week_by_week_is_the_same_as_one_written_afresh(history, built, tmp_path):
    for weeks in range(1, len(history.weeks) + 1):
        so_far = history.until(weeks)
        write_site(tmp_path, so_far)
        assert so_far.read == [so_far.weeks[-1][:2]], "only the new week is read"
        assert files(tmp_path) == files(built(weeks))


def test_a_player_whose_card_changes_in_a_week_without_matches_gets_a_new_page(tmp_path):
    game = Quoits(PAIR, preseason_weeks=2)
    publics = [game.week_zero(), game.week()]
    publics[1].players[0].facts["Arm"] = "sore"
    write_site(tmp_path, chronicle(publics[:1]))
    write_site(tmp_path, chronicle(publics))
    assert "Arm sore" in Page(tmp_path / "players/101.html").text
    write_site(tmp_path, chronicle(publics[:1]))
    assert "Arm steady" in Page(tmp_path / "players/101.html").text


def test_a_run_with_nothing_new_touches_no_page(history, site):
    times = {name: (site / name).stat().st_mtime_ns for name in files(site)}
    write_site(site, history.until(4))
    assert times == {name: (site / name).stat().st_mtime_ns for name in files(site)}


def test_undone_weeks_leave_no_trace_even_across_the_end_of_a_season(history, built, site):
    write_site(site, history.until(5))
    write_site(site, history.until(3))
    assert files(site) == files(built(3))
    assert not (site / "seasons/2").exists()
    assert not (site / ".index/season-2.jsonl").exists()


def test_a_week_played_again_replaces_the_first_result(history, built, site, tmp_path):
    again = history.until(3)
    again.add(list(Quoits(PAIR, preseason_weeks=0, rounds=2, seed=2).seasons(1))[3])
    write_site(site, again)
    write_site(tmp_path / "afresh", again)
    assert files(site) == files(tmp_path / "afresh") != files(built(4))


def test_a_moved_deadline_or_a_new_rulebook_shows_without_a_new_week(history, site):
    later = history.until(4)
    later.league = replace(later.league, deadline=samples.DEADLINE + timedelta(days=1))
    write_site(site, later)
    assert "Saturday 6 March" in Page(site / "index.html").text
    later.rulebook = "No spiked shoes."
    write_site(site, later)
    assert "No spiked shoes." in Page(site / "rules.html").text


@pytest.mark.parametrize("writes", [2, 30])
@pytest.mark.parametrize("then", [4, 5], ids=["and the week undone", "and run again"])
def test_a_run_killed_half_way_is_made_good(history, built, site, monkeypatch, writes, then):
    countdown, put = iter(range(writes)), output_dir.write_atomically

    def dying(*arguments, **options):
        put(*arguments, **options)
        if next(countdown, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(output_dir, "write_atomically", dying)
        write_site(site, history.until(5))
    write_site(site, history.until(then))
    assert files(site) == files(built(then))


def test_a_first_run_that_was_killed_can_be_run_again(history, built, tmp_path):
    def dying(done, steps):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_site(tmp_path, history.until(4), progress=dying)
    steps = []
    write_site(tmp_path, history.until(4), progress=lambda *step: steps.append(step))
    assert files(tmp_path) == files(built(4))
    assert steps == [(done, 6) for done in range(1, 7)]


def test_lost_pages_and_a_season_summary_cut_short_are_made_again(history, built, site):
    (site / "seasons/1/week-1.html").unlink()
    shutil.rmtree(site / "players")
    summary = site / ".index/season-1.jsonl"
    summary.write_bytes(summary.read_bytes()[:-40])
    write_site(site, history.until(4))
    assert files(site) == files(built(4))


def test_what_is_kept_of_past_seasons_is_made_again_if_it_is_cut_short(history, built, site):
    write_site(site, history.until(5))
    past = site / ".index/past.msgpack"
    past.write_bytes(past.read_bytes()[:-40])
    write_site(site, history.until(6))
    assert files(site) == files(built(6))


def test_what_is_kept_of_past_seasons_follows_a_new_column_and_a_season_played_again(tmp_path):
    site, publics = (
        tmp_path / "site",
        list(Quoits(PAIR, preseason_weeks=0, rounds=2).seasons(2))[:6],
    )
    write_site(site, chronicle(publics[:5]))
    box = publics[5].matches[0].home.boxes[0]
    box.columns.insert(0, "X")
    for line in box.lines:
        line.values.insert(0, 7)
    write_site(site, chronicle(publics))
    assert (site / "data/careers-throwing.csv").read_text("utf-8").splitlines()[1].endswith(",30,0")

    side = publics[3].matches[0].home
    side.score = side.boxes[0].lines[0].values[0] = 99
    write_site(site, chronicle(publics))
    write_site(tmp_path / "afresh", chronicle(publics))
    assert files(site) == files(tmp_path / "afresh")


def test_a_folder_with_other_things_in_it_is_refused_and_left_alone(history, tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(Refusal, match="not empty, and is not this league's archive"):
        write_site(tmp_path, history)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
    with pytest.raises(Refusal, match="is a file"):
        write_site(tmp_path / "index.html", history)


@pytest.mark.parametrize("slug", ["north", "south"])
def test_another_leagues_archive_is_refused_even_if_it_has_the_same_name(built, site, slug):
    with pytest.raises(Refusal, match=r"holds the archive of .*league.* south"):
        write_site(site, chronicle([Quoits().week_zero()], slug=slug))
    assert files(site) == files(built(4))


def test_the_game_masters_own_files_are_never_deleted_or_replaced(history, site):
    write_site(site, history.until(5))
    mine = [site / "CNAME", site / "seasons/2/photo.jpg", site / "seasons/2/week-3.html"]
    for path in mine:
        path.write_text("mine")
    write_site(site, history.until(3))
    with pytest.raises(Refusal, match=r"week-3\.html, but a file that it did not write"):
        write_site(site, history)
    assert [path.read_text() for path in mine] == ["mine"] * 3


def test_a_damaged_list_of_files_stops_the_run_rather_than_guess(history, site):
    (site / ".index/manifest.json").write_text("{")
    with pytest.raises(Refusal, match="Move the folder away"):
        write_site(site, history)


def test_a_second_writer_waits_and_then_gives_up(history, site, monkeypatch):
    monkeypatch.setattr(output_dir, "LOCK_WAIT", 0.05)
    with output_dir.FileLock(site / ".index/lock"), pytest.raises(Refusal, match="still writing"):
        write_site(site, history)


def test_a_league_with_no_weeks_is_refused(tmp_path):
    with pytest.raises(Refusal, match="no history"):
        write_site(tmp_path, Chronicle())


def test_an_override_reaches_old_pages_and_is_escaped(history, built, site, override):
    override("quoits/archive.css", "h1 { color: teal }")
    templates = override("quoits/archive_match.j2", "<p>{{ '<Pegs>' }} {{ match.home.club }}</p>")
    assert write_site(site, history.until(4), templates) == []
    assert "<Pegs>" in Page(next(site.glob("seasons/1/week-1-*"))).text
    assert (site / "assets/site.css").read_text().endswith("teal }")
    shutil.rmtree(templates)
    write_site(site, history.until(4), templates)
    assert files(site) == files(built(4))


def test_an_override_of_the_honours_follows_every_week(history, site, override):
    templates = override("archive/honours.j2", "{{ almanac.scores | length }} matches")
    for weeks in (5, 6):
        write_site(site, history.until(weeks), templates)
        assert Page(site / "honours.html").text == f"{weeks - 1} matches"


def test_an_overridden_macro_links_from_whichever_page_calls_it(history, site, override):
    shipped = (TEMPLATES / "archive/parts.j2").read_text("utf-8")
    linked = shipped.replace('<dl class="tiles">', '<a href="{{ link.root }}mine.html"></a><dl>')
    assert write_site(site, history.until(4), override("archive/parts.j2", linked)) == []
    assert "../mine.html" in Page(site / "players/101.html").links
    assert "../../mine.html" in Page(site / "seasons/1/club-WOM.html").links


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("archive/base.j2", "\n{% if %}", "base.j2, line 2: Expected an expression"),
        ("archive/match.j2", "{{ match.umpire }}", "match.j2, line 1: "),
        ("archive/pictures.j2", "", "pictures.j2: "),
    ],
    ids=["will not compile", "fails as it runs", "lacks a macro"],
)
def test_a_broken_override_is_named_on_every_run_and_passed_over(
    history, built, site, override, name, text, cause
):
    templates = override(name, text)
    problems = write_site(site, history.until(4), templates)
    assert problems
    assert all(cause in problem for problem in problems)
    assert files(site) == files(built(4))
    assert write_site(site, history.until(4), templates) == problems
