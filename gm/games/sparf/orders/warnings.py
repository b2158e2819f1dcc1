"""What is unwise about a club's orders, though legal."""

from collections.abc import Iterator, Mapping, Sequence
from operator import add

from gm.games.sparf.economy.finance import FEE
from gm.games.sparf.economy.market import FARM_PRICE
from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.orders.lineup import FULL_SIDE, Selection
from gm.games.sparf.orders.training_groups import RESTED
from gm.games.sparf.players.player import Player
from gm.games.sparf.players.training import WORN_OUT
from gm.games.sparf.season.journal import weeks
from gm.games.sparf.state import Instructions, Routine, SparfState
from gm.games.sparf.views.details import Session
from gm.league import Offer, listing, money, surname

_CROWD = 14
"""A larger group than this gains nothing even from a hard week."""


def about_lineup(
    state: SparfState, club: str, orders: Instructions, selection: Selection
) -> Iterator[str]:
    if state.competition.fixture_of(club) is None:
        return
    players = {player.id: player for player in state.teams[club].players}
    routine = orders.routine
    for position, number in routine.lineup.items():
        if out := players[number].no_playing:
            cover = selection.lineup.get(position)
            yield (
                f"{surname(players[number].name)}, your {position}, is injured for {weeks(out)}. "
                f"{surname(cover.name) if cover else 'Nobody'} will play there."
            )
        elif number in routine.rests:
            cover, name = selection.lineup.get(position), surname(players[number].name)
            yield (
                f"{name}, your {position}, is resting, so "
                f"{surname(cover.name) if cover else 'nobody'} will play there. To play him, send "
                f"CANCEL REST {number}."
            )
    empty = [p for p in selection.fill_ins if p not in routine.lineup and p in selection.lineup]
    if empty:
        covers = listing([f"{surname(selection.lineup[p].name)} at {p}" for p in empty])
        yield (
            f"You have named nobody at {listing(empty)}, so the assistant chooses each week. The "
            f"form shows its choice: {covers}. Type a line for the position to settle it."
        )
    yield from _about_bench(players, routine, selection)


def _about_bench(
    players: Mapping[int, Player], routine: Routine, selection: Selection
) -> Iterator[str]:
    for number in routine.reserves:
        if players[number].no_playing:
            yield f"{surname(players[number].name)}, a reserve, is injured and cannot come on."
        elif number in routine.rests:
            yield f"{surname(players[number].name)}, a reserve, is resting and cannot come on."
        elif number in routine.lineup.values():
            yield f"{surname(players[number].name)} is in the lineup, so he cannot be a reserve."
    if len(selection.lineup) < FULL_SIDE:
        fit = "fit players who are not resting" if routine.rests else "fit players"
        yield f"You have only {len(selection.lineup)} {fit}, and will play short."
    bench = [player.id for player in selection.reserves]
    for line in routine.plan:
        if line.verb == "SUB" and line.players[0] not in bench:
            name = surname(players[line.players[0]].name)
            yield f"Your plan brings on {name}, who will not be among the reserves."


def name_groups(coaches: Sequence[int]) -> str:
    numbers = listing([str(coach) for coach in coaches])
    return f"groups {numbers}" if len(coaches) > 1 else f"group {numbers}"


def about_training(
    state: SparfState, club: str, orders: Instructions, sessions: Sequence[Session]
) -> Iterator[str]:
    players = {player.id: player for player in state.teams[club].players}
    routine = orders.routine
    if idle := [n for n in routine.drills if n not in routine.groups and n != routine.others]:
        yield (
            f"You set an effort for {name_groups(idle)} but named no players, so it has no effect. "
            "Name them in a GROUP line."
        )
    if rested := [session.coach for session in sessions if session.note == RESTED]:
        yield (
            f"Your {name_groups(rested)} will rest instead of training, having reached fatigue "
            f"{WORN_OUT}. Send the TRAIN line again to insist."
        )
    if tiring := [s.coach for s in sessions if s.by == "manager" and _overworks(s, players)]:
        yield (
            f"The coming week's training will take {name_groups(tiring)} past fatigue {WORN_OUT}, "
            f"and tired players get hurt. To ease off, send TRAIN {tiring[0]} -4."
        )
    spare = state.options.coaches - len({session.coach for session in sessions} - {0})
    for session in sessions:
        if spare > 0 and session.by == "manager" and len(session.ids) > _CROWD:
            yield (
                f"Group {session.coach} has {len(session.ids)} players, too many to learn "
                f"anything, while {spare} of your coaches will have nobody. Send "
                f"CANCEL GROUP {session.coach} to let the assistant spread them out."
            )
        if session.by == "uncoached":
            yield (
                f"No coach is free for {listing(session.names)}. Uncoached players lose "
                f"{-sum(session.change)} points a week: free a coach, or make one group the others."
            )
    if wavering := [
        name
        for session in sessions
        for number, name in zip(session.ids, session.names, strict=True)
        if min(map(add, players[number].skills, session.change)) <= 0
    ]:
        yield f"With a skill at zero or below after training, {listing(wavering)} may quit."


def _overworks(session: Session, players: Mapping[int, Player]) -> bool:
    fatigue = sum(players[number].fatigue for number in session.ids) / len(session.ids)
    return session.effort > 0 and fatigue + session.effort > WORN_OUT


def committed(club: str, orders: Instructions, agreed: Sequence[Offer]) -> int:
    offers = [*orders.offers, *(offer for offer in agreed if offer not in orders.offers)]
    return (
        sum(amount + FEE for amount in orders.bids.values())
        + len(orders.farm) * (FARM_PRICE + FEE)
        + len(orders.cuts) * FEE
        + sum(FEE + max(offer.cash if offer.club == club else -offer.cash, 0) for offer in offers)
    )


def about_deals(
    state: SparfState, club: str, orders: Instructions, agreed: Sequence[Offer]
) -> Iterator[str]:
    team = state.teams[club]
    total = committed(club, orders, agreed)
    if (orders.bids or orders.farm) and total > team.balance:
        yield (
            f"Your dealings could cost {money(total)} with fees, which is above your balance of "
            f"{money(team.balance)}. A bid shrinks to what you can pay, and a signing that you "
            "cannot pay for fails."
        )
    signing = len(orders.bids) + len(orders.farm)
    if signing and team.size - len(orders.cuts) + signing > MAX_ROSTER:
        yield f"A roster holds {MAX_ROSTER} players, so you have no room for all of these signings."
