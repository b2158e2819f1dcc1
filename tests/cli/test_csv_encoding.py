"""What `gm league new` says of a CSV file that is not Unicode."""

from pathlib import Path

import pytest

ROSTER = "name,age,mark,scramble,defense,kick\nLuka Dončić,2,31,22,13,44\n"


@pytest.fixture
def create(gm):
    def run(saved_as, setting="", code=0):
        gm("init .")
        Path("wom.csv").write_bytes(ROSTER.encode(saved_as))
        club = '[[clubs]]\ncode = "WOM"\nname = "Wombats"\nroster = "wom.csv"'
        Path("league.toml").write_text(f'game = "sparf"\nsize = 2\n{setting}\n{club}')
        return gm("league new south --from league.toml", code=code).err

    return run


def test_the_names_are_shown_as_read_with_the_key_that_settles_them(create):
    said = create("cp1250")
    assert "Luka Donèiæ" in said
    assert "set encoding in the league file" in said


@pytest.mark.parametrize("saved_as", ["cp1250", "utf-8"])
def test_the_encoding_key_settles_them_and_spoils_no_unicode_file(gm, create, saved_as):
    said = create(saved_as, 'encoding = "windows-1250"')
    assert ("not Unicode" in said) == (saved_as == "cp1250")
    [player] = gm("club show south WOM --json").json()["players"]
    assert player["name"] == "Luka Dončić"


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("czech", 'league.toml: encoding = "czech" is not'), ("utf-8", "wom.csv is neither")],
)
def test_an_unknown_or_wrong_encoding_is_refused(create, encoding, words):
    assert words in create("cp1250", f'encoding = "{encoding}"', code=1)
