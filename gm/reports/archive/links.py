"""Where everything is in the site. Links are relative, so the folder works wherever it is put."""

import re
from collections.abc import Container, Mapping
from functools import lru_cache

from markupsafe import Markup, escape

from gm.reports.archive.stats.score import Score


@lru_cache(maxsize=256)
def safe(word: str) -> str:
    """A club's code as part of a file name or a CSS class."""
    return re.sub(r"[^A-Za-z0-9]", lambda odd: f"_{ord(odd[0]):x}", word)


def season_path(season: int, name: str = "index.html") -> str:
    return f"seasons/{season}/{name}"


def week_path(season: int, week: int) -> str:
    return season_path(season, f"week-{week}.html")


def match_path(score: Score) -> str:
    home, away = map(safe, score.clubs)
    game = f"-{score.game}" if score.game else ""
    return season_path(score.season, f"week-{score.week}-{home}-{away}{game}.html")


def club_file(code: str) -> str:
    return f"club-{safe(code)}.html"  # Windows cannot hold a file called CON.html.


@lru_cache(maxsize=4096)
def club_path(code: str, season: int | None = None) -> str:
    name = club_file(code)
    return f"clubs/{name}" if season is None else season_path(season, name)


def meetings_path(club: str, rival: str) -> str:
    first, second = sorted((club, rival))
    return f"clubs/meetings-{safe(first)}-{safe(second)}.html"


def player_path(number: int) -> str:
    return f"players/{number}.html"


def _crest(code: str) -> str:
    return f'<i class="crest c-{safe(code)}"></i>'


@lru_cache(maxsize=4096)
def _club_link(page: str, code: str, name: str, short: bool) -> Markup:
    text = f'<abbr title="{escape(name)}">{escape(code)}</abbr>' if short else escape(name)
    return Markup(f'<a class="club" href="{page}">{_crest(code)}{text}</a>')


class Links:
    """Links from the page that is being made. A club or player with no page is plain text."""

    def __init__(self) -> None:
        self.start_page("", {}, ())

    def start_page(self, page: str, names: Mapping[str, str], players: Container[int]) -> None:
        self.root = "../" * page.count("/")
        self.names = names
        self._players = players

    def season(self, season: int, name: str = "index.html") -> str:
        return self.root + season_path(season, name)

    def week(self, season: int, week: int) -> str:
        return self.root + week_path(season, week)

    def match(self, score: Score) -> str:
        return self.root + match_path(score)

    def club_page(self, code: str, season: int | None = None) -> str:
        return self.root + club_path(code, season)

    def meetings(self, club: str, rival: str) -> str:
        return self.root + meetings_path(club, rival)

    def name(self, code: str | None) -> str:
        return self.names.get(code, code) if code else ""

    def headline(self, score: Score) -> str:
        first, second = score.in_order
        return f"{self.name(first)} {score.verb} {self.name(second)}"

    def colours(self, code: str) -> str:
        """The class that sets a club's colours."""
        return f"c-{safe(code)}"

    def crest(self, code: str) -> Markup:
        return Markup(_crest(code))

    def club(self, code: str | None, season: int | None = None, *, short: bool = False) -> Markup:
        """A link to the club's own page, or with `season` to its page of that season."""
        if not code or code not in self.names:
            return escape(code or "")
        return _club_link(self.club_page(code, season), code, self.names[code], short)

    def player_page(self, number: int | None) -> str:
        if number is None or number not in self._players:
            return ""
        return self.root + player_path(number)

    def player(self, number: int | None, name: str) -> Markup:
        page = self.player_page(number)
        return Markup(f'<a href="{page}">{escape(name)}</a>') if page else escape(name)
