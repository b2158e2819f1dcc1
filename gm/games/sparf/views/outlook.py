"""The pieces of a club's own view that both its report and its receipts show."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs, to_builtins

from gm.games.sparf.economy import trades
from gm.games.sparf.economy.market import FARM_PRICE
from gm.games.sparf.engine.positions import FACES, POSITIONS
from gm.games.sparf.orders.lineup import Selection
from gm.games.sparf.players.player import SKILLS, Player, Skills
from gm.games.sparf.state import EVEN, Offer, Routine, SparfState
from gm.games.sparf.views import dynasty, rivals
from gm.games.sparf.views.details import Lineup, MarketEntry, OfferView, Scouted, Spot, SquadRow
from gm.league import Notice, The, the


def squad_row(player: Player, change: Skills = EVEN, fatigue_change: int = 0) -> SquadRow:
    return SquadRow(
        player.id,
        player.name,
        player.age,
        player.fatigue,
        player.mark,
        player.scramble,
        player.defense,
        player.kick,
        player.no_training,
        player.no_playing,
        change,
        fatigue_change,
    )


def scouted(player: Player, position: str = "") -> Scouted:
    return Scouted(position, player.id, player.name, player.age, *player.brackets)


def market_list(league: SparfState) -> list[MarketEntry]:
    return [
        MarketEntry(
            scouted(lot.player),
            lot.floor,
            lot.weeks_left,
            lot.cut_by,
            lot.player.no_playing,
            lot.run_off,
        )
        for lot in league.market
    ]


def lineup_view(league: SparfState, club: str, selection: Selection, routine: Routine) -> Lineup:
    opponent = rivals.opponent_of(league, club)
    theirs = rivals.likely_lineup(league, opponent)
    spots = []
    for position in POSITIONS:
        player = selection.lineup.get(position)
        number, name = (player.id, player.name) if player else (None, "")
        note = selection.fill_ins.get(position, "")
        pinned = player is not None and routine.lineup.get(position) == number
        spots.append(Spot(position, number, name, note, theirs.get(FACES[position]), pinned))
    return Lineup(
        auto=not routine.lineup,
        opponent=opponent,
        spots=spots,
        reserves=[player.name for player in selection.reserves],
        pins=league.options.pins,
        resting=[player.name for player in selection.resting],
        match_ups=rivals.match_ups(league, club, selection.lineup, routine.tags),
    )


def offer_view(league: SparfState, offer: Offer, club: str, event: Any) -> OfferView:
    """An offer as one club sees it. Only the players offered are shown with exact skills."""
    proposer, answerer = league.teams[offer.club], league.teams[offer.to]
    offered = trades.parcel(proposer, offer.give, offer.cash)
    asked = trades.parcel(answerer, offer.get, -offer.cash)
    mine = club == offer.club
    other = offer.to if mine else offer.club
    on_show = () if event == "withdrawn" else offer.give
    return OfferView(
        number=offer.number,
        event=event,
        mine=mine,
        club=other,
        club_name=league.name(other),
        you_give=offered if mine else asked,
        you_get=asked if mine else offered,
        players=[squad_row(player) for player in proposer.players if player.id in on_show],
        weeks_left=1 if event == "held" else trades.weeks_left(league, offer),
    )


def notice(league: SparfState, offer: Offer, to: str, event: str) -> Notice:
    view = offer_view(league, offer, to, event)
    verb = {"withdrawn": "withdraw", "unanswered": "reconsider"}.get(
        event, event.removesuffix("ed")
    )
    subject = f"{The(view.club_name)} {verb} trade offer {offer.number}"
    if event == "offered":
        subject = f"A trade offer from {the(view.club_name)}, number {offer.number}"
    return Notice(to, subject, view)


def offer_views(
    league: SparfState, club: str, offers: Iterable[tuple[Offer, str]]
) -> list[OfferView]:
    """Those of these offers, and of the trades under review, that concern the club."""
    return [
        offer_view(league, offer, club, event)
        for offer, event in (*((offer, "held") for offer in league.held), *offers)
        if club in (offer.club, offer.to)
    ]


def _player_json(league: SparfState, player: Player) -> dict[str, Any]:
    keys = ("id", "name", "age", "fatigue", *SKILLS, "can_train", "can_play")
    return {key: getattr(player, key) for key in keys} | dynasty.talent_json(league, player.id)


def club_json(league: SparfState, club: str) -> dict[str, Any]:
    team = league.teams[club]
    return {
        "balance": team.balance,
        "popularity": team.popularity,
        "coaches": league.coaches(club),
        "players": [_player_json(league, player) for player in team.players],
        "farm": [_player_json(league, player) | {"price": FARM_PRICE} for player in team.farm],
        "arrivals": [{"id": player.id, "name": player.name} for player in team.arrivals],
        **dynasty.club_json(league, team),
    }


def league_json(league: SparfState) -> dict[str, Any]:
    agents = []
    for lot in market_list(league):
        facts = structs.asdict(lot.player)
        del facts["position"]
        facts |= dynasty.talent_json(league, lot.player.id)
        agents.append(facts | {"asking": lot.asking, "run_off": to_builtins(lot.run_off)})
    held = [{"number": one.number, "terms": trades.in_words(league, one)} for one in league.held]
    return {"free_agents": agents, "held_trades": held, **dynasty.league_json(league)}
