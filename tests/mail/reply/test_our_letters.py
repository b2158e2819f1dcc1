"""No quote of a letter that a league really sends gives or suggests an order, in any game."""

import random

import pytest

from gm.games import game_named
from gm.league.orders.book import SubmitResult
from gm.mail.message.parse import parse
from gm.mail.reply.reader import OriginalMessage, original_from, read_reply
from gm.reports.emails import MailRenderer
from gm.service.command_registry import member_commands
from gm.service.members import managers
from gm.service.open_week import OpenWeek
from gm.service.orders.read_lines import read_lines
from gm.service.orders.unread import account_for_unread
from tests.mail.clients import CLIENTS, reply
from tests.mail.mangling import quoted
from tests.reports.played import Played
from tests.support import PAT

SEEDS = 4


@pytest.mark.slow
@pytest.mark.parametrize("game", ["sparf", "showdown", "replay", "baseball", "straba"])
def test_no_quote_of_any_letter_gives_an_order(office, game):
    office.found(preset=game, clubs=2, managers={})
    club = office.league()["clubs"][0]["code"]
    managers.assign(office.home, "south", club, [PAT])
    letters = office.sent()
    weekly = office.play()[PAT]
    letters.append(weekly)
    letters += office.write(
        PAT, "HELP\nRESEND FULL\nPRESS: CUT Hale\nCUT Nobody\nI quit", answering=weekly
    )
    letters += office.write(PAT, "PRESS: held for want of a secret")
    is_order = member_commands().order_test([game_named(game).keywords])
    readings = {}
    for number, sent in enumerate(letters):
        known = [original_from(sent.raw, ours=True)]
        for seed in range(number * SEEDS, (number + 1) * SEEDS):
            dice = random.Random(seed)
            if seed % 4:
                raw = quoted(sent.raw, dice)
            else:
                raw = reply(sent.raw, dice.choice(list(CLIENTS)), "above", ["Thanks"])
            reading = readings[sent.subject, seed] = read_reply(parse(raw), known, is_order)
            orders = [line.text for line in reading.lines if is_order(line.text) and not line.echo]
            assert orders == [], (sent.subject, seed)
    with office.home.read() as tx:
        week = OpenWeek.named(tx, "south")
        for case, reading in readings.items():
            said, result = read_lines(week, club, reading.lines), SubmitResult()
            account_for_unread(week, club, reading.unread, result)
            assert (said.typed, said.offers, result.suggestions) == ({}, [], []), case


@pytest.mark.parametrize("game", ["sparf", "showdown", "replay", "baseball", "straba"])
def test_our_html_gives_the_rows_that_a_quote_of_it_gives(game):
    league = Played(game, 2)
    league.play()
    club = league.codes[0]
    week = MailRenderer().week(league.week_context())
    page = week.weekly(league.views.clubs[club], league.club_orders(club)).html
    ours, quoted = (OriginalMessage("", page, ours).html_rows for ours in (True, False))
    assert len(ours) > 20
    assert [row.text.split() for row in ours] == [row.text.split() for row in quoted]
