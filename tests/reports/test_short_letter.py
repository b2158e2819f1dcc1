import re

import pytest
from msgspec.structs import replace

from gm.games import NAMES
from gm.league import week
from gm.league.decisions import Decision, Importance, most_important
from gm.league.orders.lines import number_lines
from gm.league.views import ClubView, Fate
from gm.reports.context import Advice
from gm.reports.emails import MailRenderer
from gm.reports.layout import ui
from gm.reports.layout.mailto import LONGEST_LINK, Mailto
from tests.reports import samples
from tests.reports.links import links_in, taps_in
from tests.reports.played import KEY, Played

MAIL = MailRenderer()


def short(league, club="WOM", explain=False):
    renderer = MAIL.week(league.week_context())
    orders, advice = league.club_orders(club), league.suggested(club, explain)
    return renderer.short(league.views.clubs[club], orders, advice)


def sample(*decisions, view=None, **orders):
    renderer = MAIL.week(samples.week_context())
    advice = Advice(most_important(decisions))
    return renderer.short(view or ClubView("WOM"), samples.club_orders(**orders), advice)


def words(letter):
    return " ".join(letter.text.split())


def test_in_mid_season_of_twelve_clubs_the_letter_is_short_and_the_form_comes_early():
    league = Played(clubs=12, preseason_weeks=0)
    for _ in range(6):
        league.play()
    for club in league.codes:
        letter = short(league, club, explain=True)
        lines = letter.text.splitlines()
        assert len(lines) <= 220
        assert lines.index(f"ORDERS {samples.TOKEN}") < 70
        assert letter.html.partition(f"\nORDERS {samples.TOKEN}")[0].count("<td") == 1
    assert [file.filename for file in letter.attachments] == ["club.json", "scouting.txt"]


@pytest.mark.parametrize("game", NAMES)
def test_every_link_of_a_season_gives_orders_that_are_accepted_and_nothing_is_stored(game):
    quick = {"stand_in": "beginner", "target": 3} if game == "straba" else {}
    league, tapped = Played(game, rounds=3, **quick), 0
    guard = MAIL.block_renderer(league.info)._guard
    while league.views.public.coming.season == 1 or league.views.public.coming.week < 2:
        before = week.save(league.game, league.book.state)
        advice, letter = league.suggested("WOM"), short(league)
        assert week.save(league.game, league.book.state) == before
        assert not [one.what for one in advice.decisions if guard.looks_like_order(one.what)]
        for tap in (tap for tap in taps_in(letter.html) if tap.orders != ["READY"]):
            book = week.open_book(league.game, league.snapshot, league.inputs, KEY)
            result = book.submit("WOM", number_lines(tap.body))
            assert (result.problems, tap.to) == ([], league.info.address)
            assert len(result.accepted) == len(tap.orders) or tap.orders == ["BOARD"]
            tapped += 1
        sent = league.send("WOM", [line for one in advice.decisions for line in one.lines])
        assert sent.problems == []
        league.play()
    assert tapped or game == "replay"  # A sound five needs nothing: see test_decisions.py.


def test_only_the_three_most_important_decisions_are_shown_and_before_the_form():
    ranks = (Importance.TIP, Importance.USEFUL, Importance.URGENT, Importance.PRESSING)
    letter = sample(*(Decision(rank.name, "Why.", [f"CUT {rank}"], rank) for rank in ranks))
    assert re.findall(r"(?m)^(?:--- )?([A-Z]{3,})\b", letter.text)[:4] == [
        "URGENT",
        "PRESSING",
        "USEFUL",
        "ORDERS",
    ]
    assert [tap.orders for tap in taps_in(letter.html)] == [["CUT 4"], ["CUT 3"], ["CUT 2"]]


def test_it_says_a_thing_once_and_leaves_out_what_went_as_ordered():
    fates = [Fate("CUT Hale", "released"), Fate("CUT Bell", "he had left", done=False)]
    view = ClubView("WOM", ["Answer offer 3 soon.", "Mind the gap."], fates)
    decision = Decision("An offer", "Why.", ["CUT 3"], Importance.URGENT, replaces="offer 3")
    text = words(sample(decision, view=view, warnings=["Mind the gap."]))
    assert "he had left" in text and text.count("Mind the gap.") == 1
    assert "released" not in text and "Answer offer 3" not in text


def test_a_name_stays_text_in_a_link():
    name = 'A&cc=x@example.org&body=QUIT "><b>%0D%0A#é?'
    decision = Decision(name, name, [f"CUT {name}"], Importance.TIP)
    letter = sample(decision, name=name)
    (tap,) = taps_in(letter.html)
    assert (tap.subject, tap.orders) == (f"{name}, Round 2", [f"CUT {name}"])
    assert '"><b>%0D' not in letter.html


def test_orders_too_long_for_a_link_are_shown_without_one():
    fits, too_long = (["CUT Hale"] * count for count in (100, 150))
    assert len(links_in(sample(Decision("A", "", fits, Importance.TIP)).html)[0]) <= LONGEST_LINK
    letter = sample(Decision("A", "", too_long, Importance.TIP))
    assert (links_in(letter.html), letter.html.count("CUT Hale")) == ([], 150)


def test_each_clubs_links_carry_its_own_secret_though_the_blocks_are_shared():
    renderer = MAIL.week(samples.week_context())
    advice = Advice([Decision("A", "", ["CUT Hale"], Importance.TIP)])
    for club, token in (("WOM", "a" * 14), ("KOA", "b" * 14)):
        orders = samples.club_orders(club)
        orders.form = replace(orders.form, token=token)
        (tap,) = taps_in(renderer.short(ClubView(club), orders, advice).html)
        assert f"ORDERS {token}" in tap.body


def test_each_player_listed_in_the_full_letter_has_a_link_with_the_suggested_bid():
    league = Played()
    advice = league.suggested("WOM")
    renderer = MAIL.week(league.week_context())
    letter = renderer.weekly(league.views.clubs["WOM"], league.club_orders("WOM"), advice)
    linked = sorted(order for tap in taps_in(letter.html) for order in tap.orders)
    assert len(linked) == len(league.views.public.detail.market)
    assert linked == sorted(prospect.order for prospect in advice.market.prospects)


def test_a_letter_that_would_be_clipped_loses_its_tables_links_before_its_words():
    rows = [[number, ui.cell("$20k", order=f"BID {number} 20k")] for number in range(400)]
    output = ui.suggest("READY") + ui.table(["No", "Bid"], rows) + "The end."
    mailto = Mailto("league@example.org", "Orders", samples.TOKEN)
    letter = MAIL.block_renderer(None).letter(output, "Long", "WOM", mailto)
    assert [tap.orders for tap in taps_in(letter.html)] == [["READY"]]
    assert "The end." in letter.html and not letter.attachments
