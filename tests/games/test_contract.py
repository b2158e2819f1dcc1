"""What every game, and the manual's example, promises the service."""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import msgspec
import pytest

from examples import shootout
from gm.games import NAMES, game_named
from gm.league import LeagueSetup, week
from gm.league.competition.season import Club
from gm.league.dice import Dice
from gm.league.orders.arguments import PlayerIndex
from gm.league.orders.lines import FORM_WIDTH, number_lines
from gm.league.rosters.fictional_names import with_generated
from gm.league.views import ClubView, PublicView
from gm.league.week import Inputs, LoggedOrders
from gm.league.week_steps import NextSeason
from gm.reports.rulebook import rules_of
from gm.service.command_registry import member_commands
from gm.service.config.league_file import read_plan

GAMES = list(dict.fromkeys([*NAMES, "shootout"]))
pytestmark = pytest.mark.parametrize("name", GAMES)

KEY = b"contract"
PERSON = {"WOM": "manager"}
QUICK = {"rounds": 2, "preseason_weeks": 1, "finals": "top2", "stand_in": "beginner"}
EXAMPLE = Path(shootout.__file__).parent


def rules(name):
    return game_named(name) if name in NAMES else shootout.GAME


@cache
def new_league(name):
    game = rules(name)
    options = read_plan(name).setup.options if name in NAMES else game.options_type()
    quick = {option: value for option, value in QUICK.items() if hasattr(options, option)}
    setup = LeagueSetup(msgspec.structs.replace(options, **quick), with_generated([], 3), count=3)
    return week.setup(game, setup, KEY)


def take_advice(game, snapshot):
    """The computer's advice for the Wombats, taken as a manager's mail."""
    book = week.open_book(game, snapshot, Inputs(PERSON), KEY)
    return book, book.submit("WOM", number_lines(game.advise(book, "WOM", Dice(KEY))))


def season_goes_on(played):
    """Whether weeks remain. It fails, rather than loop for ever, if the calendar is stuck."""
    standings, coming = played.views.public.standings, played.views.public.coming
    assert standings.season_over or coming.week == standings.week + 1
    return not standings.season_over


@cache
def season(name):
    """Each week of a season in which one manager takes advice, as (before, inputs, played)."""
    game, played, history = rules(name), new_league(name), []
    while season_goes_on(played):
        before = played.snapshot
        inputs = Inputs(PERSON, [LoggedOrders(1, "WOM", take_advice(game, before)[1].record)])
        played = week.play(game, before, inputs, KEY + bytes(len(history)))
        history.append((before, inputs, played))
    return history


def first_match(name):
    return next(turn for turn in season(name) if "WOM" in str(turn[2].views.public.matches))


def second_week(name):
    played = new_league(name)
    for _ in range(2):
        played = week.play(rules(name), played.snapshot, Inputs({}), b"k")
    return msgspec.json.encode(played)


@cache
def second_weeks_in_another_process():
    program = (
        "import sys; from tests.games.test_contract import GAMES, second_week\n"
        "for name in GAMES: sys.stdout.buffer.write(second_week(name) + b'\\n')"
    )
    there = subprocess.check_output([sys.executable, "-c", program], env={"PYTHONHASHSEED": "7"})
    return dict(zip(GAMES, there.splitlines(), strict=True))


def test_the_same_inputs_give_the_same_week_in_another_process(name):
    assert second_weeks_in_another_process()[name] == second_week(name)


def test_other_dice_give_another_week(name):
    before, _, _ = first_match(name)
    one, other = (week.play(rules(name), before, Inputs({}), key) for key in (b"a", b"b"))
    assert one.views.public.matches != other.views.public.matches


def test_the_computers_orders_are_legal_and_replay_from_the_log(name):
    game = rules(name)
    for before, inputs, _ in season(name):
        book, result = take_advice(game, before)
        assert result.problems == []
        assert week.open_book(game, before, inputs, KEY).in_force("WOM") == book.in_force("WOM")
    assert any(inputs.entries[0].record for _, inputs, _ in season(name))


def test_a_form_parses_back_to_itself(name):
    game = rules(name)
    for before, inputs, _ in season(name):
        for given in (Inputs(PERSON), inputs):
            book = week.open_book(game, before, given, KEY)
            form = book.form("WOM")
            assert all(line.isascii() and len(line) <= FORM_WIDTH for line in form)
            assert book.submit("WOM", number_lines(form)).problems == []
            assert book.form("WOM") == form


def test_a_manager_who_leaves_can_have_his_orders_withdrawn(name):
    game = rules(name)
    book, _ = take_advice(game, first_match(name)[0])
    result = book.submit("WOM", number_lines(book.resignation_orders))
    assert result.problems == []
    assert result.accepted, "the game's keywords need CANCEL, or its book other resignation_orders"


def test_no_keyword_is_shared_with_the_service(name):
    game = rules(name)
    service_words = member_commands().keywords.words
    assert not [word for word in service_words if game.keywords.split(f"{word} 1")]
    assert all(game.keywords.split(line.example) for line in game.usage)


def test_a_form_writes_no_surname_that_is_a_keyword(name):
    typed = [*member_commands().keywords.spellings]
    if name in NAMES:
        typed += [word for word in rules(name).keywords.spellings if len(word) > 3]
    index = PlayerIndex({n: f"Eric {word.title()}" for n, word in enumerate(typed)}, "")
    written = [index.short(number) for number in index.names]
    assert [word for word in written if not word.isdigit()] == [], (
        "add each to _ORDER_WORDS in gm/league/orders/arguments.py"
    )


def test_small_talk_is_not_an_order(name):
    book = week.open_book(rules(name), new_league(name).snapshot, Inputs(PERSON), KEY)
    result = book.submit("WOM", number_lines("Hi all,\nThanks for the report\n\nC. Bell"))
    assert (result.accepted, result.problems) == ([], [])


@pytest.mark.parametrize("control", ["manager", "caretaker"])
def test_a_season_with_no_orders_ends_and_clubs_and_options_can_change(name, control):
    game, played = rules(name), new_league(name)
    options = msgspec.structs.replace(week.load(game, played.snapshot).options, rounds=5)
    changes = NextSeason(msgspec.to_builtins(options), [Club("NEW", "Newts")], leaving=["DIN"])
    inputs = Inputs(dict.fromkeys(("WOM", "KOA", "DIN"), control), next_season=changes)
    while season_goes_on(played):
        played = week.play(game, played.snapshot, inputs, KEY)
    public = played.views.public
    assert len(public.standings.premiers) == 1
    assert (public.coming.season, public.coming.week) == (2, 1)
    assert [club.code for club in public.coming.clubs] == ["WOM", "KOA", "NEW"]
    assert set(played.views.clubs) == {"WOM", "KOA", "DIN", "NEW"}, (
        "a season's last week needs a ClubView for each club that leaves or joins, too"
    )
    state = week.load(game, played.snapshot)
    assert (state.options, state.competition.rounds) == (options, 5)
    assert "NEW" in week.play(game, played.snapshot, Inputs({}), KEY).views.clubs


def test_snapshots_and_views_round_trip(name):
    game = rules(name)
    for _, _, played in season(name):
        assert week.save(game, week.load(game, played.snapshot)) == played.snapshot
        for view, shape in (
            (played.views.public, PublicView),
            (played.views.clubs["WOM"], ClubView),
        ):
            stored = msgspec.json.encode(view)
            assert msgspec.json.encode(msgspec.json.decode(stored, type=shape)) == stored


def test_an_order_book_leaves_the_state_alone(name):
    game = rules(name)
    before, inputs, _ = first_match(name)
    book = week.open_book(game, before, inputs, KEY)
    book.form("WOM"), book.warnings("WOM"), book.outlook("WOM"), book.to_json("WOM")
    assert week.save(game, book.state) == before


def test_nothing_private_is_in_a_public_view(name):
    """No order, and none of the figures that `gm club show` alone gives."""
    hidden = re.compile(
        r'"(balance|fatigue|ledger|orders|standing|plan|mark|scramble|kick)":[-\d[{]'
    )
    game = rules(name)
    for before, inputs, played in season(name):
        public = msgspec.json.encode(played.views.public).decode()
        assert not hidden.search(public)
        in_force = week.open_book(game, before, inputs, KEY).in_force("WOM")
        assert not [order for order in in_force if f'"{order}"' in public]


def test_the_rulebook_names_every_order_and_credits_the_game(name):
    game = rules(name)
    rulebook = rules_of(game, game.options_type(), EXAMPLE / "templates")
    assert game.credit in rulebook, "rules.md.j2 must print {{ credit }}"
    assert [line.example for line in game.usage if line.example not in rulebook] == [], (
        "rules.md.j2 must print {{ usage | markdown }}"
    )


def test_a_simulation_plays_as_many_matches_as_asked(name):
    matches = list(rules(name).simulate(2, "", "", Dice(KEY)))
    assert [isinstance(m[side]["score"], int) for m in matches for side in m] == [True] * 4
