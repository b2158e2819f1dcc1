"""Which pages there are, and what each template is given.

Each function makes one batch. A batch may show only what its stamp in `build.py` covers: a week's
pages know nothing of later weeks, so they are written once.
"""

from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from zoneinfo import ZoneInfo

from gm.league.bulletin import Bulletin
from gm.league.competition.finals import GRAND_FINAL
from gm.league.views import MatchView, PublicView
from gm.reports.archive import downloads, feeds, links
from gm.reports.archive.output_dir import File
from gm.reports.archive.pages.charts import guernsey
from gm.reports.archive.pages.player import PlayerPage
from gm.reports.archive.pages.render import PageRenderer
from gm.reports.archive.pages.rulebook import render_rulebook
from gm.reports.archive.pages.search import search_index
from gm.reports.archive.pages.template_helpers import by_fixture
from gm.reports.archive.source import History, WeekRef, without_own_address
from gm.reports.archive.stats.all_time import AllTime, finishes
from gm.reports.archive.stats.cache import SeasonCache
from gm.reports.archive.stats.careers import Career
from gm.reports.archive.stats.score import Score
from gm.reports.archive.stats.season import Season, SeasonDetails, division_moves
from gm.reports.filters import percent
from gm.reports.finals_odds import finals_chances


def of_week(
    renderer: PageRenderer,
    public: PublicView,
    bulletin: Bulletin,
    season: Season,
    previous: WeekRef | None,
) -> Iterator[File]:
    standings = public.standings
    names = {club.code: club.name for club in standings.clubs}
    players = season.named_by(standings.week)
    scores = [Score.of(match, standings) for match in public.matches]
    week = next(week for week in season.weeks if week.number == standings.week)
    for match, score in zip(public.matches, scores, strict=True):
        series = [game for game in scores if set(game.clubs) == set(score.clubs)]
        context = {"match": match, "score": score, "series": series, "public": public}
        yield renderer.page(links.match_path(score), "match", names, players, **context)
    yield renderer.page(
        links.week_path(standings.season, standings.week),
        "week",
        names,
        players,
        public=public,
        bulletin=bulletin,
        scores=scores,
        season_scores=[score for score in season.scores if score.week <= standings.week],
        previous=previous,
        leaders=week.leaders or public.leaders,
        moves=division_moves(public),
    )


def of_season(
    renderer: PageRenderer, season: Season, details: SeasonDetails, latest: bool
) -> Iterator[File]:
    def page(name: str, template: str, **context: object) -> File:
        path = links.season_path(season.number, name)
        return renderer.page(path, template, season.names, season.players, season=season, **context)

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


def of_players(
    renderer: PageRenderer, careers: list[Career], all_time: AllTime, cache: SeasonCache
) -> Iterator[File]:
    """A page for each, on which his clubs keep the names that he knew them by."""
    for career in careers:
        profile = PlayerPage(career, all_time, cache)
        names: dict[str, str] = {}
        for season in career.seasons:
            names |= season.names
        if profile.active:
            names |= all_time.members
        yield renderer.page(links.player_path(career.id), "player", names, (), profile=profile)


def of_meetings(
    renderer: PageRenderer, all_time: AllTime, club: str, rival: str, scores: list[Score]
) -> Iterator[File]:
    context = {"club": club, "rival": rival, "scores": scores}
    yield renderer.page(links.meetings_path(club, rival), "meetings", all_time.names, (), **context)


def of_all_time(
    renderer: PageRenderer, all_time: AllTime, past_results: downloads.EncodedRows
) -> Iterator[File]:
    def page(path: str, template: str, **context: object) -> File:
        return renderer.page(
            path, template, all_time.names, all_time.careers, almanac=all_time, **context
        )

    yield renderer.asset("site.css", "archive.css")
    yield renderer.asset("site.js", "archive.js")
    yield renderer.asset("icon.svg")
    guernseys = {code: guernsey(index) for index, code in enumerate(all_time.names)}
    yield page("assets/clubs.css", "clubs.css", guernseys=guernseys)
    yield "assets/names.js", search_index(all_time)
    files = list(downloads.of_all_time(all_time, past_results))
    for download in files:
        yield from download.files("data/")
    yield page("data/index.html", "data", downloads=files)
    if all_time.careers:
        yield page("players/index.html", "players", initials=_by_initial(all_time))
    for section in ("seasons", "clubs"):
        yield page(f"{section}/index.html", section)
    for name in ("records", "search"):
        yield page(f"{name}.html", name)


def of_honours(renderer: PageRenderer, all_time: AllTime) -> Iterator[File]:
    yield renderer.page(
        "honours.html", "honours", all_time.names, all_time.careers, almanac=all_time
    )


def _by_initial(all_time: AllTime) -> dict[str, list[Career]]:
    """The index of players. Those who came and went without a match are left to the search."""
    initials: dict[str, list[Career]] = {}
    careers = [c for c in all_time.careers.values() if c.matches or c.id in all_time.cards]
    for career in sorted(careers, key=attrgetter("sort_key", "id")):
        initial = career.sort_key[:1]
        initials.setdefault(initial.upper() if initial.isalpha() else "#", []).append(career)
    return initials


def of_today(
    renderer: PageRenderer, all_time: AllTime, history: History, root: Path
) -> Iterator[File]:
    """The files that can change between weeks, as when a deadline moves; the front page last."""
    league, public, seasons = history.league, all_time.latest, all_time.seasons
    deadline = league.deadline and league.deadline.astimezone(ZoneInfo(league.timezone))

    def page(path: str, template: str, **context: object) -> File:
        context |= {"public": public, "deadline": deadline, "schedule": league.schedule}
        context |= {"door": history.door, "rounds_ahead": history.rounds_ahead}
        return renderer.page(path, template, all_time.names, all_time.careers, **context)

    yield "feed.xml", feeds.atom(league, history.weeks[0].digest, seasons)
    yield "deadlines.ics", feeds.calendar(history, seasons[-1].weeks[-1], root / "deadlines.ics")
    rulebook = render_rulebook(without_own_address(history.rulebook, league))
    yield page("rules.html", "rules", rulebook=rulebook)
    yield page("how-to-play.html", "how_to_play", usage=league.usage)
    for club in all_time.names:
        yield page(links.club_path(club), "club", club=club, almanac=all_time)
    yield page(links.week_path(public.coming.season, public.coming.week), "open_week")
    scores = [Score.of(match, public.standings) for match in public.matches]
    yield page(
        "index.html",
        "front",
        seasons=seasons,
        bulletin=seasons[-1].weeks[-1].bulletin,
        scores=scores,
        feature=min(zip(public.matches, scores, strict=True), key=_feature_rank, default=None),
        chances=_chances(public, scores),
    )


def _feature_rank(result: tuple[MatchView, Score]) -> tuple[int, bool, int, int]:
    """Rank matches for the front page: the top division's grand final, else its closest match."""
    _, score = result
    deciding = -score.game if score.fixture.final else 0
    return score.fixture.division, score.fixture.final != GRAND_FINAL, deciding, score.margin


def _chances(public: PublicView, scores: list[Score]) -> dict[str, str]:
    standings = public.standings
    if not scores or not standings.remaining:
        return {}
    games = max(map(len, by_fixture(scores)))
    return {club: percent(chance) for club, chance in finals_chances(standings, games).items()}
