"""A day of junk before a deadline must not make a report late.

python -m benchmarks.flood [--spams 5000] [--joins 600] [--tells 500] [--limit 450] [--clubs 16]

The mail comes evenly over the last 23 hours, and is answered and sent as the daemon would.
None of the spam is flagged, so all of it asks for an answer.
"""

import argparse
import random
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from benchmarks.measure import Figures
from gm.service.admin import show
from gm.service.jobs import run_once
from gm.service.turns import deadlines
from tests.support import ADMIN, Office, message


def flood(folder, spams, joins, tells, limit, clubs, rounds=48):
    """Counts what was sent in the day, and in the first send after the turn."""
    office = Office(folder, f"daily_limit = {limit}\n")
    office.found("draft", clubs=clubs, managers={})
    codes = [club["code"] for club in show.league(office.home, "draft")["clubs"]]
    managers = {code: [f"{code.lower()}@example.org"] for code in codes}
    welcomes = office.found(clubs=clubs, managers=managers, open=True)
    talker = welcomes[managers[codes[0]][0]]
    junk = [message(f"seller{n}@spam.test", "Cheap watches") for n in range(spams)]
    junk += [message(f"joiner{n}@spam.test", "JOIN south") for n in range(joins)]
    junk += [message(talker.to, f"TELL {codes[1]}: word {n}", talker) for n in range(tells)]
    random.Random(1).shuffle(junk)
    deadlines.start(office.home, "south")
    office.pass_deadline(hours=-23)  # So that none of it is a day old when the reports go.
    began, day = office.now, []
    for number in range(rounds):
        office.now = max(office.now, began + number * timedelta(hours=22.5) / rounds)
        for raw in junk[number::rounds]:
            office.arrive(raw)
        run_once.poll(office.home)
        day += office.sent()
    other = welcomes[managers[codes[-1]][0]]
    receipts = office.write(other.to, "TRAIN 8 +1", answering=other)
    office.pass_deadline(minutes=30)
    first = office.tick()
    office.home.close()
    return {
        "reports": len({mail.to for mail in first if "week's digest" in mail} & set(welcomes)),
        "digests": sum(mail.to == ADMIN and "was played" in mail.subject for mail in first),
        "receipts": sum(mail.to == other.to for mail in receipts),
        "to strangers": sum(mail.to.endswith("@spam.test") for mail in day + first),
        "in all": len(day) + len(receipts) + len(first),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    sizes = {"spams": 5000, "joins": 600, "tells": 500, "limit": 450, "clubs": 16}
    for name, size in sizes.items():
        parser.add_argument(f"--{name}", type=int, default=size)
    options, figures = parser.parse_args(), Figures()
    with tempfile.TemporaryDirectory() as folder:
        sent = flood(Path(folder), **vars(options))
    figures.add("reports in the first send after the turn", sent["reports"], low=options.clubs)
    figures.add("digests in that send", sent["digests"], low=1)
    figures.add("receipts for another manager's last orders", sent["receipts"], low=1)
    figures.add("messages to strangers", sent["to strangers"], high=options.limit // 10)
    figures.add("messages in the 24 hours", sent["in all"], high=options.limit)
    figures.add("CPU seconds", round(time.process_time()))
    figures.finish()


if __name__ == "__main__":
    main()
