"""Every letter that the league writes: which template makes it, and what that is given."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from msgspec.structs import replace

from gm.league.orders.book import Notice
from gm.league.orders.lines import Keywords
from gm.league.views import ClubView, PlayerCard, Preview, PublicView
from gm.reports.club_json import club_json
from gm.reports.context import Advice, ClubOrders, LeagueInfo, Letter, Receipt, WeekContext
from gm.reports.finals_odds import finals_chances
from gm.reports.layout import blocks, ui
from gm.reports.layout.mailto import Mailto
from gm.reports.layout.order_guard import OrderGuard
from gm.reports.layout.render import BlockRenderer, text_file
from gm.reports.layout.wrap import clean
from gm.reports.overrides import Templates
from gm.reports.results import contests

Context = dict[str, Any]


def _as_stored(detail: Any) -> Any:
    """A view's detail as plain JSON, so that fresh and stored views render alike."""
    return msgspec.json.decode(msgspec.json.encode(detail))


def _stored_public(public: PublicView) -> PublicView:
    matches = [replace(match, detail=_as_stored(match.detail)) for match in public.matches]
    return replace(public, matches=matches, detail=_as_stored(public.detail))


@lru_cache(maxsize=32)
def _guard_of(words: tuple[str, ...], keywords: Keywords | None) -> OrderGuard:
    return OrderGuard(words, keywords)


def _validate(orders: ClubOrders | None, output: str) -> None:
    """Refuse output that cannot be laid out, or that lacks the form of these orders."""
    try:
        for piece in blocks.pieces(output):
            blocks.unpack_block(piece)
    except msgspec.DecodeError:
        raise ValueError("a filter was applied to a ui block, and spoiled it") from None
    if orders and output.count(ui.form(orders.form)) != 1:
        raise ValueError("it must print the form once, with {{ ui.form(desk.form) }}")


class MailRenderer:
    """Writes letters from the shipped templates and a home's overrides. Threads may share one."""

    def __init__(self, overrides: Path | None = None, service_words: Sequence[str] = ()) -> None:
        """`service_words` are the mail commands' keywords, which must start no line of prose."""
        self.templates = Templates(overrides)
        self._service_words = tuple(service_words)

    def block_renderer(self, league: LeagueInfo | None) -> BlockRenderer:
        """Lays out letters so that no line starts like a command, or an order of this league."""
        if league is None:
            return BlockRenderer(_guard_of(self._service_words, None))
        firsts = (word.rstrip(":") for line in league.usage for word in line.example.split()[:1])
        words = (*self._service_words, *filter(str.isalpha, firsts))
        return BlockRenderer(_guard_of(words, league.keywords))

    def take_problems(self) -> list[str]:
        """What was wrong with the overrides that were passed over since the last call."""
        return self.templates.take_problems()

    def check(self) -> list[str]:
        """What is wrong with each override that does not compile."""
        return list(self.templates.compile_errors().values())

    def week(self, week: WeekContext) -> "WeekRenderer":
        return WeekRenderer(self, week)

    def receipt(self, league: LeagueInfo, orders: ClubOrders, receipt: Receipt) -> Letter:
        context: Context = {"receipt": receipt, "suggestions": ""}
        if receipt.suggestions:
            context["suggestions"] = self.render("mail/parts/suggestions.j2", context)
        sections = [context["suggestions"], *receipt.sections]
        return self._with_form("receipt", league, orders, context, sections)

    def notice(self, league: LeagueInfo, orders: ClubOrders, notice: Notice) -> Letter:
        context = {"notice": notice, "detail": _as_stored(notice.detail)}
        return self._with_form("notice", league, orders, context)

    def preview(
        self, league: LeagueInfo, orders: ClubOrders, preview: Preview, names: dict[str, str]
    ) -> Letter:
        return self._with_form("preview", league, orders, {"preview": preview, "names": names})

    def note(self, name: str, subject: str, /, **context: Any) -> Letter:
        """A short letter from the service, in plain text alone."""
        output = self.render(f"mail/notes/{name}.j2", context)
        league = context.get("league")
        block_renderer = self.block_renderer(league if isinstance(league, LeagueInfo) else None)
        return Letter(clean(subject), block_renderer.text(output))

    def render(self, name: str, context: Context, form_of: ClubOrders | None = None) -> str:
        """A template's blocks. It may call `part("club")` for those of the game's `club.j2`."""

        def part(kind: str, **more: Any) -> str:
            return self.part(kind, context | more)

        validate = partial(_validate, form_of)
        return self.templates.render(name, context | {"part": part}, validate=validate)

    def part(self, kind: str, context: Context) -> str:
        name = f"{context['league'].game}/{kind}.j2"
        validate = partial(_validate, None)
        return self.templates.render(name, context, optional=True, validate=validate).strip()

    def _with_form(
        self,
        name: str,
        league: LeagueInfo,
        orders: ClubOrders,
        context: Context,
        sections: Sequence[str] = (),
    ) -> Letter:
        """Any of `sections` that an override leaves out are put at the end."""
        context |= {"league": league, "club": orders.code} | _orders_context(orders)
        output = self.render(f"mail/{name}.j2", context, orders)
        output += "\n\n".join(section for section in sections if section not in output)
        subject = clean(f"{orders.name}: {name}")
        return self.block_renderer(league).letter(
            output, subject, orders.code, _mailto(league, orders)
        )


def _mailto(league: LeagueInfo, orders: ClubOrders | None) -> Mailto | None:
    if orders is None:
        return None
    return Mailto(league.address, clean(f"{orders.name}, {orders.label}"), orders.form.token)


def _orders_context(orders: ClubOrders | None) -> Context:
    outlook = _as_stored(orders.outlook) if orders else None
    return {"desk": orders and replace(orders, outlook=outlook), "outlook": outlook}


def _once(written: dict[Hashable, str], *key: Hashable, caller: Callable[[], str]) -> str:
    """For `{% call once(key) %}`, whose body is written once a week for each key."""
    if key not in written:
        written[key] = caller()
    return written[key]


class WeekRenderer:
    """One week's letters. What they have in common is written once, when first needed."""

    def __init__(self, mail: MailRenderer, week: WeekContext) -> None:
        self._mail = mail
        self._week = week
        self._block_renderer = mail.block_renderer(week.league)
        self._public = public = _stored_public(week.public)
        self._contests = contests(public)
        played_at = week.bulletin.played_at.astimezone(ZoneInfo(week.league.timezone))
        self._names = {
            club.code: club.name for club in public.coming.clubs + public.standings.clubs
        }
        self._squads: dict[str, list[PlayerCard]] = {code: [] for code in self._names}
        for card in public.players:
            if card.club:
                self._squads.setdefault(card.club, []).append(card)
        self._context: Context = {
            "league": week.league,
            "bulletin": replace(week.bulletin, played_at=played_at),
            "public": public,
            "standings": public.standings,
            "coming": public.coming,
            "names": self._names,
            "players": {card.id: card for card in public.players},
            "contests": self._contests,
            "squads": self._squads,
            "detail": public.detail,
            "once": partial(_once, {}),
        }
        self._scouted: dict[str, str] = {}

    def weekly(
        self, view: ClubView, orders: ClubOrders | None, advice: Advice | None = None
    ) -> Letter:
        """The full letter: the club's report and the league's. With no orders, it holds no form."""
        return self._report("weekly", view, orders, advice, league_report=self._league_report)

    def short(self, view: ClubView, orders: ClubOrders | None, advice: Advice) -> Letter:
        """The short letter: the result, the week's decisions and the form, then the rest."""
        return self._report("short", view, orders, advice)

    def _report(
        self,
        name: str,
        view: ClubView,
        orders: ClubOrders | None,
        advice: Advice | None,
        **more: str,
    ) -> Letter:
        letter = self._to_club(name, view, orders, advice, scouted=self._scouting_text, **more)
        letter.attachments.append(club_json(self._week, view))
        if self._scouting_text:
            letter.attachments.append(text_file("scouting.txt", self._scouting_text))
        return letter

    def league(self) -> Letter:
        context = {"league_report": self._roundup(spectators=True), "scouting": self._all_scouting}
        output = self._mail.render("mail/league.j2", self._context | context)
        return self._block_renderer.letter(output, clean(self._context["league"].name))

    def welcome(self, view: ClubView, orders: ClubOrders, advice: Advice | None = None) -> Letter:
        return self._to_club("welcome", view, orders, advice)

    def reminder(self, view: ClubView, orders: ClubOrders, advice: Advice | None = None) -> Letter:
        return self._to_club("reminder", view, orders, advice)

    def answer(self, name: str, view: ClubView, advice: Advice, /, **more: Any) -> str:
        """The blocks that answer a manager's question, such as LADDER, for his receipt."""
        context = self._club_context(view, None, advice) | more
        return self._mail.render(f"mail/answers/{name}.j2", context)

    def _to_club(
        self,
        name: str,
        view: ClubView,
        orders: ClubOrders | None,
        advice: Advice | None,
        **more: str,
    ) -> Letter:
        context = self._club_context(view, orders, advice or Advice()) | more
        output = self._mail.render(f"mail/{name}.j2", context, orders)
        subject = clean(f"{self._names[view.club]}: {name}")
        mailto = _mailto(self._week.league, orders)
        return self._block_renderer.letter(output, subject, view.club, mailto)

    def _club_context(self, view: ClubView, orders: ClubOrders | None, advice: Advice) -> Context:
        club, view = view.club, replace(view, detail=_as_stored(view.detail))
        fixtures = self._public.coming.fixtures
        fixture = next((match for match in fixtures if club in (match.home, match.away)), None)
        opponent = fixture.opponent(club) if fixture else None
        context = {
            "advice": advice,
            "club": club,
            "view": view,
            "detail": view.detail,
            "contest": next((played for played in self._contests if club in played.clubs), None),
            "fixture": fixture,
            "opponent": opponent,
            "scouting": self._scouting(opponent) if opponent else "",
            "chances": self._chances,
        }
        return self._context | _orders_context(orders) | context

    @cached_property
    def _chances(self) -> dict[str, float]:
        standings = self._public.standings
        if standings.phase != "regular" or not (self._contests and standings.remaining):
            return {}
        if all(len(ladder.rows) <= standings.finals_places for ladder in standings.ladders):
            return {}
        return finals_chances(standings, max(len(played.matches) for played in self._contests))

    @cached_property
    def _league_report(self) -> str:
        return self._roundup(spectators=False)

    def _roundup(self, *, spectators: bool) -> str:
        context = self._context | {"chances": self._chances, "spectators": spectators}
        return self._mail.render("mail/roundup.j2", context)

    def _scouting(self, club: str) -> str:
        if club not in self._scouted:
            context = self._context | {"club": club, "squad": self._squads[club]}
            self._scouted[club] = self._mail.part("scouting", context)
        return self._scouted[club]

    @cached_property
    def _all_scouting(self) -> str:
        return "".join(
            ui.heading(f"Scouting: {name}") + report
            for code, name in self._names.items()
            if (report := self._scouting(code))
        )

    @cached_property
    def _scouting_text(self) -> str:
        return self._all_scouting and self._block_renderer.text(self._all_scouting)
