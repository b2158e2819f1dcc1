"""Scores how typed lines are read, against a fixed league of each game.

    python -m benchmarks.typed_lines rosters     who is where, for someone who writes cases
    python -m benchmarks.typed_lines FILE...     the score, and every line that went wrong

A file of cases has a line for each: the game, the typed line, and the orders that it means, parted
by tabs. The orders are in the exact syntax, with " ; " between them, or `none` for chat. `\\n` in a
typed line is a line break, and a line that starts with `#` is a comment. Each line goes the way of
`gm orders check`, for one club of its league.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gm.games import NAMES
from gm.league.orders.lines import number_lines
from gm.service.admin import show
from gm.service.admin.create_league import create_league
from gm.service.config.league_file import read_plan
from gm.service.home import Home, create_home
from gm.service.jobs import run_once
from gm.service.open_week import OpenWeek
from gm.service.orders import by_hand
from gm.service.orders.submit import submit_lines
from gm.service.outbound.outbox import Outbox

WEEKS_PLAYED = {"sparf": 1, "showdown": 1}
"""SPARF's market is then open, and Showdown's draft is over."""
DRAFT = "showdown-draft"
"""A second Showdown league, which is still in the week of its draft."""
LEAGUES = (*NAMES, DRAFT)
SIDE = (
    "LFP Skehan; FF Garrick; RFP Flanagan; LHF Pryor; CHF Draycroft; RHF Elphick; LW Ramsden; "
    "C Pemton; RW Nikolic; LHB Hamid; CHB Hyland; RHB Langcombe; LBP Thorndale; FB Falconer; "
    "RBP Osmond; RUCK Saxon; ROVER Elmwick; RUCKROVER Gorman"
)
"""The SPARF club's lineup, fixed so that "drop Osmond for Amato" has one answer."""


class Case(NamedTuple):
    league: str
    typed: str
    meant: list[str]
    note: str
    """An optional fourth column, which only the tests read."""


def read_cases(path: Path) -> Iterator[Case]:
    for row in path.read_text(encoding="utf-8-sig").splitlines():
        if row.strip() and not row.startswith("#"):
            league, typed, meant, *note = row.split("\t")
            orders = [] if meant.strip() == "none" else meant.strip().split(" ; ")
            yield Case(league, typed.replace("\\n", "\n"), orders, "".join(note))


def codes(league: str) -> tuple[str, str]:
    """The club whose lines are read, and its rival. In STRABA, the first is on the move."""
    return ("KOA", "WOM") if league == "straba" else ("WOM", "KOA")


def found_leagues(folder: Path) -> Home:
    """A seeded league of each game. In SPARF, the second club has offered the first a trade."""
    home = create_home(folder, 'address = "league@example.org"')
    for league in LEAGUES:
        plan = read_plan(league.removesuffix("-draft"), 4)
        plan.managers = {
            club.code: [f"{club.code.lower()}@example.org"] for club in plan.setup.clubs[:2]
        }
        create_league(home, league, plan, seed=1)
        if league in WEEKS_PLAYED:
            list(run_once.play_weeks(home, league, WEEKS_PLAYED[league]))
    ours, theirs = codes("sparf")
    give, get = (show.club(home, "sparf", code)["players"][-1]["id"] for code in (theirs, ours))
    by_hand.enter_orders(home, "sparf", theirs, f"TRADE {ours} GIVE {give} GET {get}", keep=True)
    by_hand.enter_orders(home, "sparf", ours, SIDE.replace("; ", "\n"), keep=True)
    return home


def _comparable(order: str) -> str:
    """The tests of a condition mean the same in any order."""
    head, joint, tests = order.partition(" IF ")
    return head + joint + " ".join(sorted(tests.split()))


class Checker:
    """Says what a text would do in one of the leagues."""

    def __init__(self, home: Home) -> None:
        self.home = home

    def read(self, league: str, text: str) -> tuple[set[str], set[str]]:
        """The orders taken, and those offered."""
        with self.home.write() as tx:
            week = OpenWeek.named(tx, league)
            manager = week.managers[codes(league)[0]]
            said = submit_lines(
                tx, Outbox.within(tx), week, manager, number_lines(text), tx.now, "gm"
            )
            tx.db.rollback()
        offered = {_comparable(one.standard) for one in said.result.suggestions}
        return set(map(_comparable, said.result.accepted)), offered

    def judge(self, case: Case) -> tuple[str, str]:
        """What became of a case, and the orders that it gave."""
        taken, offered = self.read(case.league, case.typed)
        meant = set.union(*self.read(case.league, "\n".join(case.meant))) if case.meant else set()
        if case.meant and not meant:
            verdict = "bad case"
        elif taken - meant:
            verdict = "TAKEN WRONGLY"
        elif not meant:
            verdict = "chat, offered" if offered else "chat, left alone"
        elif taken | offered == meant:
            verdict = "meant, offered" if offered else "meant, taken"
        else:
            verdict = "meant, missed"
        return verdict, f"taken {sorted(taken)}, offered {sorted(offered)}"


def print_rosters(home: Home) -> None:
    for league in LEAGUES:
        shown = show.league(home, league)
        print(f"\n== {league}:", ", ".join(f"{c['code']} {c['name']}" for c in shown["clubs"]))
        ours, theirs = codes(league)
        groups = {f"{ours} {key}": rows for key, rows in show.club(home, league, ours).items()}
        groups |= {f"{theirs} players": show.club(home, league, theirs)["players"], **shown}
        for title, rows in groups.items():
            if isinstance(rows, list) and rows and title != "clubs" and "name" in str(rows[0]):
                print(f"{title}:", "; ".join(map(_in_brief, rows[:30])))
        print("form:", "; ".join(by_hand.issue_form(home, league, ours).form.lines))
    print(
        "\nIn sparf, offer 1 is open:",
        *show.orders(home, "sparf", codes("sparf")[1])["orders"][-1:],
    )
    print("In straba:", show.club(home, "straba", codes("straba")[0])["game"])


def _in_brief(row: dict[str, object]) -> str:
    keys = ("id", "name", "position", "positions", "pos", "asking", "price", "cost")
    return " ".join(str(row[key]) for key in keys if key in row)


def score(home: Home, paths: list[Path]) -> int:
    checker = Checker(home)
    counts: Counter[str] = Counter()
    for case in (case for path in paths for case in read_cases(path)):
        verdict, orders = checker.judge(case)
        counts[verdict] += 1
        if verdict not in ("meant, taken", "meant, offered", "chat, left alone"):
            print(f"{verdict}: {case.league}: {case.typed!r}: {orders}")
    print("; ".join(f"{verdict}: {count}" for verdict, count in sorted(counts.items())))
    return counts["TAKEN WRONGLY"]


def main(arguments: list[str]) -> None:
    if not arguments:
        sys.exit(__doc__)
    with TemporaryDirectory() as folder:
        home = found_leagues(Path(folder))
        if arguments == ["rosters"]:
            print_rosters(home)
        else:
            sys.exit(score(home, [Path(name) for name in arguments]) > 0)


if __name__ == "__main__":
    main(sys.argv[1:])
