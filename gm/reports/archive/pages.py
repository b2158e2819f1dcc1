"""Which pages there are, and what each template is given.

Each function makes one batch. A batch may show only what its stamp in `site.py` covers: a week's
pages know nothing of later weeks, so they are written once.
"""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from gm.league.bulletin import Bulletin
from gm.league.competition.finals import GRAND_FINAL
from gm.league.orders.arguments import name_key, surname
from gm.league.views import MatchView, PublicView
from gm.reports.archive import downloads, feeds, links
from gm.reports.archive.all_time import Almanac, Career, finishes
from gm.reports.archive.charts import guernsey
from gm.reports.archive.output_dir import File
from gm.reports.archive.player_pages import Profile
from gm.reports.archive.render import PageRenderer, by_fixture
from gm.reports.archive.rulebook import typeset
from gm.reports.archive.season_cache import SeasonCache
from gm.reports.archive.season_summary import Details, Score, Season
from gm.reports.archive.source import History, WeekRef, without_own_address
from gm.reports.filters import percent
from gm.reports.finals_odds import finals_chances


def of_week(
    printer: PageRenderer,
    public: PublicView,
    bulletin: Bulletin,
    season: Season,
    previous: WeekRef | None,
) -> Iterator[File]:
    standings = public.standings
    names = {club.code: club.name for club in standings.clubs}
    players = season.named_by(standings.week)
    scores = [Score.of(match, standings) for match in public.matches]
    for match, score in zip(public.matches, scores, strict=True):
        series = [game for game in scores if set(game.clubs) == set(score.clubs)]
        context = {"match": match, "score": score, "series": series, "public": public}
        yield printer.page(links.match_path(score), "match", names, players, **context)
    yield printer.page(
        links.week_path(standings.season, standings.week),
        "week",
        names,
        players,
        public=public,
        bulletin=bulletin,
        scores=scores,
        season_scores=[score for score in season.scores if score.week <= standings.week],
        previous=previous,
    )


def of_season(
    printer: PageRenderer, season: Season, details: Details, latest: bool
) -> Iterator[File]:
    def page(name: str, template: str, **context: object) -> File:
        path = links.season_path(season.number, name)
        return printer.page(path, template, season.names, season.players, season=season, **context)

    files = list(downloads.of_season(season, details))
    for download in files:
        yield from download.files(links.season_path(season.number, ""))
    yield page("index.html", "season", latest=latest, downloads=files)
    yield page("record.html", "season_record")
    if season.sheets:
        yield page("players.html", "season_players")
    for club, finish in finishes(season).items():
        scores = [score for score in season.scores if club in score.clubs]
        yield page(links.club_file(club), "club_season", club=club, finish=finish, scores=scores)


def of_player(
    printer: PageRenderer, career: Career, almanac: Almanac, shelf: SeasonCache
) -> Iterator[File]:
    """His clubs keep the names that he knew them by."""
    names = {code: name for season in career.seasons for code, name in season.names.items()}
    profile = Profile(career, almanac, shelf)
    if profile.active:
        names |= almanac.members
    yield printer.page(links.player_path(career.id), "player", names, (), profile=profile)


def of_all_time(printer: PageRenderer, almanac: Almanac) -> Iterator[File]:
    def page(path: str, template: str, **context: object) -> File:
        return printer.page(
            path, template, almanac.names, almanac.careers, almanac=almanac, **context
        )

    yield printer.asset("site.css", "archive.css")
    yield printer.asset("site.js", "archive.js")
    yield printer.asset("icon.svg")
    guernseys = {code: guernsey(index) for index, code in enumerate(almanac.names)}
    yield page("assets/clubs.css", "clubs.css", guernseys=guernseys)
    yield "assets/names.js", downloads.search_index(almanac)
    for club in almanac.names:
        yield page(links.club_path(club), "club", club=club)
    files = list(downloads.of_all_time(almanac))
    for download in files:
        yield from download.files("data/")
    yield page("data/index.html", "data", downloads=files)
    if almanac.careers:
        yield page("players/index.html", "players", initials=_by_initial(almanac))
    for section in ("seasons", "clubs"):
        yield page(f"{section}/index.html", section)
    for name in ("honours", "records", "search"):
        yield page(f"{name}.html", name)


def _by_initial(almanac: Almanac) -> dict[str, list[Career]]:
    """Those who came and went without a match are left to the search."""
    initials: dict[str, list[Career]] = {}
    careers = [c for c in almanac.careers.values() if c.matches or c.id in almanac.cards]
    for key, number in sorted((name_key(f"{surname(c.name)} {c.name}"), c.id) for c in careers):
        initial = key[:1].upper() if key[:1].isalpha() else "#"
        initials.setdefault(initial, []).append(almanac.careers[number])
    return initials


def of_today(printer: PageRenderer, almanac: Almanac, history: History) -> Iterator[File]:
    """Those that can change between weeks, as when a deadline is moved. The front page is last."""
    league, public, seasons = history.league, almanac.latest, almanac.seasons
    deadline = league.deadline and league.deadline.astimezone(ZoneInfo(league.timezone))

    def page(path: str, template: str, **context: object) -> File:
        context |= {"public": public, "deadline": deadline}
        return printer.page(path, template, almanac.names, almanac.careers, **context)

    founding = history.weeks[0].digest
    yield "feed.xml", feeds.atom(league, founding, seasons)
    yield "deadlines.ics", feeds.calendar(league, founding, seasons, history.deadlines)
    rulebook = typeset(without_own_address(history.rulebook, league))
    yield page("rules.html", "rules", rulebook=rulebook, schedule=league.schedule)
    yield page(links.week_path(public.coming.season, public.coming.week), "open_week")
    scores = [Score.of(match, public.standings) for match in public.matches]
    yield page(
        "index.html",
        "front",
        seasons=seasons,
        bulletin=seasons[-1].weeks[-1].bulletin,
        scores=scores,
        feature=min(zip(public.matches, scores, strict=True), key=_dullness, default=None),
        chances=_chances(public, scores),
    )


def _dullness(result: tuple[MatchView, Score]) -> tuple[int, bool, int, int]:
    """The front page leads with the top division's grand final, or else its closest match."""
    _, score = result
    deciding = -score.game if score.fixture.final else 0
    return score.fixture.division, score.fixture.final != GRAND_FINAL, deciding, score.margin


def _chances(public: PublicView, scores: list[Score]) -> dict[str, str]:
    standings = public.standings
    if not scores or not standings.remaining:
        return {}
    games = max(map(len, by_fixture(scores)))
    return {club: percent(chance) for club, chance in finals_chances(standings, games).items()}
