"""What a club may know of its next opponent: who is likely to play, and the match-ups."""

from collections.abc import Mapping, Sequence

from gm.games.sparf.engine.match_ups import best_tags, dangers
from gm.games.sparf.engine.positions import FACES
from gm.games.sparf.engine.record import Tag
from gm.games.sparf.orders.parse import RosterIndex
from gm.games.sparf.players.player import Player
from gm.games.sparf.state import SparfState
from gm.games.sparf.views.details import MatchUp, Scouted
from gm.league import PlayerIndex, the

MATCH_UPS_SHOWN = 3


def opponent_of(state: SparfState, club: str) -> str | None:
    fixture = state.competition.fixture_of(club)
    return fixture.opponent(club) if fixture else None


def roster(state: SparfState, club: str) -> PlayerIndex:
    """Another club's players, whose names and numbers are public."""
    names = {player.id: player.name for player in state.teams[club].players}
    return PlayerIndex(names, f"your opponents, {the(state.name(club))}, have no")


def last_lineup(state: SparfState, club: str | None) -> dict[str, Scouted]:
    """What has been published of a club's starting side, by position."""
    published = state.teams[club].scouted if club else []
    return {player.position: player for player in published if player.position in FACES}


def likely_lineup(state: SparfState, club: str | None) -> dict[str, Scouted]:
    """Its last lineup, less those who have since been cut or traded, or have left the game."""
    present = {player.id for player in state.teams[club].players} if club else set()
    return {at: player for at, player in last_lineup(state, club).items() if player.id in present}


def expected_side(state: SparfState, club: str | None) -> dict[str, Player]:
    """Its likely lineup less the injured, with each skill in the middle of its bracket."""
    hurt = {p.id for p in state.teams[club].players if p.no_playing} if club else set()
    return {
        position: p.estimated()
        for position, p in likely_lineup(state, club).items()
        if p.id not in hurt
    }


def match_ups(
    state: SparfState, club: str, side: Mapping[str, Player], tags: Sequence[Tag]
) -> list[MatchUp]:
    """The opponents who matter most: those tagged or worth a tag, and then the most dangerous."""
    opponent = opponent_of(state, club)
    if not (state.options.tags and opponent):
        return []
    theirs, seen = expected_side(state, opponent), last_lineup(state, opponent)
    ours = {player.id: player for player in side.values()}
    found = {
        tag.place: MatchUp(seen[FACES[tag.place]], tag.ours, ours[tag.ours].name, tagged=True)
        for tag in tags
        if tag.ours in ours and FACES.get(tag.place) in theirs
    }
    their_names, our_names = roster(state, opponent), RosterIndex(state, club)
    for choice in [] if tags else best_tags(side, theirs, state.options.tags):
        order = f"TAG {their_names.short(choice.theirs.id)} WITH {our_names.short(choice.ours.id)}"
        found[choice.place] = MatchUp(
            seen[FACES[choice.place]], choice.ours.id, choice.ours.name, order, round(choice.gain)
        )
    for position in dangers(theirs):
        if len(found) < MATCH_UPS_SHOWN and (man := side.get(FACES[position])):
            found.setdefault(FACES[position], MatchUp(seen[position], man.id, man.name))
    return list(found.values())
