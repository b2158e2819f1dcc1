"""What reports and JSON show of the draft, of talent and of facilities."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs, to_builtins

from gm.games.sparf.economy import draft
from gm.games.sparf.economy.facilities import FACILITIES, TOP_LEVEL, costs_for
from gm.games.sparf.players.player import SKILLS, Player
from gm.games.sparf.state import SparfState, Team
from gm.games.sparf.views.details import DraftBoard, FacilityView, Scouted, TalentView


def talents(state: SparfState, players: Iterable[Player]) -> dict[str, TalentView]:
    """What the scouts say of these players. It is empty in a league without talent."""
    return {
        str(player.id): TalentView(SKILLS[known.strength], known.potential)
        for player in players
        if (known := state.talents.get(player.id))
    }


def public_talents(state: SparfState) -> dict[str, TalentView]:
    """Of everyone but the farm players, whom only their own club sees."""
    players = [p for team in state.teams.values() for p in (*team.players, *team.arrivals)]
    return talents(state, (*players, *(lot.player for lot in state.market), *state.draft_class))


def talent_json(state: SparfState, number: int) -> dict[str, Any]:
    known = state.talents.get(number)
    return {"strength": SKILLS[known.strength], "potential": known.potential} if known else {}


def scouted_json(state: SparfState, player: Scouted) -> dict[str, Any]:
    """A player who is in no lineup, as everyone knows him."""
    facts = structs.asdict(player)
    del facts["position"]
    return facts | talent_json(state, player.id)


def draft_board(state: SparfState) -> DraftBoard | None:
    if not state.draft_class:
        return None
    competition = state.competition
    return DraftBoard(
        players=[Scouted("", p.id, p.name, p.age, *p.brackets) for p in draft.ranked_class(state)],
        order=[holder for _, holder in draft.order_of_picks(state)],
        weeks_left=competition.last_week - competition.week + 1,
    )


def facility_views(state: SparfState, team: Team) -> list[FacilityView]:
    if not state.options.facilities or team.code not in state.teams:
        return []
    costs, views = costs_for(state, team.code), []
    for name, facility in FACILITIES.items():
        level = team.level(name)
        view = FacilityView(name, facility.effect, level, costs.upkeep({name: level}))
        if level < TOP_LEVEL:
            view.price, view.next_upkeep = costs.price(level + 1), costs.upkeep({name: level + 1})
        views.append(view)
    return views


def club_json(state: SparfState, team: Team) -> dict[str, Any]:
    picks = [club for club in state.teams if state.pick_holder(club) == team.code]
    return {
        "facilities": {name: team.level(name) for name in FACILITIES},
        "upkeep": costs_for(state, team.code).upkeep(team.facilities),
        "draft_picks": picks if state.options.draft else [],
    }


def league_json(state: SparfState) -> dict[str, Any]:
    board = draft_board(state)
    listed = [scouted_json(state, player) for player in board.players] if board else []
    return {"draft": to_builtins(state.drafted), "draft_class": listed}
