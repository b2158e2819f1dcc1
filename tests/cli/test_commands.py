"""The commands, as a game master types them."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import PAT, Mail, message


@pytest.fixture(scope="module")
def founded(tmp_path_factory):
    return tmp_path_factory.mktemp("founded")


@pytest.fixture
def south(gm, founded):
    """The first test to ask founds the league, and each gets a copy."""
    if not (founded / "gm.toml").exists():
        gm(f"init {founded}")
        gm(f"--home {founded} league new south --clubs 4 --seed 3")
    shutil.copytree(founded, ".", dirs_exist_ok=True)
    return gm


def sent():
    return [Mail(file.read_bytes()) for file in Path("mail/out/new").iterdir()]


def test_league_and_club_json_has_the_promised_keys(south):
    league = south("league show south --json").json()
    assert (league["season"], league["week"], league["phase"]) == (1, 1, "preseason")
    assert set(league["ladder"][0]) >= {
        "club",
        "played",
        "won",
        "lost",
        "drawn",
        "for",
        "against",
        "points",
    }
    assert set(league["free_agents"][0]) >= {"id", "name", "asking"}
    assert (league["clubs"][0]["code"], league["premiers"]) == ("WOM", [])
    club = south("club show south wombats --json").json()
    skills = {"mark", "scramble", "defense", "kick"}
    assert set(club["players"][0]) >= skills | {
        "id",
        "name",
        "age",
        "fatigue",
        "can_train",
        "can_play",
    }
    assert (club["balance"], set(club["farm"][0]) >= {"id", "name"}) == (100_000, True)


@pytest.mark.parametrize(
    "line",
    [
        *("league list", "league presets", "league show south", "league deadline south", "status"),
        *("club show south WOM", "orders show south WOM", "orders form south WOM", "doctor"),
        *("report south", "report south --club WOM", "mail log", "mail poll", "mail send"),
        *("verify south", "league invite south", "turn run south --dry-run"),
    ],
)
def test_whatever_shows_something_does_so_plainly_and_as_json(south, line):
    plain = south(line).out
    assert plain.strip()
    assert "\x1b" not in plain
    assert isinstance(south(f"{line} --json").json(), dict | list)


def test_orders_are_checked_submitted_and_carried_out(south):
    agent = south("league show south --json").json()["free_agents"][0]
    text = f"bid #{agent['id']} $90,000\nFF Nobody\n".encode("utf-16")
    checked = south("orders check south WOM - --json", text, code=1).json()
    assert checked["accepted"] == [f"BID {agent['id']} 90000"]
    assert [(problem["line"], problem["text"]) for problem in checked["problems"]] == [
        (2, "FF Nobody")
    ]
    assert south("club show south WOM --json").json()["run_by"] == "computer"
    assert checked["accepted"][0] not in south("orders show south WOM --json").json()["orders"]
    south("orders submit south WOM -", text, code=1)
    assert checked["accepted"][0] in south("orders show south WOM --json").json()["orders"]
    south("turn run south --weeks 2")
    assert agent["id"] in [p["id"] for p in south("club show south WOM --json").json()["players"]]
    assert "entered orders for the Wombats" in south("report south --week 1").out


def test_the_same_seed_gives_the_same_league_but_not_the_same_tokens(south):
    assert "can be guessed" in south("league new twin --clubs 4 --seed 3").err
    for slug in ("south", "twin"):
        south(f"turn run {slug} --weeks 4")
    for line in ("club show {} KOA --json", "report {} --json"):
        assert south(line.format("south")).out == south(line.format("twin")).out
    assert south("orders form south WOM").out != south("orders form twin WOM").out


def test_mail_is_piped_in_and_answered(south):
    south(f"club assign south WOM {PAT}")
    south("mail send")
    south("mail ingest", message(PAT, "AWAY 1", sent()[0]))
    south("mail ingest", b"\x00\xff not mail at all")
    south("mail send")
    assert len(sent()) == 2
    assert [
        row["status"] for row in south("mail log --json").json() if row["direction"] == "in"
    ] == ["done", "ignored"]
    assert "AWAY 1" in south("mail show 1").out


def test_mail_that_cannot_be_stored_is_left_with_the_mail_server(gm):
    assert "gm init" in gm("mail ingest", b"From: a@example.org\n\nhi", code=75).err


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("init", "already a home"),
        ("league new south", "Choose another slug"),
        ("league new ../up", "like south"),
        ("league new big --clubs 33", "2 to 32"),
        ("league new x --from nothing", "The presets are"),
        ("league show north", "The leagues here are: south"),
        ("league set south coachs=3", "Did you mean coaches?"),
        ("league set south silent_week=3", "Did you mean silent_weeks?"),
        ("league set south timezone=Melbourne", "Australia/Melbourne"),
        ("league set south divisions=3", "6 to 32 clubs"),
        ("league deadline south soon", "Write"),
        ("league deadline south 2020-01-01 18:00", "well in the past"),
        ("league announce south \udcff", "UTF-8"),
        ("league extend south 2d", "gm league deadline"),
        ("league veto south 4", "trade"),
        ("club show south XYZ", "Use one of WOM"),
        ("club assign south WOM not-an-address", "address"),
        ("club assign south WOM league@example.org", "league's own address"),
        ("club fine south WOM 30", "30k"),
        ("club add south WOM Others", "another code"),
        ("orders submit south WOM missing.txt", "Check the path"),
        ("orders preview south WOM", "no match"),
        ("turn run south --week 2", "give --week 1"),
        ("turn undo south --yes", "none to take back"),
        ("report south --week 9", "week 0"),
        ("export south out.gm --referee", "not finished a season"),
        ("restore gm.toml", "not a whole sparf-gm backup"),
        ("lab cricket", "Choose one of"),
        ("demo .", "not empty"),
    ],
)
def test_a_refusal_is_a_line_or_two_with_the_remedy(south, line, remedy):
    refused = south(line, code=1)
    assert remedy in refused.err
    assert len(refused.err.splitlines()) <= 2


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ('name = "x"', "game is missing"),
        ('game = "sparf"\ndeadlin = "x"', "Did you mean deadline?"),
        ('game = "sparf"\ndeadline = "whenever"', '"Friday 18:00"'),
        (
            'game = "sparf"\n[options]\ncoaches = "8"',
            "options.coaches has a value that cannot be used. Give a whole number",
        ),
        ('game = "sparf"\n[options]\nfinals = "top9"', '"top5"'),
        ('game = "sparf"\n[[clubs]]\ncode = "WOM"', "clubs[1].name is missing"),
        (
            'game = "sparf"\nclubs = [{code="AA", name="Aa"}, {code="aa", name="Bb"}]',
            'the code "AA"',
        ),
        ('game = "sparf"\nsize = 2\nclubs = [{code="AA", name="Aa", roster="no.csv"}]', "no.csv"),
        ("game = sparf", "line 1"),
    ],
)
def test_a_bad_league_file_is_refused_by_its_key_and_founds_nothing(gm, text, remedy):
    gm("init")
    Path("bad.toml").write_text(text)
    assert remedy in gm("league new bad --from bad.toml", code=1).err
    assert gm("league list --json").json() == []


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ('[imap]\nhost = "imap.example.org"\nsecurity = "none"', 'use "tls" or "starttls"'),
        ('[smtp]\nhost = "localhost"\npassword = "hunter2"', "smtp.password is not a known key"),
        ('database = "mysql://x"', "postgresql://"),
    ],
)
def test_a_bad_gm_toml_is_refused(gm, text, remedy):
    Path("gm.toml").write_text(f'address = "a@example.org"\n{text}')
    assert remedy in gm("status", code=1).err


@pytest.mark.parametrize("provider", ["gmail", "microsoft", "fastmail", "own"])
def test_init_writes_settings_that_load_for_each_provider(gm, provider):
    gm(f"init home --provider {provider} --address a@example.org")
    assert gm("league list --json --home home").json() == []


def test_a_league_founded_wrongly_is_deleted_with_its_unsent_mail_and_can_come_back(south):
    rows = (f"Al Number{letter},1,25,25,25,25" for letter in "abcdefghij")
    Path("few.csv").write_text("\n".join(["name,age,mark,scramble,defense,kick", *rows]))
    club = f'code = "WOM"\nname = "Wombats"\nmanager = "{PAT}"\nroster = "few.csv"'
    Path("few.toml").write_text(f'game = "sparf"\nsize = 2\n[[clubs]]\n{club}')
    assert "10" in south("league new few --from few.toml").err
    assert "--yes" in south("league delete few", code=1).err
    kept = south("league delete few --yes --quietly").out.split()[-1]
    south("mail send")
    assert (sent(), [one["slug"] for one in south("league list --json").json()]) == ([], ["south"])
    south(f"import {kept}")
    assert south("club show few WOM --json").json()["addresses"] == [PAT]


def test_undo_asks_first(south):
    south("turn run south")
    assert "--yes" in south("turn undo south", code=1).err
    south("turn undo south --yes")
    assert south("league show south --json").json()["week"] == 1


def test_wrong_usage_exits_2(gm):
    assert "Usage" in gm("league show", code=2).err


def test_the_lab_prints_a_line_a_match_or_a_summary(gm):
    assert len(gm("lab sparf --matches 3 --seed 1 --json").out.splitlines()) == 3
    assert "home side won 100.0%" in gm("lab sparf --matches 3 --seed 1 --home-team skill=90").out


def test_help_loads_none_of_the_heavy_libraries():
    program = (
        "import sys, gm.cli; print({'sqlalchemy', 'jinja2', 'rich', 'gm.games'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
