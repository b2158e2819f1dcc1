"""Which order a CANCEL line means, where its keyword does not say."""

from collections.abc import Sequence

from gm.games.sparf.orders.deals import DealReader
from gm.games.sparf.orders.parse import TRAINING, split_weeks
from gm.games.sparf.orders.tags import target_named
from gm.league import Order, OrderError


def subject(reader: DealReader, keyword: str, rest: str) -> int | str:
    """What follows the keyword in the slot's name: a coach's number, or a player's."""
    if keyword in TRAINING:
        return reader.coach(rest, f"CANCEL {keyword} 1")[0]
    if keyword == "TAG":
        return target_named(reader, rest)
    if keyword == "REST":
        return reader.own.find(split_weeks(rest)[0])
    if keyword in ("CUT", "FARM"):
        return (reader.own if keyword == "CUT" else reader.farm).find(rest)
    return rest


def bids_named(reader: DealReader, rest: str, bids: Sequence[tuple[int, int]]) -> list[str]:
    players = [reader.bid_named(rest)] if rest else [n for n, _ in bids]
    free = [f"BID {number}" for number in players if reader.club not in reader.lot(number).run_off]
    if players and not free:
        raise OrderError("a bid in a run-off stands. Send the tied sum again to undo a raise.")
    return free


def whole_plan(reader: DealReader, verb: str, rest: str, plan: Sequence[Order]) -> list[str]:
    named = [order for order in plan if order.value.verb == verb]
    if rest and named:
        meant = reader.parse(verb, rest, logged=False).text
        named = [order for order in named if meant in (order.text, order.text.split(" IF ")[0])]
    if named and len(named) < len(plan):
        raise OrderError("a plan is replaced whole. Send the lines to keep, or CANCEL PLAN.")
    return ["PLAN"] if named else []
