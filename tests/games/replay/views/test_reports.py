"""What a Replay manager reads."""

from msgspec import to_builtins

from gm.games.replay import GAME
from gm.games.replay.engine.touches import PLAYS
from gm.games.replay.options import ReplayOptions
from gm.games.replay.orders.parse import KINDS
from gm.reports.context import Form
from gm.reports.emails import MailRenderer
from gm.reports.rulebook import rulebook
from tests.games.replay.league import book_of, new_league, play
from tests.reports import samples


def letters(played):
    book = book_of(played)
    info = samples.league(game="replay", usage=list(GAME.usage), keywords=GAME.keywords)
    ours = samples.club_orders(
        form=Form(samples.TOKEN, book.form("WOM")), outlook=book.outlook("WOM")
    )
    renderer = MailRenderer().week(samples.week_context(played.views.public, info))
    return renderer, played.views.clubs["WOM"], ours


def test_the_welcome_shows_the_team_and_suggests_orders_for_it():
    renderer, view, book = letters(new_league())
    text = renderer.welcome(view, book).text
    assert "Your team".upper() in text.upper() and "FEED hot, " in text
    assert "\n~" not in text


def test_the_weekly_report_has_the_box_score_the_plan_and_the_next_opponents():
    renderer, view, book = letters(play())
    text = renderer.weekly(view, book).text
    for words in ("Points on the break", "FGA", "when each goes to rest", "likely starters"):
        assert words in text
    assert "\n~" not in text


def test_the_rulebook_explains_every_order_and_every_cell_and_disclaims_the_publishers():
    options = ReplayOptions(series_wins=3, home_court=2)
    text = rulebook(
        "replay", to_builtins(options), GAME.rule_tables(options), GAME.usage, GAME.credit
    )
    assert [kind for kind in KINDS if kind not in text] == []
    assert [cell for cell in PLAYS if f"`{cell}`" not in text] == []
    for words in ("not connected with the publishers", "3 games", "adds 2"):
        assert words in text
