"""What every registered game promises the service."""

import re
import subprocess
import sys
from functools import cache

import msgspec
import pytest

from gm.games import NAMES, game_named
from gm.league import week as weeks
from gm.league.competition.season import Club
from gm.league.dice import Dice
from gm.league.orders.lines import FORM_WIDTH, number_lines
from gm.league.season import NextSeason
from gm.league.views import ClubView, PublicView
from gm.league.week import Inputs, LoggedOrders
from gm.service.admin.archive import rules_of
from gm.service.command_registry import member_commands
from gm.service.config.league_file import read_plan

pytestmark = pytest.mark.parametrize("name", NAMES)

KEY = b"contract"
PERSON = {"WOM": "manager"}
QUICK = {"rounds": 2, "preseason_weeks": 1, "finals": "top2", "stand_in": "beginner"}


@cache
def founded(name, key=KEY):
    plan = read_plan(name, 3)
    options = plan.setup.options
    quick = {option: value for option, value in QUICK.items() if hasattr(options, option)}
    plan.setup.options = msgspec.structs.replace(options, **quick)
    return weeks.setup(plan.game, plan.setup, key)


def advised(game, snapshot):
    """The computer's advice for the Wombats, taken as a manager's mail."""
    book = weeks.open_book(game, snapshot, Inputs(PERSON), KEY)
    return book, book.submit("WOM", number_lines(game.advise(book, "WOM", Dice(KEY))))


def season_goes_on(played):
    """Fails, rather than loop for ever, if a game's `play` does not move the calendar on."""
    standings, coming = played.views.public.standings, played.views.public.coming
    assert standings.season_over or coming.week == standings.week + 1, (
        "play must take views.standings, then call advance, then take views.coming"
    )
    return not standings.season_over


@cache
def season(name):
    """Each week of a season in which one manager takes advice, as (before, inputs, played)."""
    game, played, history = game_named(name), founded(name), []
    while season_goes_on(played):
        before = played.snapshot
        inputs = Inputs(PERSON, [LoggedOrders(1, "WOM", advised(game, before)[1].record)])
        played = weeks.play(game, before, inputs, KEY + bytes(len(history)))
        history.append((before, inputs, played))
    return history


def first_match(name):
    return next(week for week in season(name) if "WOM" in str(week[2].views.public.matches))


def test_the_same_inputs_give_the_same_week_in_another_process(name):
    program = (
        "import sys; from tests.games.test_contract import founded, game_named, weeks, Inputs\n"
        f"game, played = game_named({name!r}), founded({name!r})\n"
        "for _ in range(2): played = weeks.play(game, played.snapshot, Inputs({}), b'k')\n"
        "import msgspec; sys.stdout.buffer.write(msgspec.json.encode(played))"
    )
    played = founded(name)
    for _ in range(2):
        played = weeks.play(game_named(name), played.snapshot, Inputs({}), b"k")
    there = subprocess.run(
        [sys.executable, "-c", program],
        capture_output=True,
        check=True,
        env={"PYTHONHASHSEED": "7"},
    )
    assert there.stdout == msgspec.json.encode(played)


def test_other_dice_give_another_week(name):
    before, _, _ = first_match(name)
    one, other = (weeks.play(game_named(name), before, Inputs({}), key) for key in (b"a", b"b"))
    assert one.views.public.matches != other.views.public.matches


def test_the_computers_orders_are_legal_and_replay_from_the_log(name):
    game = game_named(name)
    for before, inputs, _ in season(name):
        book, check = advised(game, before)
        assert check.problems == []
        assert weeks.open_book(game, before, inputs, KEY).in_force("WOM") == book.in_force("WOM")
    assert any(inputs.entries[0].record for _, inputs, _ in season(name))


def test_a_form_parses_back_to_itself(name):
    game = game_named(name)
    for before, inputs, _ in season(name):
        for given in (Inputs(PERSON), inputs):
            book = weeks.open_book(game, before, given, KEY)
            form = book.form("WOM")
            assert all(line.isascii() and len(line) <= FORM_WIDTH for line in form)
            assert book.submit("WOM", number_lines(form)).problems == []
            assert book.form("WOM") == form


def test_a_manager_who_leaves_can_have_his_orders_withdrawn(name):
    game = game_named(name)
    book, _ = advised(game, first_match(name)[0])
    check = book.submit("WOM", number_lines(book.resignation_orders))
    assert check.problems == []
    assert check.accepted, "the game's keywords need CANCEL, or its desk other parting_lines"


def test_no_keyword_is_shared_with_the_service(name):
    game = game_named(name)
    reserved = member_commands().keywords.words
    assert not [word for word in reserved if game.keywords.split(f"{word} 1")]
    assert all(game.keywords.split(line.example) for line in game.usage)


def test_small_talk_is_not_an_order(name):
    book = weeks.open_book(game_named(name), founded(name).snapshot, Inputs(PERSON), KEY)
    check = book.submit("WOM", number_lines("Hi all,\nThanks for the report\n\nC. Bell"))
    assert (check.accepted, check.problems) == ([], [])


@pytest.mark.parametrize("control", ["manager", "caretaker"])
def test_a_season_with_no_orders_ends_and_clubs_and_options_can_change(name, control):
    game, played = game_named(name), founded(name)
    options = msgspec.structs.replace(weeks.load(game, played.snapshot).options, rounds=5)
    changes = NextSeason(msgspec.to_builtins(options), [Club("NEW", "Newts")], leaving=["DIN"])
    inputs = Inputs(dict.fromkeys(("WOM", "KOA", "DIN"), control), next_season=changes)
    while season_goes_on(played):
        played = weeks.play(game, played.snapshot, inputs, KEY)
    public = played.views.public
    assert len(public.standings.premiers) == 1
    assert (public.coming.season, public.coming.week) == (2, 1)
    assert [club.code for club in public.coming.clubs] == ["WOM", "KOA", "NEW"]
    assert set(played.views.clubs) == {"WOM", "KOA", "DIN", "NEW"}, (
        "a season's last week needs a ClubView for each club that leaves or joins, too"
    )
    state = weeks.load(game, played.snapshot)
    assert (state.options, state.competition.rounds) == (options, 5), (
        "play must take next_season.options_after before it calls end_season"
    )
    assert "NEW" in weeks.play(game, played.snapshot, Inputs({}), KEY).views.clubs


def test_snapshots_and_views_round_trip(name):
    game = game_named(name)
    for _, _, played in season(name):
        assert weeks.save(game, weeks.load(game, played.snapshot)) == played.snapshot
        for view, shape in (
            (played.views.public, PublicView),
            (played.views.clubs["WOM"], ClubView),
        ):
            stored = msgspec.json.encode(view)
            assert msgspec.json.encode(msgspec.json.decode(stored, type=shape)) == stored


def test_a_desk_leaves_the_state_alone(name):
    game = game_named(name)
    before, inputs, _ = first_match(name)
    book = weeks.open_book(game, before, inputs, KEY)
    book.form("WOM"), book.warnings("WOM"), book.outlook("WOM"), book.to_json("WOM")
    assert weeks.save(game, book.state) == before


def test_nothing_private_is_in_a_public_view(name):
    """No order, and none of the figures that `gm club show` alone gives."""
    hidden = re.compile(
        r'"(balance|fatigue|ledger|orders|standing|plan|mark|scramble|kick)":[-\d[{]'
    )
    game = game_named(name)
    for before, inputs, played in season(name):
        public = msgspec.json.encode(played.views.public).decode()
        assert not hidden.search(public)
        in_force = weeks.open_book(game, before, inputs, KEY).in_force("WOM")
        assert not [order for order in in_force if f'"{order}"' in public]


def test_the_rulebook_names_every_order_and_credits_the_game(name):
    game = game_named(name)
    rulebook = rules_of(game, game.options_type())
    assert game.credit in rulebook, "rules.md.j2 must print {{ credit }}"
    assert [line.example for line in game.usage if line.example not in rulebook] == [], (
        "rules.md.j2 must print {{ usage | markdown }}"
    )


def test_the_lab_plays_as_many_matches_as_asked(name):
    matches = list(game_named(name).simulate(2, "", "", Dice(KEY)))
    assert [isinstance(m[side]["score"], int) for m in matches for side in m] == [True] * 4
