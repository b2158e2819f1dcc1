"""Who acts for a club that no person is running: the computer manager, or a caretaker."""

from collections.abc import Sequence

from gm.games.sparf import dealer, manager, outlook, trades
from gm.games.sparf.characters import CHARACTERS
from gm.games.sparf.desk import SparfDesk
from gm.games.sparf.details import Lot
from gm.games.sparf.journal import Journal
from gm.games.sparf.manager import Briefing, Proposal
from gm.games.sparf.match import POSITIONS
from gm.games.sparf.orders import DEALS
from gm.games.sparf.state import League, Offer
from gm.league.dice import Dice

_LINEUP = (*POSITIONS, "RESERVES", "LINEUP")
_TRAINING = ("GROUP", "TRAIN")


def _proposal(league: League, offer: Offer) -> Proposal:
    coming = [player for player in league.teams[offer.club].players if player.id in offer.give]
    going = [player for player in league.teams[offer.to].players if player.id in offer.get]
    possible = trades.player_obstacle(league, offer) is None
    return Proposal(offer.number, coming, going, offer.cash, possible)


def brief(desk: SparfDesk, club: str, lots: Sequence[Lot]) -> Briefing:
    league, team = desk.state, desk.state.teams[club]
    opponent = outlook.opponent_of(league, club)
    held = trades.players_in([o for o in league.held if club in (o.club, o.to)])
    barred = {bar.player for bar in league.bars if bar.club == club}
    return Briefing(
        character=CHARACTERS[team.character],
        options=league.options,
        players=team.players,
        arrivals=[outlook.scouted(player) for player in team.arrivals],
        promised=held | set(desk.values(club, "CUT")),
        coaches=league.coaches(club),
        balance=team.balance,
        farm=team.farm,
        lots=[
            lot
            for lot in lots
            if (club in lot.run_off or not lot.run_off) and lot.player.id not in barred
        ],
        proposals=[_proposal(league, offer) for offer in desk.offers_to(club)],
        opponent=outlook.last_lineup(league, opponent) if opponent else None,
    )


def advice(desk: SparfDesk, club: str, dice: Dice) -> list[str]:
    """The computer manager's whole week, with surnames."""
    briefing, name = (
        brief(desk, club, outlook.market_list(desk.state)),
        desk.reader(club).roll.short,
    )
    lineup = manager.pick_lineup(briefing)
    return [
        *manager.lineup_lines(lineup, name),
        *["TRAIN AUTO"] * bool(desk.slots(club, *_TRAINING)),
        *manager.training_lines(briefing, lineup, name),
        *manager.plan_lines(briefing, list(lineup.values())),
        *dealer.deal_lines(briefing, name, dice.stream("manager", club)),
    ]


def stand_in(desk: SparfDesk, journal: Journal, dice: Dice) -> None:
    """Give this week's orders for every such club. They are never kept as standing orders."""
    lots = outlook.market_list(desk.state)
    for club in desk.state.teams:
        if desk.control[club] == "computer":
            briefing = brief(desk, club, lots)
            for proposal in () if _sent(desk, club, DEALS) else briefing.proposals:
                reason = dealer.objection(briefing, proposal) or "they are busy with another deal"
                journal.objections[proposal.number] = reason
            desk.give(club, _computer_lines(desk, briefing, club, dice))
        elif desk.control[club] == "caretaker":
            desk.replay(club, _caretaker_lines(desk, brief(desk, club, lots), club))
            journal[club].notes.append("A caretaker ran the club. Your own orders return with you.")


def _sent(desk: SparfDesk, club: str, keywords: Sequence[str]) -> bool:
    return any(slot.partition(" ")[0] in keywords for slot in desk.sent[club])


def _computer_lines(desk: SparfDesk, briefing: Briefing, club: str, dice: Dice) -> list[str]:
    """It works around any orders that a game master has entered for the club."""
    lines: list[str] = []
    lineup = manager.pick_lineup(briefing)
    if briefing.opponent is not None:
        if not desk.slots(club, *POSITIONS):
            lines += manager.lineup_lines(lineup, str)
        if not desk.slots(club, "PLAN"):
            lines += manager.plan_lines(briefing, list(lineup.values()))
    if not desk.slots(club, *_TRAINING):
        lines += manager.training_lines(briefing, lineup, str)
    if not _sent(desk, club, DEALS):
        lines += dealer.deal_lines(briefing, str, dice.stream("manager", club))
    return lines


def _caretaker_lines(desk: SparfDesk, briefing: Briefing, club: str) -> list[str]:
    """What the manager sent for this very week still counts. The rest is set afresh."""
    fresh_starts = {"LINEUP AUTO": _LINEUP, "TRAIN AUTO": _TRAINING, "CANCEL PLAN": ("PLAN",)}
    lines = [
        line
        for line, keywords in fresh_starts.items()
        if desk.slots(club, *keywords) and not _sent(desk, club, keywords)
    ]
    if not desk.slots(club, "FARM"):
        lines += [f"FARM {p.id}" for p in dealer.farm_needs(briefing, dealer.SAFE_SQUAD)]
    return lines
