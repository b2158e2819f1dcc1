"""What every league setting and game option must hold to. See docs/adding-an-option.md."""

from itertools import product

import pytest
from msgspec import inspect, structs

from gm.errors import Refusal
from gm.games import NAMES, game_named
from gm.league import Options
from gm.reports.rulebook import rules_of
from gm.service.admin import edit_league
from gm.service.config.home_file import read_config
from gm.service.config.league_file import LeagueFile
from gm.service.config.settings import Settings

NO_RULES = {"year", "league"}
"""These only choose the players with whom a league is founded."""
PREREQUISITES = {"divisions": 2, "trades": True}


def kinds(shape):
    """Each field's type, without its description."""
    return {
        field.name: getattr(field.type, "type", field.type)
        for field in inspect.type_info(shape).fields
    }


def extremes(kind):
    if isinstance(kind, inspect.BoolType):
        return [False, True]
    if isinstance(kind, inspect.LiteralType):
        return kind.values
    return [kind.le, kind.ge if kind.gt is None else kind.le / 2]


@pytest.mark.parametrize("shape", [Settings, *(game_named(name).options_type for name in NAMES)])
def test_every_key_has_a_default_and_every_number_has_bounds(shape):
    assert [field.name for field in structs.fields(shape) if field.required] == []
    unbounded = [
        key
        for key, kind in kinds(shape).items()
        if isinstance(kind, inspect.IntType | inspect.FloatType)
        if kind.le is None or (kind.ge is None and kind.gt is None)
    ]
    assert unbounded == [], "give each Meta(ge=..., le=...)"


@pytest.mark.parametrize("name", NAMES)
def test_no_option_is_hidden_from_league_set_by_a_setting(name):
    assert kinds(game_named(name).options_type).keys() & kinds(LeagueFile).keys() == set()


@pytest.mark.parametrize("name", NAMES)
def test_each_of_a_games_own_options_shows_in_its_rulebook(name):
    game = game_named(name)
    options = kinds(game.options_type)
    base = game.options_type(**{key: on for key, on in PREREQUISITES.items() if key in options})
    usual = rules_of(game, base)
    silent = [
        key
        for key in options.keys() - kinds(Options).keys() - NO_RULES
        if all(
            rules_of(game, structs.replace(base, **{key: value})) == usual
            for value in extremes(options[key])
            if value != getattr(base, key)
        )
    ]
    assert silent == [], f"print each in templates/{name}/rules.md.j2"


def test_text_needs_no_quotes_even_if_it_looks_like_another_kind_of_value(office):
    office.found(preset="replay")
    for key, text in product(("name", "contact", "league"), ("1991", "true", "2027-03-05")):
        (done,) = edit_league.change(office.home, "south", {key: text})
        assert done.endswith(f" {text}.")
    assert edit_league.change(office.home, "south", {"timezone": '"Asia/Tokyo"'}) == [
        "timezone is now Asia/Tokyo."
    ]


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ('keep_backups = "5"', "Give a whole number from 1, with no quotes."),
        ("backup_hours = 0", "Give a number above 0 up to 8784."),
    ],
)
def test_a_refused_number_is_told_what_is_wrong_with_it(tmp_path, line, remedy):
    (tmp_path / "gm.toml").write_text(f'address = "league@example.org"\n{line}')
    with pytest.raises(Refusal, match=remedy):
        read_config(tmp_path)
