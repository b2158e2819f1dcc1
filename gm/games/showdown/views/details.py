"""Showdown's own parts of the views, as its templates read them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from gm.games._basketball.periods import period_names
from gm.games._basketball.stat_lines import POSITIONS, line_table
from gm.games.showdown import ai
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.plan import SIXTH, Plan
from gm.games.showdown.orders.rotation import Lineup, tiredness
from gm.games.showdown.players.cards import Card, cards_table, chart_table
from gm.games.showdown.players.roster import by_strength, payroll, top_five
from gm.games.showdown.state import ShowdownState
from gm.league import Cell, OfferView, PlayerCard, Table, listing, surname

_DRAFT_SHOWN = 120
_AGENTS_SHOWN = 12


class Outlook(Struct):
    fives: Table | None
    """None in the draft week, when the roster is about to change."""
    chosen: bool
    """Whether the manager has named anybody."""
    wishes: Table | None
    """His wish list, or the free agents he has claimed."""
    offers: list[OfferView] = []
    listed: Table | None = None
    """The players whom other clubs have put up for offers."""


class ClubDetail(Struct):
    roster: Table
    averages: Table
    payroll: int
    top_five: int
    retiring: list[str]
    """Those in their last season."""
    fives: Table
    """The rotation that the standing orders give."""
    examples: list[tuple[str, str]]
    """Orders that would be accepted as they stand, and what they mean."""


class PublicDetail(Struct):
    draft_week: bool
    market_closed: str | None
    market: Table
    """The best of the draft pool, or of the free agents."""
    unlisted: int
    """How many more there are."""
    priority: list[str]
    rosters: dict[str, Table]
    last_fives: dict[str, Table]
    picks: Table
    """The draft, in the week that held it."""


def fives_table(title: str, lineups: Sequence[Lineup], options: ShowdownOptions) -> Table:
    """A column for each period. A tired player has a star for each halving."""
    shown = lineups if options.advanced else lineups[:1]
    started: Counter[int] = Counter()
    rows: list[list[Cell]] = [[position] for position in POSITIONS]
    for lineup in shown:
        for row, card in zip(rows, lineup.five.values(), strict=True):
            row.append(surname(card.name) + "*" * tiredness(card, started[card.id], options))
            started[card.id] += 1
    if options.has_sixth_man:
        rows.append(["6th", *(surname(one.sixth.name) if one.sixth else "" for one in shown)])
    return Table(
        title, ["Pos", *(period_names(len(shown)) if options.advanced else ["Five"])], rows
    )


def lineups_from(state: ShowdownState, shown: Sequence[dict[str, int]]) -> list[Lineup]:
    """Published fives as lineups; none if one of their players has since left the league."""
    if any(number not in state.cards for places in shown for number in places.values()):
        return []
    return [
        Lineup(
            period,
            {position: state.cards[places[position]] for position in POSITIONS},
            state.cards[places[SIXTH]] if SIXTH in places else None,
        )
        for period, places in enumerate(shown, 1)
    ]


def tired_starts(lineups: Sequence[Lineup], options: ShowdownOptions) -> list[str]:
    """A warning for each player whom the manager himself names for more quarters than he lasts."""
    named = [card for one in lineups for card in one.five.values() if card.id in one.kept]
    return [
        f"{card.name} is named for {named.count(card)} quarters but lasts {card.quarters}. "
        "Each one beyond that halves his ratings again."
        for card in dict.fromkeys(named)
        if tiredness(card, named.count(card) - 1, options)
    ]


def outlook(state: ShowdownState, club: str, plan: Plan, lineups: Sequence[Lineup]) -> Outlook:
    wanted = [state.cards[n] for n in plan.wishes or [sign.player for sign in plan.signs]]
    title = "Your wish list" if plan.wishes else "Your claims, in the order they will be tried"
    return Outlook(
        None if state.draft_week else fives_table("", lineups, state.options),
        any(plan.fives.values()),
        cards_table(title, wanted) if wanted else None,
    )


def card_json(card: Card) -> dict[str, Any]:
    return {
        "id": card.id,
        "name": card.name,
        "positions": list(card.positions),
        "offence": card.offence,
        "defence": card.defence,
        "quarters": card.quarters,
        "cost": card.cost,
    }


def player_cards(state: ShowdownState) -> list[PlayerCard]:
    owners = state.owners()
    return [
        PlayerCard(
            card.id,
            card.name,
            owners.get(card.id),
            {
                "Position": card.position_text,
                "Offence": card.offence,
                "Defence": card.defence,
                "QT": card.quarters,
                "Cost": card.cost,
                **({"Last season": card.last_season} if card.last_season else {}),
            },
            [chart_table(card), line_table(card.line), *state.books.averages_table(card.id)],
        )
        for card in state.cards.values()
    ]


def _roster_table(state: ShowdownState, club: str) -> Table:
    return cards_table("", sorted(state.roster(club), key=by_strength(state.options)))


def club_detail(state: ShowdownState, club: str, lineups: Sequence[Lineup]) -> ClubDetail:
    roster = state.roster(club)
    season = [
        (card, state.books.season[card.id]) for card in roster if card.id in state.books.season
    ]
    season.sort(key=lambda pair: -pair[1].average("PTS"))
    stats = ("MIN", "PTS", "REB", "AST")
    rows: list[list[Cell]] = [
        [card.name, totals.games, *(f"{totals.average(stat):.1f}" for stat in stats)]
        for card, totals in season
    ]
    return ClubDetail(
        _roster_table(state, club),
        Table("This season, a game", ["Player", "G", *stats], rows),
        payroll(roster),
        top_five(roster),
        [card.name for card in roster if card.last_season == state.competition.season],
        fives_table("", lineups, state.options),
        _examples(state, club, lineups[0]),
    )


def _examples(state: ShowdownState, club: str, first: Lineup) -> list[tuple[str, str]]:
    examples = []
    if state.draft_week:
        for line in ai.draft_lists(ai.scouting(state, club)):
            names = listing([surname(state.cards[number].name) for number in line.players])
            keeps = line.keyword == "PROTECT"
            meaning = f"Hold on to {names}" if keeps else f"Try for {names}, in turn"
            examples.append((line.words(str), meaning))
    guard, center = first.five["PG"], first.five["C"]
    opening = f"Open with {surname(guard.name)} and {surname(center.name)}; the computer adds three"
    examples.append((f"Q1 PG {guard.id}, C {center.id}", opening))
    if state.options.has_double_teams:
        examples.append(("DOUBLE best IF quarter>=4", "Send two men at their best scorer late on"))
    return examples


def public_detail(state: ShowdownState, picks: Sequence[tuple[int, str, Card]]) -> PublicDetail:
    options = state.options
    pool = ai.likely_pool(state) if state.draft_week else state.free_agents()
    pool = sorted(pool, key=by_strength(options))
    shown = pool[: _DRAFT_SHOWN if state.draft_week else _AGENTS_SHOWN]
    last_fives = {
        code: fives_table("Their last game", lineups, options)
        for code, club in state.clubs.items()
        if (lineups := lineups_from(state, club.shown))
    }
    rows: list[list[Cell]] = [
        [place, number, club, card.name, card.position_text, card.cost]
        for place, (number, club, card) in enumerate(picks, 1)
    ]
    return PublicDetail(
        draft_week=state.draft_week,
        market_closed=state.market_closed,
        market=cards_table("", shown),
        unlisted=len(pool) - len(shown),
        priority=state.pecking_order(),
        rosters={club: _roster_table(state, club) for club in state.clubs},
        last_fives=last_fives,
        picks=Table("The draft", ["Pick", "Round", "Club", "Player", "Pos", "Cost"], rows),
    )
