import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm.games.showdown import GAME
from gm.league.orders.lines import Line, number_lines
from tests.games.showdown.league import Season, card

WOMBATS = "Ames Bell Cole Dunn Eze Fox Gray Hale Ibarra Joyner".split()  # noqa: SIM905
KOALAS = "Ortiz Pike Quayle Rudd Salib Tran Uren Vance".split()  # noqa: SIM905
POSITIONS = ("PG", "SG", "SF", "PF", "C")


def rig(state):
    """Wombats 1-10 and Koalas 21-28 at 400 each, and three free agents."""
    cards = [
        card(first + n, POSITIONS[n % 5], quarters=3, name=f"Sam {name}")
        for first, names in ((1, WOMBATS), (21, KOALAS))
        for n, name in enumerate(names)
    ]
    cards += [card(41, "C", name="Al Weir"), card(42, "PG", name="Al Yeo")]
    cards += [card(43, "SF", cost=1200, name="Luka Dončić")]
    state.cards = {one.id: one for one in cards}
    state.clubs["WOM"].roster, state.clubs["KOA"].roster = list(range(1, 11)), list(range(21, 29))
    state.priority = ["KOA", "WOM"]


def league(**options):
    season = Season(2, **{"draft": "off", "preseason_weeks": 0, "rounds": 4} | options)
    season.change(rig)
    return season


@pytest.fixture(scope="module")
def plain():
    return league()


def taken(season, text, club="WOM"):
    return season.book().submit(club, number_lines(text))


FULL = "Q1 PG 1, SG 2, SF 3, PF 4, C 5, SIXTH 6"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Q1 PG Ames SG Bell SF Cole PF Dunn C Eze SIXTH Fox", [FULL]),
        ("q1: c eze, pf: dunn, sf=cole, sg - bell, point guard sam ames, 6th man fox", [FULL]),
        ("Quarter 1 Ames, Bell, Cole, Dunn, Eze, Fox", [FULL]),
        ("Q1 1 2 3 4 5 SIXTH #6", [FULL]),
        ("Q1:\n- PG Ames\n- SG Bell\n- SF Cole\n- PF Dunn\n- C Eze\n- Sixth: Fox\nCheers", [FULL]),
        ("Q1 PG Ames, SG Bell, SF Cole, PF Dunn,\nC Eze, SIXTH Fox", [FULL]),
        ("Q2 C Joyner\nOT best", ["Q2 C 10", "OT BEST"]),
        ("ORDER Ames, Cole and Bell", ["ORDER 1, 3, 2"]),
        (
            "GUARD Cole ON best\nguard eze on Salib if tired",
            ["GUARD 3 ON BEST", "GUARD 5 ON 25 IF TIRED"],
        ),
        ("Double-team hot with Dunn\nif quarter ≥ 3", ["DOUBLE HOT WITH 4 IF QUARTER>=3"]),
        ("DOUBLE their center", ["DOUBLE C"]),
        ("BENCH Bell IF cold>=1", ["BENCH 2 IF COLD>=1"]),
        ("Buzzer beater: defend Cole, shooter Ames", ["BUZZER SHOOT 1 DEFEND 3"]),
        ("BUZZER Ames", ["BUZZER SHOOT 1"]),
        ("sign doncic for Hale", ["SIGN 43 CUT 8"]),
        ("SIGN 43\nCUT Hale", ["SIGN 43", "CUT 8"]),
        ("Release Hale, Gray", ["CUT 8", "CUT 7"]),
        ("Keep up the good work\nC you on Friday\nC. Bell", []),
    ],
)
def test_orders_are_read_as_people_type_them(plain, typed, meant):
    result = taken(plain, typed)
    assert (result.accepted, result.problems) == (meant, [])


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("Q1 PG Eze", "Eze (5) plays C, not PG. For PG you have Ames (1) and Fox (6)."),
        ("Q1 PG Amess", "Did you mean Ames (1)?"),
        ("Q1 PG Ames SIXTH Ames", "named twice"),
        ("Q1 PG Ames PG Fox", "PG is given twice"),
        ("Q1 Ames, Bell", "put a position before each player"),
        ("Q4 PG Fox IF lead>=10", "takes no IF"),
        ("OT SIXTH Fox", "overtime has no sixth man"),
        ("SIXTH Fox", "say which quarter"),
        ("GUARD Cole", "GUARD Cole ON best"),
        ("GUARD Cole ON Ames", "outside your own club"),
        ("BENCH Bell, Fox", "a line to each"),
        ("BENCH Bell IF fouls>=5", "cannot read the condition"),
        ("SIGN Ortiz", "plays for the Koalas"),
        ("SIGN 43", "200 over the cap. Name enough players to make room, as in SIGN 43 CUT Ames."),
        ("SIGN Yeo CUT Eze, Joyner", "nobody free to play C"),
        ("CUT Ames, Bell, Cole", "7 players"),
        ("DRAFT Weir", "no draft"),
        ("CANCEL GUARD Cole", "one list"),
    ],
)
def test_a_bad_line_says_what_is_wrong_and_costs_only_itself(plain, typed, complaint):
    result = taken(plain, f"ORDER Ames\n{typed}\nBUZZER Bell")
    (problem,) = result.problems
    assert (problem.line, complaint in problem.message) == (2, True), problem.message
    assert {"ORDER 1", "BUZZER SHOOT 2"} <= set(result.accepted)


def test_the_basic_game_takes_one_five_and_no_tactics():
    result = taken(
        league(rules="basic"), "LINEUP PG Fox\nQ2 PG Ames\nGUARD Cole ON C\nQ1 SIXTH Fox"
    )
    assert result.accepted == ["Q1 PG 6"]
    assert [problem.line for problem in result.problems] == [2, 3, 4]


PLAN = f"""{FULL}
OT best
ORDER Ames, Hale
GUARD Hale ON Ortiz IF quarter>=3 trail>=10 hot>=1 tired
DOUBLE hot WITH Hale IF quarter>=3
BENCH Bell IF cold>=1
BUZZER SHOOT Ames DEFEND Hale
SIGN 43 CUT Hale
CUT Gray"""


def test_a_form_is_narrow_ascii_and_reads_back_as_the_same_orders(plain):
    book = plain.book()
    assert not book.submit("WOM", number_lines(PLAN)).problems
    form = book.form("WOM")
    assert all(line.isascii() and len(line) < 60 for line in form)
    assert taken(plain, form).accepted == book.in_force("WOM")


def test_editing_the_second_half_of_a_five_changes_that_five(plain):
    lines = [Line(1, "Q1 PG Ames, SG Bell, SF Cole, PF Dunn,", echo=True), Line(2, "C Joyner")]
    assert plain.book().submit("WOM", lines).accepted == ["Q1 PG 1, SG 2, SF 3, PF 4, C 10"]


def test_a_plan_carries_over_without_those_who_have_gone():
    season = league()
    season.send("WOM", PLAN)
    views = season.play()
    assert season.book().in_force("WOM") == [
        *(FULL, "OT BEST", "ORDER 1", "DOUBLE HOT IF QUARTER>=3"),
        *("BENCH 2 IF COLD>=1", "BUZZER SHOOT 1"),
    ]
    assert "ORDER, GUARD, DOUBLE and BUZZER have been cut back" in views.clubs["WOM"].attention[0]


def test_orders_can_be_withdrawn(plain):
    book = plain.book()
    book.submit("WOM", number_lines(PLAN))
    text = "LINEUP AUTO\nCANCEL GUARD\nCANCEL DOUBLE\nCANCEL SIGN Doncic\nCANCEL CUT\nCANCEL BUZZER"
    assert not book.submit("WOM", number_lines(text)).problems
    assert book.form("WOM") == ["LINEUP AUTO", "ORDER Ames, Hale", "BENCH Bell IF COLD>=1"]


def test_a_five_typed_above_the_forms_lineup_auto_stands(plain):
    book = plain.book()
    book.submit("WOM", number_lines([FULL, *book.form("WOM")]))
    assert book.in_force("WOM") == [FULL]


def test_a_manager_is_warned_of_fatigue_and_of_a_plan_that_must_be_mended(plain):
    book = plain.book()
    book.submit("WOM", number_lines(f"Q{n} PG Ames" + " SIXTH Gray" * (n < 3) for n in range(1, 5)))
    mended, tired = book.warnings("WOM")
    assert mended == "In Q2, Gray cannot be sixth man twice in a game."
    assert tired.startswith("Sam Ames is named for 4 quarters but lasts 3.")


def test_the_club_with_first_choice_gets_a_contested_player_and_the_other_its_fallback():
    season = league()
    season.send("WOM", "SIGN Weir CUT Hale\nSIGN Yeo CUT Hale\nSIGN 43 CUT Hale")
    season.send("KOA", "SIGN Weir")
    season.play()
    assert season.fates("WOM") == {
        "SIGN Weir CUT Hale": "The Koalas signed him first.",
        "SIGN Yeo CUT Hale": "Signed.",
        "SIGN Dončić CUT Hale": "Not tried: an earlier signing took the same place.",
    }
    owners = season.state.owners()
    assert [owners.get(number) for number in (41, 42, 43, 8)] == ["KOA", "WOM", None, None]


def test_a_draft_follows_the_wish_lists_back_and_forth():
    season = league(draft="on", preseason_weeks=1, keepers=1)
    season.send("KOA", "Keep Ortiz\nDRAFT Ames, 43, Weir, Yeo")
    season.send("WOM", "PROTECT Ames\nDRAFT 43, Yeo\nDRAFT Pike")
    assert "draft" in season.send("WOM", "SIGN Weir").problems[0].message
    picks = season.play().public.detail.picks.rows
    assert [(row[2], row[3]) for row in picks[:4]] == [
        *(("KOA", "Luka Dončić"), ("WOM", "Al Yeo"), ("WOM", "Sam Pike"), ("KOA", "Al Weir"))
    ]
    assert season.fates("KOA")["DRAFT Ames"] == "Protected by the Wombats."
    assert season.fates("KOA")["DRAFT Yeo"] == "Went to the Wombats in round 1."


WORDS = st.sampled_from(
    "Ames Eze Ortiz 41 0 , PG C SIXTH best hot ON WITH CUT SHOOT DEFEND IF cold>=1 AUTO é".split()  # noqa: SIM905
)


@given(
    st.lists(
        st.tuples(st.sampled_from(GAME.keywords.words), st.lists(WORDS, max_size=4)), max_size=12
    )
)
def test_whatever_is_accepted_replays_the_same(plain, lines):
    book, again = plain.book(), plain.book()
    result = book.submit("WOM", number_lines(" ".join([word, *rest]) for word, rest in lines))
    assert not again.replay("WOM", result.record).problems
    assert again.in_force("WOM") == book.in_force("WOM")
