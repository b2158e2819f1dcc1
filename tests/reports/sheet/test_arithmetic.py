"""Whatever is done on the sheet, its mail is taken whole and does what the page showed."""

import copy
import random

import msgspec
import pytest

from gm.games.sparf import sheet
from gm.games.sparf.engine.positions import rating
from gm.games.sparf.engine.team import injury_risk
from gm.games.sparf.players.development import develop
from gm.games.sparf.players.player import Player
from gm.games.sparf.players.training import EFFORTS, allot, points
from gm.league.dice import Dice
from gm.service.outbound.sheet_link import sheet_link
from tests.reports.played import Played
from tests.reports.sheet.links import PAGE

pytestmark = pytest.mark.system

FIDDLE = """async ([fragment, choices]) => {
  document.body.hidden = true;  // Laying out each redraw would take most of the time.
  const site = JSON.parse(document.querySelector("#site").textContent);
  const sheet = new Sheet(await readLink(fragment, "sparf"), site);
  sheet.draft.startFrom(sheet.link.view.orders);
  sheet.draw();
  for (const [tab, ...picks] of choices) {
    const tabs = document.querySelectorAll(".tabs button");
    tabs[Math.floor(tab * tabs.length)].click();
    for (const pick of picks) {
      const part = document.querySelector(".tray") && pick * 100 % 1 < .6 ? ".tray" : "#sheet";
      const lists = document.querySelectorAll("select");
      const list = lists[Math.floor(pick * lists.length)];
      if (list) list.selectedIndex = Math.floor((pick * 1000 % 1) * list.length);
      list?.dispatchEvent(new Event("change"));
      const buttons = document.querySelectorAll(`${part} button:enabled:not(.tabs *)`);
      buttons[Math.floor(pick * buttons.length)]?.click();
      if (pick < .3) byKey("hold")?.click();
    }
  }
  const {game} = sheet, {squad} = game, orders = game.onceSent();
  const side = selectSide(squad, orders), sessions = timetable(squad, orders);
  return {
    lines: game.lines(), side, plan: orders.plan, tags: orders.tags, left: squad.moneyLeft(orders),
    ratings: Object.entries(side.lineup).map(([at, id]) =>
      [at, ratingAt(squad.tables, squad.player(id), at)]),
    players: sessions.flatMap((one) => one.players.map((player) => ({
      id: player.id, coach: one.coach, ...afterTraining(squad.tables, player, one)}))),
  };
}"""


def check(book, club, shown):
    selection, sessions = book.selection(club), book.sessions(club)
    assert shown["side"] == {
        "lineup": {at: player.id for at, player in selection.lineup.items()},
        "reserves": [player.id for player in selection.reserves],
    }
    for at, figure in shown["ratings"]:
        assert figure == pytest.approx(rating(selection.lineup[at], at))
    team = copy.deepcopy(book.state.teams[club])
    develop(msgspec.structs.replace(book.state, ceilings={}), team, sessions, Dice.from_seed(1))
    coaches = {number: session.coach for session in sessions for number in session.ids}
    least = injury_risk(Player(0, "", 0, 0, 0, 0, 0, 0))
    assert {
        one["id"]: (one["coach"], tuple(one["skills"]), one["fatigue"], round(one["risk"], 6))
        for one in shown["players"]
    } == {
        one.id: (coaches[one.id], one.skills, one.fatigue, round(injury_risk(one) / least, 6))
        for one in team.players
    }
    outlook = book.outlook(club)
    assert shown["left"] == outlook.balance - outlook.committed
    in_force = msgspec.json.decode(msgspec.json.encode(sheet.club_view(book, club)["orders"]))
    assert (shown["plan"], shown["tags"]) == (in_force["plan"], in_force["tags"])


@pytest.mark.parametrize(
    "options",
    [{"pins": True, "tags": 2}, {}, {"talent": True, "coaches": 3, "reserves": 0}],
    ids=str,
)
def test_random_taps_through_a_season_agree_with_the_game(office, phone, options):
    office.found()
    phone.publish()
    league, dice = Played(clubs=6, preseason_weeks=0, **options), random.Random(len(options))
    club, sent, page = league.codes[0], 0, phone.open(PAGE)
    for week in range(8):
        if week == 4:
            league.send(club, "GROUP 2 others\nTRAIN 2 +4 MARK 3 KICK 4")
        for _ in range(2):
            view = sheet.club_view(league.book, club)
            link = sheet_link("", league.info, league.club_orders(club), view)
            choices = [[dice.random() for _ in range(5)] for _ in range(6)]
            shown = page.evaluate(FIDDLE, [link.partition("#")[2], choices])
            result = league.send(club, "\n".join(shown["lines"]))
            assert result.problems == [], shown["lines"]
            assert not any("Two lines" in warning for warning in result.warnings)
            check(league.book, club, shown)
            sent += len(result.accepted)
        league.play()
    assert sent > 40


@pytest.mark.parametrize("fair", [True, False])
def test_the_week_of_a_trade_agrees_with_the_game(office, phone, fair):
    office.found()
    phone.publish()
    league = Played(fair_trades=fair)
    club, other = league.codes[:2]
    ours, theirs = (league.book.state.teams[code].players[9].id for code in (club, other))
    league.send(club, f"TRADE {other} GIVE {ours}, 5k GET {theirs}")
    assert league.send(other, "ACCEPT 1").accepted
    view = sheet.club_view(league.book, club)
    link = sheet_link("", league.info, league.club_orders(club), view)
    assert view["traded"] == [ours]
    check(league.book, club, phone.open(PAGE).evaluate(FIDDLE, [link.partition("#")[2], []]))


def test_every_size_effort_and_split_gives_the_games_figures(office, phone):
    office.found()
    phone.publish()
    splits = [(0, 0, 0, 0), (1, 0, 0, 0), (0, 1, 1, 1), (3, 0, 0, 4), (7, 1, 2, 0), (3, 2, 2, 1)]
    cases = [(n, effort, split) for n in range(1, 46) for effort in EFFORTS for split in splits]
    shown = phone.open(PAGE).evaluate(
        """(cases) => {
          const {tables} = JSON.parse(document.querySelector("#site").textContent);
          return cases.map(([size, effort, split]) =>
            allot(tables, trainingPoints(tables, size, effort), split));
        }""",
        cases,
    )
    assert shown == [list(allot(points(size, effort), split)) for size, effort, split in cases]
