import pytest
from msgspec.structs import replace

from gm.games.baseball import GAME
from gm.league.orders.lines import number_lines
from tests.games.baseball.league import book_of, squad

NINE = "Ames CF, Bell SS, Cole C, Dunn 1B, Eze 2B, Ford 3B, Gray LF, Hale RF, Innes DH"
NUMBERED = "LINEUP 1 CF, 2 SS, 3 C, 4 1B, 5 2B, 6 3B, 7 LF, 8 RF, 9 DH"


@pytest.fixture
def book():
    """The Wombats have the rulebook's players, and no orders."""
    book = book_of()
    book.state.clubs["WOM"].squad, book.state.clubs["WOM"].standing = squad(), []
    return book


def send(book, text):
    return book.submit("WOM", number_lines(text))


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        (f"LINEUP {NINE}", NUMBERED),
        (f"Batting order: {NINE.lower()}".replace("cole c, ", "C Cole,\n"), NUMBERED),
        (f"line-up {NINE}".replace("Bell SS", "Bell").replace("CF", "(CF)"), NUMBERED),
        ("lineup auto", "LINEUP AUTO"),
        ("ROTATION Kerr, Lowe, Moss, Nash and Orr", "ROTATION 21, 22, 23, 24, 25"),
        ("bullpen 28 27", "BULLPEN 28, 27"),
        ("RELIEF Pike IF inning>=9 lead>=1", "RELIEF 26 IF INNING>=9 LEAD>=1"),
        ("relief Pike", "RELIEF 26 IF TIRED"),
        ("SUB Quin FOR Eze\nIF inning ≥ 8", "SUB 10 FOR 5 IF INNING>=8"),
        ("STEAL Ames second MIN 14 NOLEAD 12", "STEAL 1 SECOND MIN 14 NOLEAD 12"),
        ("steal: Al Ames 2nd base, min=14, no lead 12.", "STEAL 1 SECOND MIN 14 NOLEAD 12"),
        ("STEAL any third MIN 16 DOUBLE", "STEAL ANY THIRD MIN 16 DOUBLE"),
        ("steal home never", "STEAL ANY HOME NEVER"),
        ("SEND MIN 11 IF outs=2", "SEND MIN 11 IF OUTS=2"),
        ("send Cole home min 17", "SEND 3 HOME MIN 17"),
        ("HOLD starred", "HOLD STARRED"),
        ("hold all runners on first", "HOLD ALL FIRST"),
        ("HOLD none IF lead>4", "HOLD NONE IF LEAD>4"),
        ("HOLD 127 second", "HOLD 127 SECOND"),
        ("INFIELD in IF inning>=7 trail>=0", "INFIELD IN IF INNING>=7 TRAIL>=0"),
        ("CONCEDE IF lead>=4", "CONCEDE IF LEAD>=4"),
        ("concede never", "CONCEDE NEVER"),
    ],
)
def test_an_order_is_read_and_reads_back_from_the_form_and_the_log(book, typed, standard):
    result = send(book, typed)
    assert (result.accepted, result.problems) == ([standard], [])
    assert send(book, "\n".join(book.form("WOM"))).accepted == [standard]
    assert book.replay("WOM", result.record).accepted == [standard]


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("LINEUP Ames CF, Bell SS", "nine batters, and this is 2"),
        (f"LINEUP {NINE}".replace("SS", "CF"), "CF is given twice"),
        (f"LINEUP {NINE}".replace("Bell", "Ames"), "Ames (1) is named twice"),
        (f"LINEUP {NINE}".replace("Bell", "Kerr"), "Kerr (21) is a pitcher"),
        (f"LINEUP {NINE} IF game=2", "takes no IF"),
        ("ROTATION Kerr, Lowe", "five pitchers, and this is 2"),
        ("BULLPEN", "a player is missing"),
        ("RELIEF Ames IF tired", "Ames (1) is a batter"),
        ("SUB Quin FOR Eze", "say when"),
        ("SUB Quin IF inning>=8", "who comes on and who goes off"),
        ("STEAL Amez MIN 14", "Did you mean Ames (1)?"),
        ("STEAL Ames second", "give the least chance"),
        ("STEAL Ames MIN 14 please", "give the least chance"),
        ("STEAL Ames MIN 75", "from 1 to 19"),
        ("STEAL Ames first MIN 14", "the base that he runs to"),
        ("STEAL Ames third MIN 14 NOLEAD 12", "only second"),
        ("STEAL Ames second MIN 14 DOUBLE", "leading runner"),
        ("STEAL Ames NEVER NOLEAD 3", "two things at once"),
        ("SEND MIN 11 IF tired", "cannot read the condition"),
        ("HOLD", "say whom to hold"),
        ("HOLD 1", "no other club has"),
        ("INFIELD up", '"INFIELD in" or "INFIELD back"'),
        ("CANCEL STEAL Ames", "one list"),
    ],
)
def test_a_bad_line_is_explained_and_changes_nothing(book, typed, complaint):
    send(book, "STEAL any MIN 16")
    [problem] = send(book, typed).problems
    assert complaint in problem.message
    assert book.in_force("WOM") == ["STEAL ANY MIN 16"]


def test_a_mail_replaces_only_the_lists_that_it_has_lines_of(book):
    send(book, "STEAL Ames MIN 12\nSTEAL any MIN 16\nSEND MIN 12\nHOLD all")
    send(book, "STEAL Bell MIN 13\nSTEAL Cole NEVER\nCANCEL HOLD")
    assert book.form("WOM") == ["STEAL Bell MIN 13", "STEAL Cole NEVER", "SEND MIN 12"]


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ("STEAL any MIN 15\nSTEAL Ames second MIN 12 IF outs=2", "is never reached"),
        ("STEAL Cole NEVER", "nobody will steal at all"),
        ("HOLD none IF lead>=5", "nobody will be held at all"),
        ("RELIEF Kerr IF tired", "he is in your rotation"),
        ("ROTATION Kerr, Lowe, Moss, Nash, Pike", "Pike starts, but tires after 6"),
        (f"LINEUP {NINE}\nSUB Ames FOR Eze IF inning>=8", "Ames (1) is already in your lineup"),
        (f"LINEUP {NINE}\nSUB Quin FOR Rowe IF inning>=8", "Rowe (11) does not play"),
    ],
)
def test_an_unwise_line_is_taken_with_a_warning(book, typed, warning):
    assert send(book, typed).problems == []
    [given] = book.warnings("WOM")
    assert warning in given


def test_a_player_whose_name_is_an_order_word_goes_by_his_number(book):
    batters = book.state.clubs["WOM"].squad.batters
    batters[0] = replace(batters[0], name="Al Home")
    send(book, "STEAL 1 MIN 14")
    assert book.form("WOM") == ["STEAL 1 MIN 14"]


def test_the_computers_plans_draw_no_warning_but_a_shortstop_behind_the_plate_does():
    book = book_of()
    for club in book.state.clubs:
        assert book.submit(club, number_lines(GAME.advise(book, club, book.dice))).problems == []
        assert book.warnings(club) == []
    send(book, "LINEUP 105 C, 101, 102, 103, 104, 106, 107, 108, 111")
    assert "out of position at C" in book.warnings("WOM")[0]
