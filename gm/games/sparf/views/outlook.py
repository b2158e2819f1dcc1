"""The pieces of a club's own view that both its report and its receipts show."""

from typing import Any

from gm.games.sparf.economy.market import FARM_PRICE
from gm.games.sparf.engine.positions import FACES, POSITIONS
from gm.games.sparf.orders.lineup import Selection
from gm.games.sparf.players.player import SKILLS, Player, Skills
from gm.games.sparf.state import EVEN, Routine, SparfState
from gm.games.sparf.views import dynasty, rivals
from gm.games.sparf.views.details import Lineup, MarketEntry, Scouted, Spot, SquadRow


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


def market_list(state: SparfState) -> list[MarketEntry]:
    return [
        MarketEntry(
            scouted(lot.player),
            lot.floor,
            lot.weeks_left,
            lot.cut_by,
            lot.player.no_playing,
            lot.run_off,
        )
        for lot in state.market
    ]


def lineup_view(state: SparfState, club: str, selection: Selection, routine: Routine) -> Lineup:
    opponent = rivals.opponent_of(state, club)
    theirs = rivals.likely_lineup(state, opponent)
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
        pins=state.options.pins,
        resting=[player.name for player in selection.resting],
        match_ups=rivals.match_ups(state, club, selection.lineup, routine.tags),
    )


def _player_json(state: SparfState, player: Player) -> dict[str, Any]:
    keys = ("id", "name", "age", "fatigue", *SKILLS, "can_train", "can_play")
    return {key: getattr(player, key) for key in keys} | dynasty.talent_json(state, player.id)


def club_json(state: SparfState, club: str) -> dict[str, Any]:
    team = state.teams[club]
    return {
        "balance": team.balance,
        "popularity": team.popularity,
        "coaches": state.coaches(club),
        "players": [_player_json(state, player) for player in team.players],
        "farm": [_player_json(state, player) | {"price": FARM_PRICE} for player in team.farm],
        "arrivals": [{"id": player.id, "name": player.name} for player in team.arrivals],
        **dynasty.club_json(state, team),
    }


def league_json(state: SparfState) -> dict[str, Any]:
    agents = [
        dynasty.scouted_json(state, lot.player) | {"asking": lot.asking, "run_off": [*lot.run_off]}
        for lot in market_list(state)
    ]
    return {"free_agents": agents, **dynasty.league_json(state)}
