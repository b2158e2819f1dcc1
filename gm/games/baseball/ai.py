"""The computer manager. It reads its own cards, and of its opponents only what was published."""

from gm.games.baseball.orders.parse import format_order
from gm.games.baseball.orders.plan import USUAL_SEND, USUAL_STEAL, Plan, complete_plan
from gm.games.baseball.players.cards import STARTERS, Batter, Squad, ways

WORTH_A_TRY = 5
"""Falls in 36 that must give a lead. With fewer, the pick-offs cost more than the steals bring."""
PINCH_HIT_EDGE = 0.04
PINCH_RUN_EDGE = 4
FEARED_FIRST_RATING = 16


def _selections(squad: Squad, plan: Plan) -> list[str]:
    """Its lineup, rotation and bullpen, with the best two relievers saved for the end."""
    lines = [format_order("LINEUP", plan.lineup, str), format_order("ROTATION", plan.rotation, str)]
    lines.append(format_order("BULLPEN", plan.bullpen, str))
    if squad.era.starters < STARTERS:
        return lines  # In the days of short rotations, a starter finished what he could.
    moments = ("inning>=9 lead>=0 lead<=3", "inning=8 lead>=0 lead<=3")
    return lines + [f"RELIEF {n} IF {when}" for n, when in zip(plan.bullpen, moments, strict=False)]


def opening_orders(squad: Squad) -> list[str]:
    """A new club's form: the computer's selections, and the usual practice on the bases."""
    usual = [f"STEAL any MIN {USUAL_STEAL.least}", f"SEND MIN {USUAL_SEND.least}", "HOLD starred"]
    return _selections(squad, complete_plan(Plan(), squad)) + usual


def _subs(squad: Squad, plan: Plan) -> list[str]:
    """Late in a game, a better bat for the weakest, and fast legs for the slowest."""
    places = dict(plan.lineup)
    pairs = [
        (sub, squad.batter(number))
        for sub in squad.batters
        for number, position in plan.lineup
        if sub.id not in places and sub.plays(position)
    ]
    lines = []
    if hitters := [p for p in pairs if p[0].rates.threat - p[1].rates.threat >= PINCH_HIT_EDGE]:
        sub, man = max(hitters, key=lambda pair: pair[0].rates.threat - pair[1].rates.threat)
        lines.append(f"SUB {sub.id} FOR {man.id} IF batting inning>=8 trail>=1")
    if runners := [pair for pair in pairs if pair[0].run - pair[1].run >= PINCH_RUN_EDGE]:
        sub, man = max(runners, key=lambda pair: pair[0].run - pair[1].run)
        lines.append(f"SUB {sub.id} FOR {man.id} IF running inning>=8 trail>=0 trail<=1")
    return lines


def _steals(runners: list[Batter]) -> list[str]:
    """Its STEAL lines. One base is not worth an out to a side that is four runs down."""
    others = [c for c in runners if not c.steal.star and ways(c.steal.lead) >= WORTH_A_TRY]
    return [
        "STEAL starred second MIN 13 IF outs=2 trail<=3",
        "STEAL starred second MIN 14 IF trail<=3",
        "STEAL starred third MIN 15 DOUBLE IF outs<=1 trail<=3",
        *(f"STEAL {card.id} second MIN 15 IF trail<=3" for card in others),
    ]


def _holds(rivals: list[Batter]) -> list[str]:
    """Its HOLD lines: only for likely stealers, since holding opens a hole in the infield."""
    keen = [card for card in rivals if not card.steal.star and ways(card.steal.lead) >= 10]
    feared = [card for card in keen if card.steal.first >= FEARED_FIRST_RATING]
    return ["HOLD starred IF lead<=4", *(f"HOLD {c.id} first IF lead<=4" for c in feared[:2])]


def advice(squad: Squad, rivals: list[Batter]) -> list[str]:
    """A whole plan. `rivals` are the batters whom the opponents last started."""
    plan = complete_plan(Plan(), squad)
    return [
        *_selections(squad, plan),
        *_subs(squad, plan),
        *_steals([squad.batter(number) for number, _ in plan.lineup]),
        "SEND home MIN 10 IF outs=2",
        "SEND third MIN 17 IF outs=2",
        "SEND MIN 14",
        *_holds(rivals),
        "INFIELD in IF inning>=7 lead<=1 trail<=2",
        "CONCEDE IF lead>=4",
    ]
