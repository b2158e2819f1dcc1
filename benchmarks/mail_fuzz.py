"""A fuzzing run of the line and reply readers: python -m benchmarks.mail_fuzz [CASES [FIRST_SEED]]

Every case is made from its seed, which a failure prints.
"""

import random
import sys
import time
import traceback

from benchmarks.measure import Figures
from gm.league.orders.lines import join_wrapped, number_lines, plain_text, wrap_order
from tests.mail.clients import CLIENTS, LANGUAGES, WAYS, reply
from tests.mail.mangling import damaged, quoted, take_in
from tests.mail.samples import (
    FORM,
    HELP,
    HOLD,
    KEYWORDS,
    RECEIPT,
    REPORT,
    TEXT_REPORT,
    orders_in,
)

SENT = [REPORT, TEXT_REPORT, RECEIPT, HELP, HOLD]
TYPED = ["FF Harding", "CUT Hale", "HELP", "BID 412 55k", "CANCEL ALL", "CONFIRM 7k2m9q"]
SINGLE_LINES = [*FORM[:5], FORM[7], FORM[8], *FORM[11:]]


def damaged_message(dice):
    """Nothing raises, and nothing comes out that a database would refuse."""
    client, way = dice.choice(list(CLIENTS)), dice.choice(WAYS)
    raw = quoted(REPORT, dice) if dice.random() < 0.5 else reply(REPORT, client, way, TYPED)
    take_in(damaged(raw, dice))


def damaged_lines(dice):
    """Nothing raises, and breaking an order for a form loses none of it."""
    text = damaged("\n".join(FORM).encode(), dice).decode(errors="replace")
    for line in join_wrapped(number_lines(text), KEYWORDS):
        KEYWORDS.split(line.text)
        assert plain_text(" ".join(wrap_order(line.text))) == plain_text(line.text)


def mangled_quote(dice):
    """However our mail is quoted, the orders are the typed ones."""
    sent, typed = dice.choice(SENT), dice.sample(TYPED, dice.randint(0, 3))
    assert orders_in(quoted(sent, dice, typed), sent) == typed


def edited_form(dice):
    """Whichever characters of a form are changed, the orders are the changed lines."""
    edits = {}
    for line in sorted(dice.sample(SINGLE_LINES, dice.randint(1, 4)), key=FORM.index):
        at = dice.randint(line.index(" ") + 2, len(line) - 1)
        edits[line] = line[:at] + dice.choice("79+<zq") + line[at + dice.randint(0, 1) :]
    client, way = dice.choice(list(CLIENTS)), dice.choice(["edited", "copied"])
    raw = reply(REPORT, client, way, edits=edits, language=dice.choice(list(LANGUAGES)))
    assert orders_in(raw) == [new for old, new in edits.items() if new != old]


def main(cases=5000, first_seed=0):
    figures = Figures()
    slowest = 0
    for check in (damaged_message, damaged_lines, mangled_quote, edited_form):
        failures = 0
        for seed in range(first_seed, first_seed + cases):
            start = time.process_time()
            try:
                check(random.Random(seed))
            except Exception:
                failures += 1
                print(f"{check.__name__}, seed {seed}: {traceback.format_exc(limit=-1)}")
            slowest = max(slowest, time.process_time() - start)
        figures.add(f"{check.__name__}: failures in {cases}", failures, high=0)
    figures.add("Slowest case, ms", slowest * 1000, high=500)
    figures.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
