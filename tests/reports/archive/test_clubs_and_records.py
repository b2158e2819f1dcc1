"""A club's one page, the ways back to old matches, promotion, and records that are shared."""

import re

from gm.reports.archive import Round, write_site
from tests.reports.archive.leagues import CLUBS, Quoits, chronicle
from tests.reports.archive.reading import Page, broken_links

PAIR = {"WOM": "Wombats", "KOA": "Koalas"}


def test_a_clubs_page_has_its_next_match_deadline_squad_and_fixtures_with_byes(tmp_path):
    game = Quoits(PAIR | {"EMU": "Emus"}, preseason_weeks=0)
    history = chronicle([game.week_zero(), game.week()])
    rounds = [game.competition.round_fixtures(number) for number in (2, 3)]
    history.rounds_ahead = [Round(n, f"Round {n}", one) for n, one in enumerate(rounds, 2)]
    write_site(tmp_path, history)
    (coming,), (last,) = rounds
    (resting,) = {"WOM", "KOA", "EMU"} - {coming.home, coming.away}

    away = Page(tmp_path / f"clubs/club-{coming.away}.html").text
    assert f"Next · Round 2 at {CLUBS[coming.home]} Orders are due Friday 5 March" in away
    assert "The squad Player Arm Sam Pitcher" in away
    idle = Page(tmp_path / f"clubs/club-{resting}.html").text
    assert "Next · Round 2 Bye" in idle
    assert re.search(f"to come Round 2 Bye Round 3 (v|at) {CLUBS[last.opponent(resting)]}", idle)
    assert f"Bye: {CLUBS[resting]}" in Page(tmp_path / "index.html").text
    assert "The rounds to come Round 3" in Page(tmp_path / "seasons/1/week-2.html").text


def test_a_clubs_name_always_leads_to_the_same_page(tmp_path):
    write_site(tmp_path, chronicle(Quoits(PAIR, rounds=1).seasons(1)))
    pages = "".join(path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.html"))
    targets = set(re.findall(r'<a class="club" href="[./]*(.*?)"', pages))
    assert targets == {"clubs/club-WOM.html", "clubs/club-KOA.html"}


def test_a_career_and_a_head_to_head_lead_to_earlier_seasons_matches(tmp_path):
    write_site(tmp_path, chronicle(Quoits(PAIR, rounds=1).seasons(2)))
    matches = {path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("*/*/week-*-*-*")}
    first = {name for name in matches if name.startswith("seasons/1/")}

    def leads_to(name):
        return {
            link.removeprefix("../").removeprefix("../") for link in Page(tmp_path / name).links
        }

    assert "seasons/1/club-WOM.html#results" in leads_to("players/103.html")
    assert set() < first <= leads_to("seasons/1/club-WOM.html")
    assert "clubs/meetings-KOA-WOM.html" in leads_to("clubs/club-WOM.html")
    assert first < matches <= leads_to("clubs/meetings-KOA-WOM.html")
    assert broken_links(tmp_path) == []


def test_a_week_writes_only_the_head_to_heads_of_the_clubs_that_met(tmp_path):
    history = chronicle(Quoits(preseason_weeks=0).seasons(1))
    write_site(tmp_path, history.until(4))
    for page in tmp_path.glob("clubs/meetings-*"):
        page.write_text("as it was")
    write_site(tmp_path, history.until(5))
    kept = [page.read_text("utf-8") == "as it was" for page in tmp_path.glob("clubs/meetings-*")]
    assert sorted(kept) == [False] + [True] * 5


def test_promotion_is_on_the_seasons_page_and_marked_on_its_ladder(tmp_path):
    publics = list(Quoits(divisions=2, rounds=1).seasons(2))
    end = next(public for public in publics if public.standings.season_over)
    up = end.standings.premiers[1].club
    (down,) = [c.code for c in end.coming.clubs if c.division == 2 and c not in end.standings.clubs]
    write_site(tmp_path, chronicle(publics))
    text = Page(tmp_path / "seasons/1/index.html").text
    assert f"{CLUBS[up]} promoted to division 1 {CLUBS[down]} relegated to division 2" in text
    assert re.findall(r"\d (\w+) (Promoted|Relegated)", text) == [
        (CLUBS[down], "Relegated"),
        (CLUBS[up], "Promoted"),
    ]


def test_all_who_are_level_share_a_record(tmp_path):
    publics = list(Quoits(rounds=1, preseason_weeks=0).seasons(3))
    for public, club in zip(publics[2::2], ("WOM", "KOA", "EMU"), strict=True):
        (won,) = public.standings.premiers
        public.standings.premiers = [type(won)(won.season, club)]
    for side in (publics[1].matches[0].home, publics[3].matches[0].away):
        side.boxes[0].lines[0].values[0] = 99
    write_site(tmp_path, chronicle(publics))
    text = Page(tmp_path / "records.html").text
    assert "Most premierships 1 Wombats 1 1 Koalas 1 1 Emus 1 Most" in text
    assert re.search(r"Ringers Match Sam \w+ season 1 Sam \w+ season 2 99 Season", text)
    assert re.search(r"Throws Match (Sam \w+ season 1 ){5}and 49 more 10 Season", text)


RECORDS_PAGE_OF_1_0 = """
{% for title, records in almanac.match_records().items() %}
{% set size, score = records[0] %}{{ title }}: {{ size }} in {{ link.match(score) }}
{% endfor %}
{% set club, run = almanac.winning_runs()[0] %}{{ club }} won {{ run | length }}
{% set mark = almanac.marks("Throwing").R[0] %}
{{ mark.player }} threw {{ mark.value }} in season {{ mark.season }}, {{ mark.score.occasion }}
"""


def test_an_override_of_the_first_releases_records_page_still_has_what_it_reads(tmp_path):
    publics = list(Quoits(PAIR, rounds=2, preseason_weeks=0).seasons(1))
    for public, scores in zip(publics[1:], ((90, 80), (50, 0), (2, 1)), strict=True):
        (match,) = public.matches
        sides = {side.club: side for side in (match.home, match.away)}
        match.winner, (sides["WOM"].score, sides["KOA"].score) = "WOM", scores
    line = publics[2].matches[0].home.boxes[0].lines[0]
    line.values[0] = 40
    override = tmp_path / "templates/archive/records.j2"
    override.parent.mkdir(parents=True)
    override.write_text(RECORDS_PAGE_OF_1_0)
    assert write_site(tmp_path / "site", chronicle(publics), tmp_path / "templates") == []
    first, second = (public.matches[0].fixture.key for public in publics[1:3])
    assert Page(tmp_path / "site/records.html").text == (
        f"Highest scores: 90 in seasons/1/week-1-{first}.html "
        f"Greatest margins: 50 in seasons/1/week-2-{second}.html "
        f"WOM won 3 {line.player} threw 40 in season 1, Round 2"
    )
