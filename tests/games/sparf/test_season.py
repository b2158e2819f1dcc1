import os
import subprocess
import sys
import tomllib
from collections import Counter
from hashlib import sha256
from pathlib import Path
from statistics import median

import msgspec
import pytest

from gm.errors import Refusal
from gm.games.sparf import GAME
from gm.games.sparf.engine.positions import POSITIONS
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.players.ageing import after_off_season
from gm.league.competition.season import Club
from gm.league.dice import Dice
from gm.league.text import surname
from gm.reports.rulebook import rulebook
from tests.games.sparf.league import Trial

ROOT = Path(__file__).parents[3]


def best_eighteen(team):
    return sum(sorted(player.total for player in team.players)[-18:])


def test_new_clubs_are_equally_strong_young_and_full_of_specialists():
    teams = Trial(24).state.teams.values()
    players = [player for team in teams for player in team.players]
    assert len({player.name for player in players}) == len({p.id for p in players}) == 24 * 26
    assert {player.age for player in players} == {0, 1, 2, 3}
    assert sum(player.total for player in players) == 100 * len(players)
    assert max(map(best_eighteen, teams)) <= 1.02 * min(map(best_eighteen, teams))
    for team in teams:
        assert len({surname(player.name) for player in team.players}) == 26
        assert len({player.skills.index(max(player.skills)) for player in team.players}) == 4


@pytest.fixture(scope="module")
def season():
    league = Trial(5, control="computer", finals="top5", rounds=5, preseason_weeks=1)
    weeks = [league.play() for _ in range(10)]
    assert weeks[-1].public.standings.season_over
    return league, weeks


def column_totals(weeks, column):
    totals = Counter()
    for match in [match for views in weeks for match in views.public.matches]:
        for box in (match.home.boxes[0], match.away.boxes[0]):
            totals.update(
                {line.player: line.values[box.columns.index(column)] for line in box.lines}
            )
    return totals


def test_the_honours_follow_from_the_box_scores_and_the_finals(season):
    public = season[1][-1].public
    honours = {board.title: board.placings for board in public.honours}
    assert honours["Premiers"][0].club == public.matches[0].winner
    assert honours["Minor premiers"][0].club == public.standings.ladders[0].rows[0].club
    for title, column, unit in (
        ("Leading goalkicker", "G", "goals"),
        ("Best and fairest", "V", "votes"),
    ):
        totals = column_totals(season[1], column)
        most = max(totals.values())
        winners = {number: f"{most} {unit}" for number, total in totals.items() if total == most}
        assert {placing.player: placing.value for placing in honours[title]} == winners
    team = honours["Team of the year"]
    assert tuple(placing.value for placing in team) == POSITIONS
    assert len({placing.player for placing in team}) == 18


def test_the_record_book_holds_the_best_match_and_career(season):
    league, weeks = season
    records = {board.title: board.placings for board in weeks[-1].public.records}
    sides = [side for views in weeks for m in views.public.matches for side in (m.home, m.away)]
    assert records["Highest score"][0].value.startswith(f"{max(s.score for s in sides)} (season 1")
    assert records["Most goals in a career"][0].value == max(column_totals(weeks, "G").values())
    best = max(side.score for side in sides if side.club == "WOM")
    assert league.report("WOM").records["Highest score"].value.startswith(f"{best} ")


def test_the_off_season_takes_skill_then_adds_a_year_and_clears_injuries(season):
    report = season[0].report("WOM")
    squad = {row.id: row for row in report.squad}
    stayers = [each for each in report.off_season if each.id in squad]
    assert len(stayers) >= 18
    for each in stayers:
        row = squad[each.id]
        assert each.after == tuple(after_off_season(skill, each.age) for skill in each.before)
        assert (row.mark, row.scramble, row.defense, row.kick) == each.after
        assert (row.age, row.fatigue, row.no_playing) == (each.age + 1, 0, 0)


def test_the_best_recruit_goes_to_the_bottom_of_the_ladder(season):
    league, weeks = season
    public = weeks[-1].public
    recruits = {
        n.club: league.player(n.club, n.player) for n in public.news if n.section == "Recruits"
    }
    totals = [recruits[row.club].total for row in public.standings.ladders[0].rows]
    assert totals == sorted(set(totals))
    assert {recruit.age for recruit in recruits.values()} == {0}


def short_season(clubs=2, **options):
    return Trial(clubs, **{"preseason_weeks": 0, "rounds": 1, "finals": "none"} | options)


def test_a_veteran_retires_in_the_off_season_and_recruits_are_an_option():
    league = short_season(recruits=False)
    league.adjust("player", "WOM", subject="101", changes={"age": "6", "kick": "1"})
    league.order("WOM", "GROUP 1 101", "TRAIN 1 0 MARK 3")
    league.play()
    assert any("(101)" in text for text in league.news("Retirements"))
    assert max(league.ids("WOM")) <= 126
    assert 101 not in league.ids("WOM")


def test_promotion_brings_more_coaches_and_relegation_drops_the_lost_coachs_group():
    league = short_season(4, divisions=2)
    for club in ("WOM", "KOA"):
        league.order(club, f"GROUP 9 {league.ids(club)[0]}")
    assert "no coach 9" in league.refusal("DIN", "TRAIN 9 0")
    public = league.play().public
    (stays, falls), (rises, _) = ([row.club for row in n.rows] for n in public.standings.ladders)
    assert [league.report(club).coaches for club in (stays, falls, rises)] == [9, 8, 9]
    assert "TRAIN AUTO" in league.in_force(falls)
    assert "TRAIN AUTO" not in league.in_force(stays)
    upper, lower = public.detail.gates
    assert upper.takings > lower.takings
    overheads = [
        entry.amount
        for gate in (upper, lower)
        for entry in league.report(gate.home).ledger
        if entry.reason == "Overhead"
    ]
    assert overheads == [-30_000, -20_000]


def test_a_club_joins_at_median_strength_and_balance_as_another_leaves():
    league = short_season(5)
    released = set(league.ids("EMU"))
    options = msgspec.to_builtins(SparfOptions(coaches=6))
    league.play(joining=[Club("NEW", "Newts")], leaving=["EMU"], options=options)
    teams = league.state.teams
    assert list(teams) == ["WOM", "KOA", "DIN", "GAL", "NEW"]
    others = [teams[code] for code in ("WOM", "KOA", "DIN", "GAL")]
    assert best_eighteen(teams["NEW"]) == pytest.approx(
        median(map(best_eighteen, others)), rel=0.02
    )
    closed = -league.report("EMU").ledger[-1].amount
    assert teams["NEW"].balance == median([closed, *(team.balance for team in others)])
    assert len(released & {lot.player.id for lot in league.views.public.detail.market}) > 20
    assert league.play().clubs["NEW"].detail.coaches == 6


def test_with_under_eighteen_fit_players_a_club_plays_short_and_with_none_it_still_turns_up():
    league = short_season()
    with league.editing() as state:
        del state.teams["WOM"].players[15:]
        state.teams["KOA"].players = []
    assert "only 15 fit players" in league.book().warnings("WOM")[0]
    public = league.play().public
    assert [len(public.detail.scouting[club]) for club in ("WOM", "KOA")] == [15, 0]
    assert public.matches[0].winner == "WOM"


def test_a_fine_is_a_ledger_entry():
    league = Trial(2)
    assert league.adjust("fine", "WOM", amount=5000, reason="Late") == "The Wombats are fined $5k."
    report = league.play().clubs["WOM"].detail
    assert [(entry.reason, entry.amount) for entry in report.ledger] == [("Fine: Late", -5000)]
    assert (report.opening_balance, report.balance) == (100_000, 95_000)


def test_a_corrected_skill_is_not_published_and_a_bad_correction_changes_nothing():
    league = Trial(2)
    text = league.adjust("player", "WOM", subject="101", changes={"kick": "73"})
    assert "kick" in text
    assert "73" not in text
    state = league.state
    bad = msgspec.structs.replace(league.adjustments[0], changes={"kick": "50", "mark": "101"})
    with pytest.raises(Refusal, match="from -20 to 100"):
        GAME.adjust(state, bad)
    assert state.teams["WOM"].player(101).kick == 73


@pytest.mark.slow
def test_a_preview_knows_nothing_of_the_opponent_but_what_was_published():
    league = Trial(2, preseason_weeks=0)
    league.play()
    (swap,) = league.order("WOM", "SWAP 101, 102 IF trail>=6").changes
    before = GAME.preview(league.book(), "WOM", Dice.from_seed(5))
    assert before.tables[-1].rows[0][0] == f'"{swap}"'
    league.order("KOA", "FF 130", "STYLE flood", "GROUP 1 others", "TRAIN 1 +4")
    with league.editing() as state:
        for player in state.teams["KOA"].players:
            player.mark, player.fatigue = 99, 9
    book = league.book()
    assert GAME.preview(book, "WOM", Dice.from_seed(5)) == before
    assert book.state == league.state
    with pytest.raises(Refusal, match="has no match in week"):
        GAME.preview(Trial(2).book(), "WOM", Dice.from_seed(5))


def fingerprint():
    league = Trial(3, seed=7, control="computer", preseason_weeks=1, rounds=3)
    league.control["WOM"] = "manager"
    league.order("WOM", "FF 101", "GROUP 1 102, 103", "CUT 104", "TRADE KOA GIVE 105, 50k GET 130")
    views = league.play(7)
    return sha256(league.snapshot.state + msgspec.json.encode(views)).hexdigest()


@pytest.mark.slow
def test_the_same_seed_and_orders_give_the_same_league_in_another_process():
    script = "from tests.games.sparf.test_season import fingerprint; print(fingerprint())"
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    assert printed.decode().strip() == fingerprint()


@pytest.mark.parametrize("finals", ["none", "top2", "top4", "top5", "knockout8"])
def test_the_rulebook_prints_every_table_and_the_leagues_own_options(finals):
    options = SparfOptions(finals=finals, coaches=11, divisions=2, min_roster=19, trade_review=True)
    tables = GAME.rule_tables(options)
    text = rulebook("sparf", msgspec.to_builtins(options), tables, GAME.usage, GAME.credit)
    assert all(f"| {' | '.join(table.columns)} |" in text for table in tables.values())
    assert "| 5-6 | -3 | -2 | -1 | 0 | +1 | +2 | +3 |" in text
    assert all(part in text for part in ("| 1 | 12 | $260k | $30k |", "below 19", "veto"))


@pytest.mark.parametrize("name", ["sparf", "sparf-small", "sparf-divisions", "sparf-1991"])
def test_each_preset_founds_a_league_that_plays(name):
    preset = tomllib.loads((ROOT / "leagues" / f"{name}.toml").read_text())
    options = msgspec.convert(preset["options"], SparfOptions)
    league = Trial(preset["size"], **msgspec.structs.asdict(options))
    assert len(league.play(options.preseason_weeks + 1).public.matches) == preset["size"] // 2
