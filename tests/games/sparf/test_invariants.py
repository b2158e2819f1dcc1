"""Random orders, legal and illegal, thrown at several seasons."""

from collections import Counter

import msgspec
import pytest

from gm.games.sparf.engine.positions import POSITIONS
from gm.games.sparf.players.player import SKILLS, bracket_range
from gm.league import week
from gm.league.dice import Dice
from gm.league.orders.lines import number_lines
from gm.league.text import surname
from tests.games.sparf.league import Trial

SEASONS = 3


def random_line(book, club, luck):
    state = book.state
    other = luck.choice(list(state.teams))

    def one(players):
        if not players or luck.chance(0.08):
            return luck.choice(["7", "Nobody", "", str(luck.between(101, state.next_player))])
        player = luck.choice(players)
        return luck.choice([str(player.id), player.name, surname(player.name)])

    def own():
        return one(state.teams[club].players)

    def some(pick, most):
        return ", ".join(pick() for _ in range(luck.between(1, most)))

    def theirs():
        return one(state.teams[other].players[-4:])

    def cash():
        return luck.choice(["30", "40k", "40k", "60k", "$90,000", "2m", "12,345"])

    def offer():
        return luck.choice([offer.number for offer in book.offers_to(club)] or [luck.die()])

    makers = [
        lambda: f"{luck.choice(POSITIONS)} {own()}",
        lambda: f"RESERVES {some(own, 5)}",
        lambda: f"GROUP {luck.between(0, 9)} {luck.choice([some(own, 4), some(own, 4), 'others'])}",
        lambda: f"TRAIN {luck.die(8)} {luck.between(-4, 4)} {luck.choice(SKILLS)} {luck.die(8)}",
        lambda: luck.choice(
            ["LINEUP AUTO", "TRAIN AUTO", "STYLE long", f"SUB {own()} FOR {own()}"]
        ),
        lambda: f"BID {one([lot.player for lot in state.market[-3:]])} {cash()}",
        lambda: f"BID {one([lot.player for lot in state.market if lot.cut_by])} {cash()}",
        lambda: f"FARM {one(state.teams[club].farm)}",
        lambda: f"CUT {own()}",
        lambda: f"TRADE {other} GIVE {some(own, 2)} GET {some(theirs, 2)}",
        lambda: f"TRADE {other} GIVE {cash()} GET {theirs()}",
        lambda: f"ACCEPT {offer()}",
        lambda: f"{luck.choice(['ACCEPT', 'REJECT'])} {offer()}",
        lambda: f"CANCEL {luck.choice([*book.in_force(club), 'ALL', 'BID', 'GROUP'])}",
    ]
    return luck.choice(makers)()


def send_random_orders(league, luck):
    """Returns the order book that took them, whose orders the log must reproduce."""
    book = league.book()
    for _ in range(10):
        club = luck.choice([code for code, by in league.control.items() if by != "computer"])
        result = book.submit(club, number_lines([random_line(book, club, luck) for _ in range(5)]))
        league.entries.append(week.LoggedOrders(len(league.entries), club, result.record))
    replayed = league.book()
    for club in league.control:
        orders = book.in_force(club)
        assert replayed.in_force(club) == orders
        assert replayed.submit(club, number_lines(replayed.form(club))).problems == []
        assert replayed.in_force(club) == orders
    return book


def owners(state):
    return {p.id: code for code, t in state.teams.items() for p in (*t.players, *t.arrivals)}


def check_money(before, after, views):
    assert sum(team.balance for team in after.teams.values()) + after.fund + after.fans == 0
    assert before.fans - after.fans == sum(gate.takings for gate in views.public.detail.gates)
    between_clubs = 0
    for code, team in after.teams.items():
        balance, ledger = before.teams[code].balance, views.clubs[code].detail.ledger
        assert balance + sum(entry.amount for entry in ledger) == team.balance
        between_clubs += sum(entry.amount for entry in ledger if entry.reason.startswith("Cash"))
        for entry in ledger:
            balance += entry.amount
            assert balance >= 0 or "signing" not in entry.reason.lower()
    assert between_clubs == 0


def check_players(before, after, views, left):
    teams = after.teams.values()
    players = [p for team in teams for p in (*team.players, *team.arrivals, *team.farm)]
    players += [lot.player for lot in after.market]
    assert len({player.id for player in players}) == len(players)
    assert all(max(player.skills) <= 100 and player.fatigue >= 0 for player in players)
    was, now = owners(before), owners(after)
    ended = {
        n.player: n.club for n in views.public.news if n.section in ("Departures", "Retirements")
    }
    cut = {n.player for n in views.public.news if n.section == "Cuts"}
    assert was.keys() - now.keys() <= ended.keys() | cut
    for number, club in was.items():
        if now.get(number) != club:
            left[number, club] = before.now
    for number, club in now.items():
        if was.get(number) != club:
            assert before.now - left.get((number, club), -4) >= 4
            assert number not in was or 2 * before.competition.round <= before.competition.rounds
    for code, team in after.teams.items():
        least = min(before.teams[code].size, before.options.min_roster)
        assert least - list(ended.values()).count(code) <= team.size <= 45


def check_nothing_exact_is_public(public):
    def walk(value):
        if isinstance(value, dict):
            for key, inner in value.items():
                assert key.lower() not in ("fatigue", "balance")
                if key.lower() in SKILLS:
                    assert bracket_range(inner)
                walk(inner)
        elif isinstance(value, list | tuple):
            for inner in value:
                walk(inner)

    walk(msgspec.to_builtins(public))
    shown = {p.id for side in public.detail.scouting.values() for p in side}
    shown |= {lot.player.id for lot in public.detail.market}
    assert {card.id for card in public.players if "Kick" in card.facts} <= shown


def check_orders_were_carried_out(book, before, after, views, seen):
    for club, control in book.control.items():
        if control != "manager":
            continue
        orders, report = book.instructions(club), views.clubs[club]
        fates = Counter(fate.order.split()[0] for fate in report.fates)
        assert (fates["BID"], fates["FARM"]) == (len(orders.bids), len(orders.farm))
        assert fates["CUT"] == len(orders.cuts)
        assert fates["TRADE"] >= len(orders.offers)
        assert fates["ACCEPT"] + fates["REJECT"] >= len(book.trade_orders(club, "ACCEPT", "REJECT"))
        done = Counter(fate.order.split()[0] for fate in report.fates if fate.done)
        paid = Counter(
            entry.reason.split()[2] for entry in report.detail.ledger if entry.reason[:3] == "Fee"
        )
        assert (paid["cutting"], paid["signing"]) == (done["CUT"], done["BID"] + done["FARM"])
        seen.update(done)
        if not (orders.offers or book.agreed(club)):
            assert report.detail.training == book.sessions(club)
        gone = {news.player for news in views.public.news if news.club == club}
        fielded = {p.position: p.id for p in views.public.detail.scouting.get(club, [])}
        for position, number in orders.routine.lineup.items() if fielded else ():
            fit = before.teams[club].player(number).can_play
            if fielded.get(position) != number:
                assert not fit or number in gone
                told = any(f" at {position} " in note for note in report.detail.notes)
                assert told or position not in fielded


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "options"),
    [
        (1, {}),
        (2, {"squad_size": 44, "starting_balance": 600_000}),
        (3, {"trade_review": True, "squad_size": 23, "gate": 30_000}),
        (4, {"min_roster": 0, "squad_size": 19, "match_plans": False, "divisions": 2}),
    ],
)
def test_random_orders_break_no_rule(seed, options):
    league = Trial(4, seed, **{"preseason_weeks": 3, "rounds": 4, "finals": "top2"} | options)
    luck, left, seen = Dice.from_seed(seed).stream("orders"), {}, Counter()
    while league.views.public.coming.season <= SEASONS:
        league.control["EMU"] = luck.choice(["manager", "caretaker", "computer"])
        before = league.state
        book = send_random_orders(league, luck)
        views = league.play()
        after = league.state
        check_money(before, after, views)
        check_players(before, after, views, left)
        check_nothing_exact_is_public(views.public)
        check_orders_were_carried_out(book, before, after, views, seen)
    assert all(seen[keyword] for keyword in ("BID", "FARM", "CUT", "TRADE", "REJECT"))
