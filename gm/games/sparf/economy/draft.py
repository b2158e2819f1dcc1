"""The draft: a class listed from mid-season, and picked from the foot of the ladder as it ends."""

from collections.abc import Collection, Mapping, Sequence

from gm.games.sparf.economy.market import put_on_market
from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.players.player import Brackets, Player, Talent, estimated_skill
from gm.games.sparf.players.squads import newcomer
from gm.games.sparf.players.talent import USUAL_POTENTIAL
from gm.games.sparf.season.journal import Journal, label
from gm.games.sparf.state import Drafted, SparfState
from gm.league import Dice, News, The, draft_picks, surname, the

SPARE = 4
"""The class outnumbers the clubs by this, so that the last pick is still a choice."""
CLASS_SKILL, _CLASS_SPREAD = 29, 5
PATIENCE = 0.25
"""What the assistant gives for a point of potential, in points of present skill."""


def listing_round(state: SparfState) -> int:
    """The round for which the class is listed: the first of the season's second half."""
    return state.competition.rounds // 2 + 1


def list_class(state: SparfState, dice: Dice, journal: Journal) -> None:
    due = state.options.draft and state.competition.round >= listing_round(state)
    if state.draft_class or not due:
        return
    luck = dice.stream("draft class")
    state.draft_class = [
        newcomer(state, luck.bell(CLASS_SKILL, _CLASS_SPREAD), 0, luck)
        for _ in range(len(state.teams) + SPARE)
    ]
    text = f"This season's draft class of {len(state.draft_class)} is listed."
    journal.news.append(News("Draft", text))


def promise(brackets: Brackets, talent: Talent | None, patience: float = PATIENCE) -> float:
    """A young player's worth as an average skill, from what the scouts say of him."""
    growth = talent.potential - USUAL_POTENTIAL if talent else 0
    return estimated_skill(brackets) + patience * growth


def ranked_class(state: SparfState, patience: float = PATIENCE) -> list[Player]:
    """The class, the most promising first. It draws on nothing that is not published."""
    return sorted(
        state.draft_class, key=lambda p: -promise(p.brackets, state.talents.get(p.id), patience)
    )


def order_of_picks(state: SparfState, leaving: Collection[str] = ()) -> list[tuple[str, str]]:
    """Each pick as the ladder stands: the club whose place earns it, and the club that holds it.

    A pick whose holder is leaving the league goes back to the club that earned it.
    """
    picks = []
    for club in reversed(state.competition.ranking()):
        holders = [one for one in (state.pick_holder(club), club) if one not in leaving]
        if holders:
            picks.append((club, holders[0]))
    return picks


def hold(
    state: SparfState,
    wishes: Mapping[str, Sequence[int]],
    leaving: Collection[str],
    journal: Journal,
) -> None:
    """Hold the draft. Whoever is left goes on the market."""

    def has_room(club: str) -> bool:
        return state.teams[club].size < MAX_ROSTER

    order = order_of_picks(state, leaving)
    picks = draft_picks(
        [holder for _, holder in order],
        1,
        ranked_class(state),
        wishes,
        fits=lambda club, _: has_room(club),
        choose=lambda club, left: left[0] if left and has_room(club) else None,
    )
    state.drafted = []
    for _, turn, club, player in picks:
        state.teams[club].players.append(player)
        earner, season = order[turn][0], state.competition.season
        state.drafted.append(Drafted(season, turn + 1, club, earner, player.id, player.name))
        source = "" if earner == club else f", which came from {the(state.name(earner))}"
        text = f"{The(state.name(club))} drafted {label(player)} with pick {turn + 1}{source}."
        journal.announce("Draft", text, club, player)
    taken = {pick.id: pick for pick in state.drafted}
    for turn, (_, club) in enumerate(order, 1):
        if all(pick.pick != turn for pick in state.drafted):
            journal[club].notes.append(f"Your roster was full, so pick {turn} went unused.")
    for club, listed in wishes.items():
        _tell(state, club, listed, taken, journal)
    for player in state.draft_class:
        if player.id not in taken:
            put_on_market(state, player)
    state.draft_class, state.traded_picks = [], {}


def _tell(
    state: SparfState,
    club: str,
    listed: Sequence[int],
    taken: Mapping[int, Drafted],
    journal: Journal,
) -> None:
    """What became of a club's list."""
    if not listed:
        return
    own = [pick for pick in taken.values() if pick.club == club]
    for pick in own:
        if pick.id in listed:
            place = listed.index(pick.id) + 1
            outcome = f"yours with pick {pick.pick}; he was number {place} on your list"
            journal[club].done(f"DRAFT {surname(pick.name)}", outcome)
        else:
            outcome = f"all on your list had gone, so the assistant took {pick.name}"
            journal[club].failed("DRAFT", outcome)
    if not own:
        journal[club].failed("DRAFT", "you had no pick to use")
