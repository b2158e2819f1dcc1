"""A club's orders in force, gathered into the instructions that its week follows."""

from collections.abc import Collection

from gm.games.sparf.engine.positions import FACES
from gm.games.sparf.state import Instructions
from gm.league import Slots


def gather_instructions(slots: Slots, sent: Collection[str]) -> Instructions:
    """`sent` are the slots that were given this week, and not carried over."""
    orders = Instructions()
    routine = orders.routine
    for slot, entries in slots.items():
        keyword, _, subject = slot.partition(" ")
        value = entries[0].value
        if keyword in FACES:
            routine.lineup[keyword] = value
        elif keyword == "GROUP" and value.players:
            routine.groups[int(subject)] = list(value.players)
        elif keyword == "GROUP":
            routine.others = int(subject)
        elif keyword == "TRAIN":
            routine.drills[int(subject)] = value
            if slot in sent:
                orders.insisted.append(int(subject))
        elif keyword == "RESERVES":
            routine.reserves = list(value.players)
        elif keyword == "TAG":
            routine.tags.append(value)
        elif keyword == "DRAFT":
            routine.draft = list(value)
        elif keyword == "REST":
            routine.rests[value.player] = value.weeks
        elif keyword == "PLAN":
            routine.plan = [order.value for order in entries]
        else:
            orders.add_deal(keyword, value)
    return orders
