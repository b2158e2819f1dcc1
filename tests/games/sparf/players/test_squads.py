import pytest

from gm.errors import Refusal
from gm.league.rosters.csv_files import Upload
from tests.games.sparf.league import Trial

HEADER = "name,age,mark,scramble,defense,kick"


def new_league(content):
    return Trial(2, rosters={"WOM": Upload("wombats.csv", content)})


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER},fatigue\nJosé Núñez,2,31,22,13,44,0\nTotal,2,31,22,13,44,0\n".encode(),
        f"{HEADER}\r\nJosé Núñez,2,31,22,13,44\r\n".encode("utf-8-sig"),
        "1991;;\n\nKICK;Player;Defence;Mark;Scramble;Age\n;;;;;\n44;José Núñez;13;31,0;22;2".encode(
            "cp1252"
        ),
        f"{HEADER}\nJosé Núñez,2,31,22,13,44\n".replace(",", "\t").encode("utf-16"),
    ],
)
def test_a_roster_is_read_as_spreadsheets_save_it(content):
    (player,) = new_league(content).state.teams["WOM"].players
    assert (player.name, player.age, player.fatigue) == ("José Núñez", 2, 0)
    assert player.skills == (31, 22, 13, 44)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Al Ames,1,25,25,25,101", 'row 2: kick is "101"'),
        ("Al Ames,1,25,25,25,25\nBo Bell,1,25,,25,25", "row 3: scramble is empty"),
        ("Al Ames,1,25,25,25,25\nal ames,2,25,25,25,25", "row 3: al ames is also in row 2"),
        ("Al Ames,1,25.5,25,25,25", "row 2: mark"),
        ("412,1,25,25,25,25", "row 2: the name"),
        (
            "\n".join(f"Al Ames{n},1,25,25,25,25" for n in range(46)),
            "row 47: a club holds at most 45",
        ),
    ],
)
def test_a_doubtful_roster_is_refused_with_its_row_and_cause(rows, message):
    with pytest.raises(Refusal, match=f"wombats.csv, {message}.*Nothing was imported"):
        new_league(f"{HEADER}\n{rows}".encode())


def test_no_generated_player_takes_an_imported_name():
    taken = Trial(2).player("WOM", 105).name
    league = new_league(f"{HEADER}\n{taken},1,25,25,25,25".encode())
    assert [card.name for card in league.views.public.players].count(taken) == 1
