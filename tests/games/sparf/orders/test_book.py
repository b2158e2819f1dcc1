import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm.games.sparf import GAME
from gm.games.sparf.engine.positions import POSITIONS
from gm.league import week
from gm.league.orders.lines import Line, number_lines
from tests.games.sparf.league import Trial

NAMES = ("Tom Harding", "Pat O'Sullivan", "José Núñez", "Al Twin", "Bo Twin", "Cy Fullback")


@pytest.fixture
def league():
    league = Trial(2, preseason_weeks=0, rounds=8)
    league.rename("WOM", *NAMES)
    with league.editing() as state:
        lot = state.market[0]
        lot.player.id, lot.player.name, lot.asking = 412, "Max Listed", 10_000
        state.next_player = 500
    return league


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("ff: harding", "FF 101"),
        ("Full Forward - Harding", "FF 101"),
        ("- FF Tom Harding # our best", "FF 101"),
        ("ruck-rover\tO’Sullivan", "RUCKROVER 102"),
        ("Centre half back = nunez", "CHB 103"),
        ("C #104", "C 104"),
        ("reserves 101 102 103", "RESERVES 101, 102, 103"),
        ("Group 1: Harding, Al Twin and Nunez", "GROUP 1 101, 104, 103"),
        ("group8 Others", "GROUP 8 OTHERS"),
        ("train 1 −2", "TRAIN 1 -2"),
        ("TRAIN 1 4 kick 4, defence 3", "TRAIN 1 +4 DEFENSE 3 KICK 4"),
        ("Train group 2: +3 mark=2 kick=3", "TRAIN 2 +3 MARK 2 KICK 3"),
        ("train 1 +4 3 mark, 4 kick", "TRAIN 1 +4 MARK 3 KICK 4"),
        ("train 1 -4 mark -1 kick -2", "TRAIN 1 -4 MARK 1 KICK 2"),
        ("train 1 +2 mark and kick", "TRAIN 1 +2 MARK 1 KICK 1"),
        ("bid #412 $30,000", "BID 412 30000"),
        ("BID Listed 30K", "BID 412 30000"),
        ("bid 412: 30 k", "BID 412 30000"),
        ("Bid 30k for Max Listed", "BID 412 30000"),
        ("BID Listed 412 100k", "BID 412 100000"),
        ("BID Listed 100 000", "BID 412 100000"),
        ("BID Listed 412 55 000", "BID 412 55000"),
        ("cut harding.", "CUT 101"),
        ("trade koa give Harding, 10k get 130", "TRADE KOA GIVE 101, $10000 GET 130"),
        ("Trade with the Koalas: get 130, give $12,500", "TRADE KOA GIVE $12500 GET 130"),
        ("TRADE KOA GIVE 101 102 FOR 20000", "TRADE KOA GIVE 101, 102 GET $20000"),
        ("sub Harding for Nunez if quarter>=4", "SUB 101 FOR 103 IF QUARTER>=4"),
    ],
)
def test_lines_are_read_as_people_type_them(league, typed, standard):
    assert league.order("WOM", typed).accepted == [standard]
    assert standard in league.in_force("WOM")
    assert league.result("WOM", standard).accepted == [standard]


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        ("FF Hardng", "Did you mean Harding (101)?"),
        ("FF Twin", "Al Twin (104) or Bo Twin (105)"),
        ("FF 130", "have no player 130"),
        ("GROUP 9 Harding", "Use 1 to 8"),
        ("GROUP Harding", "coach's number comes first"),
        ("GROUP 1 Harding, 101", "named twice"),
        ("RESERVES 101 102 103 104 105", "at most 4"),
        ("TRAIN 1 -3", "-4, -2, 0, +1, +2, +3 or +4"),
        ("TRAIN 1 +4 MARK 8", "at most 7"),
        ("TRAIN 1 +4 MARK 3 KICK -1", "raise one skill and lower another"),
        ("TRAIN 1 +4 SPEED 3", "mark, scramble, defense and kick"),
        ("TRAIN 1 +4 MARK 3.5", "whole number"),
        ("TRAIN 1 rest", "A full rest is -4"),
        ("Train everyone +2", "GROUP 1 others"),
        ("SUB Harding FOR Nunez at half time", "IF quarter>=3"),
        ("BID 412 30", "30k"),
        ("BID 412", "BID 412 55k"),
        ("BID 412 9k", "asking $10k"),
        ("BID 412 30,500", "whole thousands"),
        ("BID 101 30k", "market list has no player 101"),
        ("FARM 101", "farm club is offering no"),
        ("CUT Harding, never", "have no"),
        ("TRADE KOA GIVE 30 GET 130", "30k"),
        ("TRADE KOA GIVE 10k", "at least one player"),
        ("TRADE WOM GIVE 101", "your own club"),
        ("TRADE KOA GIVE 101 GET 130 AS 99", "have no"),
        ("ACCEPT 17", "Open to you now: none"),
        ("CANCEL BID 412", "no such order"),
    ],
)
def test_a_bad_line_names_its_remedy_and_costs_only_itself(league, typed, remedy):
    result = league.result("WOM", typed, "GROUP 2 Nunez")
    assert result.accepted == ["GROUP 2 103"]
    (problem,) = result.problems
    assert problem.line == 1
    assert remedy in problem.message


def test_small_talk_is_no_order(league):
    result = league.result("WOM", "Hi Sam,", "Cut Harding? Never.", "Press on, lads", "C. Harding")
    assert (result.accepted, result.problems) == ([], [])


def test_a_long_list_goes_on_after_a_comma_and_cuts_may_share_a_line(league):
    result = league.order("WOM", "GROUP 1 Harding,", "Nunez", "CUT Harding, Nunez")
    assert result.accepted == ["GROUP 1 101, 103", "CUT 101", "CUT 103"]


def test_a_player_has_one_position_and_one_coach(league):
    league.order("WOM", "FF 101", "GROUP 1 101, 102", "GROUP 2 103", "GROUP 7 others")
    league.order("WOM", "FB 101", "GROUP 3 101, 103", "GROUP 8 others")
    orders = league.in_force("WOM")
    assert [line for line in orders if line.endswith(" 101")] == ["FB 101"]
    groups = [line for line in orders if line.startswith("GROUP")]
    assert groups == ["GROUP 1 102", "GROUP 3 101, 103", "GROUP 8 OTHERS"]


def test_the_assistants_form_sent_back_whole_leaves_the_assistant_in_charge(league):
    form = league.book().form("WOM")
    assert [line.split()[0] for line in form] == [*POSITIONS, "TRAIN"]
    league.order("WOM", *form)
    assert league.in_force("WOM") == ["LINEUP AUTO", "TRAIN AUTO"]


def test_changing_one_position_makes_the_lineup_in_that_receipt_his(league):
    before = {spot.position: spot.id for spot in league.book().outlook("WOM").lineup.spots}
    league.order("WOM", f"FF {before['FB']}")
    lineup = league.book().outlook("WOM").lineup
    after = {spot.position: spot.id for spot in lineup.spots}
    assert not lineup.auto
    assert [place for place in POSITIONS if before[place] != after[place]] == ["FF", "FB"]
    assert league.in_force("WOM")[:18] == [f"{place} {after[place]}" for place in POSITIONS]
    league.play()
    assert {p.position: p.id for p in league.views.public.detail.scouting["WOM"][:18]} == after
    assert league.in_force("WOM")[:18] == [f"{place} {after[place]}" for place in POSITIONS]
    league.order("WOM", "LINEUP AUTO")
    assert league.book().outlook("WOM").lineup.auto


def places(league):
    return {spot.position: spot.id for spot in league.book().outlook("WOM").lineup.spots}


def test_a_displaced_player_takes_the_movers_place_and_the_receipt_says_so(league):
    for _ in ("the assistant's lineup", "his own"):
        before = places(league)
        result = league.order("WOM", f"FF {before['CHF']}")
        assert places(league) == before | {"FF": before["CHF"], "CHF": before["FF"]}
        assert result.changes[0].endswith(" moves to CHF")
    benched = next(number for number in league.ids("WOM") if number not in before.values())
    assert league.order("WOM", f"C {benched}").changes[0].endswith(" is out of the side")


def test_a_hole_in_the_lineup_is_warned_of(league):
    league.order("WOM", "FF 101")
    league.order("WOM", "CANCEL CHF")
    assert "named nobody at CHF" in league.book().warnings("WOM")[0]


def test_an_order_released_late_is_not_overwritten_by_the_assistants_fills(league):
    before = places(league)
    league.order("WOM", f"FB {before['LW']}")
    league.order("WOM", f"FF {before['RW']}")
    league.entries.reverse()
    swaps = {"FB": "LW", "LW": "FB", "FF": "RW", "RW": "FF"}
    assert places(league) == before | {place: before[old] for place, old in swaps.items()}


def test_a_receipt_explains_a_swap_with_no_if_and_repeats_a_bare_split(league):
    swap, split = league.order("WOM", "Swap Harding and Nunez", "Train 1 +2 kicking").changes
    assert "first bounce of every match" in swap
    assert split == "TRAIN 1 +2 KICK"


def test_an_edited_form_sent_whole_keeps_the_edits_above_its_train_auto(league):
    form = league.book().form("WOM")
    forward = form[1].split()[1]
    form[13] = f"FB {forward}"
    league.order("WOM", "GROUP 1 Harding", "TRAIN 1 +4", *form)
    assert {f"FB {forward}", "GROUP 1 Harding", "TRAIN 1 +4"} <= set(league.book().form("WOM"))


def test_auto_typed_above_an_untouched_form_hands_everything_back(league):
    league.order("WOM", "FF 101", "GROUP 1 102", "TRAIN 1 +2")
    league.order("WOM", "LINEUP AUTO", "TRAIN AUTO", *league.book().form("WOM"))
    assert league.in_force("WOM") == ["LINEUP AUTO", "TRAIN AUTO"]


def test_echoes_of_the_form_give_no_orders(league):
    lines = [
        Line(1, "GROUP 1 Harding"),
        Line(2, "FF Harding", echo=True),
        Line(3, "TRAIN AUTO", echo=True),
    ]
    assert league.book().submit("WOM", lines).accepted == ["GROUP 1 101"]


def test_a_full_form_is_short_plain_and_changes_nothing_when_sent_back(league):
    everyone = ", ".join(map(str, league.ids("WOM")[2:]))
    farm_player = league.book().to_json("WOM")["farm"][0]["id"]
    league.order(
        "WOM",
        *("FF 106", "RESERVES 103, 104", f"GROUP 1 {everyone}", "GROUP 2 others"),
        "TRAIN 1 +4 MARK 1 SCRAMBLE 2 DEFENSE 3 KICK 4",
        "SWAP 101, 102 IF quarter>=3 trail>=18 trail<=40 lead<=0",
        *("STYLE long", "BID 412 55k", f"FARM {farm_player}", "CUT 105"),
        "TRADE KOA GIVE 101, 102, 107, 108, $10,500 GET 130, 131, 132, 133",
    )
    league.order("WOM", "C 106")
    orders, form = league.in_force("WOM"), league.book().form("WOM")
    assert all(line.isascii() and len(line) < 60 for line in form)
    result = league.order("WOM", *form)
    assert (result.notices, result.warnings) == ([], [])
    assert league.in_force("WOM") == orders


def test_weekly_orders_end_with_the_week_and_standing_ones_carry_over(league):
    league.order("WOM", "GROUP 1 101, 102", "TRAIN 1 0", "STYLE long", "BID 412 10k", "CUT 103")
    league.play()
    assert league.in_force("WOM") == ["LINEUP AUTO", "GROUP 1 101, 102", "TRAIN 1 0", "STYLE LONG"]


def test_any_order_can_be_withdrawn(league):
    orders = [
        "RESERVES 103",
        "GROUP 3 101",
        "TRAIN 3 0",
        "STYLE long",
        "BID 412 10k",
        "CUT Harding",
    ]
    orders += ["TRADE KOA GIVE 102", f"FARM {league.book().to_json('WOM')['farm'][0]['id']}"]
    league.order("WOM", *orders)
    league.order("WOM", *(f"CANCEL {order}" for order in orders))
    assert league.in_force("WOM") == ["LINEUP AUTO", "TRAIN AUTO"]


def test_cancel_all_returns_to_the_weeks_start(league):
    league.order("WOM", "GROUP 1 101")
    league.play()
    start = league.in_force("WOM")
    league.order("WOM", "FF 102", "TRAIN AUTO", "CUT 103")
    league.order("WOM", "CANCEL ALL")
    assert league.in_force("WOM") == start


def test_orders_that_list_a_player_who_has_left_lose_only_him(league):
    league.order("WOM", "GROUP 1 Harding, Nunez", "FF Harding", "CUT Harding")
    league.play()
    assert "GROUP 1 103" in league.in_force("WOM")
    assert not any(line.startswith("FF ") for line in league.in_force("WOM"))
    result = league.order("WOM", "GROUP 2 Harding, O'Sullivan")
    assert result.accepted == ["GROUP 2 102"]
    assert "Tom Harding left the club" in result.warnings[0]
    assert "has left the club" in league.refusal("WOM", "FF Harding")


def test_a_logged_order_that_no_longer_holds_is_explained_in_the_report(league):
    league.entries.append(week.LoggedOrders(1, "WOM", ["GROUP 1 101, 999", "CUT 998"]))
    league.play()
    assert "GROUP 1 101" in league.in_force("WOM")
    assert "Player 999 left the club" in league.views.clubs["WOM"].fates[0].outcome
    assert "no player 998" in league.fate("WOM", "CUT 998").outcome


def test_the_assistant_covers_an_injured_starter_and_says_so_before_and_after(league):
    league.order("WOM", "FF Harding", "BID 412 200k")
    league.adjust("player", "WOM", subject="Harding", changes={"no_playing": "1"})
    injured, too_dear = league.book().warnings("WOM")
    assert injured.startswith("Harding, your FF, is injured for 1 week.")
    assert "above your balance of $100k" in too_dear
    league.play()
    assert any("at FF (for Harding, injured)" in note for note in league.report("WOM").notes)
    assert "1 filled by the assistant" in league.fate("WOM", "LINEUP").outcome
    assert "FF 101" in league.in_force("WOM")


def test_the_report_says_which_lines_of_the_plan_fired(league):
    league.order("WOM", "STYLE flood IF lead>=900", "STYLE long")
    league.play()
    assert league.fate("WOM", "STYLE FLOOD").outcome.startswith("did not fire")
    assert league.fate("WOM", "STYLE LONG").outcome.startswith("fired")


def test_the_1991_rules_have_no_match_plans():
    assert "without match plans" in Trial(2, match_plans=False).refusal("WOM", "STYLE long")


WORDS = (
    "101 102 130 Rafferty KOA GIVE GET FOR IF AUTO ALL others 1 8 +4 -2 mark 0 0k 5k $ , # ² . AS"
)
FRESH = Trial(2)


@pytest.mark.slow
@settings(max_examples=200)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "CANCEL "]),
            st.sampled_from(GAME.keywords.words[16:]),
            st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=6),
        ),
        max_size=6,
    )
)
def test_no_jumble_of_order_words_breaks_the_desk(lines):
    book, again = FRESH.book(), FRESH.book()
    typed = [f"{cancel}{keyword} {' '.join(words)}" for cancel, keyword, words in lines]
    assert again.replay("WOM", book.submit("WOM", number_lines(typed)).record).problems == []
    assert again.in_force("WOM") == book.in_force("WOM")


def test_every_example_in_the_help_starts_with_a_keyword():
    assert all(GAME.keywords.split(usage.example) for usage in GAME.usage)


def test_a_receipt_says_who_is_meant_where_a_form_gives_only_a_number(league):
    cut, group = league.order("WOM", "CUT Nunez", "GROUP 1 Harding, Al Twin, Bo Twin").changes
    assert cut == "CUT 103 (103 is José Núñez)"
    assert group == "GROUP 1 Harding, 104, 105 (104 is Al Twin, 105 is Bo Twin)"


def test_what_a_letter_worked_out_does_not_outlast_the_next_order(league):
    book = league.book()
    with book.unchanging():
        with book.unchanging():
            side = book.selection("WOM")
        assert book.selection("WOM") is side
        assert book.selection("KOA") != side
    other = side.lineup["FB"]
    book.submit("WOM", number_lines(f"FF {other.id}"))
    with book.unchanging():
        assert book.selection("WOM").lineup["FF"] == other
