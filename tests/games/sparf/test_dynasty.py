"""The draft, talent and facilities: the options of the `sparf-dynasty` preset."""

import msgspec
import pytest

from gm.games.sparf import GAME
from gm.games.sparf.economy import draft
from gm.games.sparf.economy.facilities import FACILITIES, TOP_LEVEL
from gm.games.sparf.options import MAX_ROSTER, SparfOptions
from gm.games.sparf.players import injuries
from gm.games.sparf.players.player import Talent
from gm.league import Dice
from tests.games.sparf.league import Trial, footballer

SHORT = {"preseason_weeks": 0, "rounds": 2, "finals": "none"}
DYNASTY = {"draft": True, "talent": True, "facilities": True}


def listed(**options):
    """A league in its last week, with the class listed."""
    trial = Trial(**SHORT, draft=True, **options)
    trial.play()
    return trial, [player.id for player in trial.state.draft_class]


def picks(trial):
    return GAME.to_json(trial.state)["draft"]


def foot_first(views):
    return [row.club for row in reversed(views.public.standings.ladders[0].rows)]


def test_the_class_is_listed_in_brackets_from_mid_season():
    trial = Trial(**SHORT, draft=True)
    assert trial.views.public.detail.draft is None
    assert "listed for round 2" in trial.refusal("WOM", "DRAFT 101")
    board = trial.play().public.detail.draft
    assert len(board.players) == 8
    assert all(isinstance(player.kick, str) for player in board.players)


def test_the_foot_of_the_ladder_picks_first_from_its_list_and_there_are_no_recruits():
    trial, class_ = listed()
    for club in trial.control:
        trial.order(club, "DRAFT " + ", ".join(map(str, class_)))
    order = foot_first(trial.play())
    assert [(pick["club"], pick["id"]) for pick in picks(trial)] == list(
        zip(order, class_, strict=False)
    )
    assert class_[0] in trial.ids(order[0])
    assert "number 4 on your list" in trial.fate(order[3], "DRAFT").outcome
    assert trial.news("Recruits") == []
    assert set(class_[4:]) <= {lot.player.id for lot in trial.state.market}
    assert not any(line.startswith("DRAFT") for line in trial.in_force("WOM"))


def test_a_list_stands_until_the_draft():
    trial = Trial(**SHORT | {"rounds": 4}, draft=True)
    trial.play(2)
    last = draft.ranked_class(trial.state)[-1]
    trial.order("WOM", f"DRAFT {last.name}")
    trial.play(2)
    assert last.id in trial.ids("WOM")


def test_a_manager_who_sends_nothing_gets_the_best_left():
    trial, _ = listed(talent=True)
    best = [player.id for player in draft.ranked_class(trial.state)]
    trial.play()
    assert [pick["id"] for pick in picks(trial)] == best[:4]


def test_a_traded_pick_keeps_its_place_and_goes_to_its_new_holder():
    trial = Trial(**SHORT, draft=True)
    trial.order("WOM", "TRADE KOA GIVE 30k GET their draft pick")
    trial.order("KOA", "ACCEPT 1")
    trial.play()
    assert trial.book().to_json("WOM")["draft_picks"] == ["WOM", "KOA"]
    order = foot_first(trial.play())
    assert [pick["earned_by"] for pick in picks(trial)] == order
    assert [pick["club"] for pick in picks(trial)] == [c.replace("KOA", "WOM") for c in order]
    assert trial.book().to_json("KOA")["draft_picks"] == ["KOA"]


def test_a_pick_is_traded_once_and_only_by_its_holder():
    trial = Trial(draft=True)
    assert "do not hold DIN's draft pick" in trial.refusal("WOM", "TRADE KOA GIVE DIN PICK GET 9k")
    assert "no number" in trial.refusal("WOM", "TRADE KOA GIVE pick 3 GET 9k")
    assert "no draft" in Trial().refusal("WOM", "TRADE KOA GIVE PICK GET 9k")
    trial.order("WOM", "TRADE KOA GIVE PICK GET 9k", "TRADE DIN GIVE Wombats' pick GET 9k")
    trial.order("KOA", "ACCEPT 1")
    trial.order("DIN", "ACCEPT 2")
    trial.play()
    assert trial.state.traded_picks == {"WOM": "KOA"}
    assert "hold no pick" in trial.refusal("WOM", "TRADE EMU GIVE PICK GET 9k")


def test_a_computer_club_neither_gives_its_pick_away_nor_overpays_for_one():
    trial = Trial(control="computer", draft=True, trade_market=True)
    trial.control["WOM"] = "manager"
    assert "reject" in trial.result("WOM", "TRADE KOA GIVE 30k GET PICK").changes[0]
    assert "reject" in trial.result("WOM", "TRADE KOA GIVE PICK GET 60k").changes[0]
    assert "accept" in trial.result("WOM", "TRADE KOA GIVE PICK GET 20k").changes[0]


def test_draft_lines_in_one_message_are_one_list():
    trial, (first, second, third, *_) = listed()
    result = trial.order("WOM", f"DRAFT {second}", f"DRAFT {first}, {third}")
    assert result.accepted == [f"DRAFT {second}, {first}, {third}"]
    assert result.warnings == []


def test_a_full_roster_loses_its_pick_and_a_leaving_club_has_none():
    trial, _ = listed()
    with trial.editing() as state:
        players = state.teams["WOM"].players
        players += [footballer(number=900 + n) for n in range(MAX_ROSTER - len(players))]
    trial.play(leaving=["KOA"])
    assert {pick["club"] for pick in picks(trial)} == {"DIN", "EMU"}
    assert any("went unused" in note for note in trial.report("WOM").notes)


def test_any_league_can_turn_the_options_on_and_off_from_its_next_season():
    trial = Trial(**SHORT)
    assert "no draft" in trial.refusal("WOM", "DRAFT 101")
    assert "without facilities" in trial.refusal("WOM", "BUILD academy")
    trial.finish_season(options=msgspec.to_builtins(SparfOptions(**SHORT, **DYNASTY)))
    assert len(trial.news("Recruits")) == 4
    assert set(trial.ids("WOM")) <= set(trial.state.ceilings)
    trial.order("WOM", "BUILD ground")
    trial.finish_season(options=msgspec.to_builtins(SparfOptions(**SHORT)))
    assert len(picks(trial)) == 4
    assert trial.state.talents == trial.state.teams["WOM"].facilities == {}


def test_no_ceiling_shows_in_a_view_a_receipt_or_advice():
    """Two leagues that differ only in ceilings, all too far off to matter yet, look the same."""

    def shown(ceiling):
        trial = Trial(**SHORT, **DYNASTY)
        with trial.editing() as state:
            state.ceilings = dict.fromkeys(state.ceilings, ceiling)
        views, book = trial.play(), trial.book()
        seen = [views, GAME.to_json(book.state), book.to_json("WOM"), book.outlook("WOM")]
        advice = [GAME.advise(book, "WOM", Dice.from_seed(1)), list(GAME.decisions(book, "WOM"))]
        return msgspec.json.encode([seen, advice, GAME.market(book, "WOM")])

    assert shown(70) == shown(99)


def test_training_stops_at_the_ceiling_and_adds_to_the_strength():
    trial = Trial(talent=True)
    capped, gifted = trial.ids("WOM")[:2]
    with trial.editing() as state:
        for player in state.teams["WOM"].players[:2]:
            player.mark = player.scramble = player.defense = player.kick = 30
        state.ceilings |= {capped: 30, gifted: 90}
        state.talents[gifted] = Talent(3, 60)
    trial.order("WOM", f"GROUP 1 {capped}, {gifted}", "TRAIN 1 +4 MARK 5 KICK 5")
    trial.play()
    assert trial.player("WOM", capped).skills == (30, 30, 30, 30)
    assert trial.player("WOM", gifted).skills == (35, 30, 30, 36)


def test_the_assistant_builds_on_a_specialist_only_with_talent():
    def lead_of_the_best_skill(talent):
        trial = Trial(preseason_weeks=8, talent=talent)
        best = {p.id: p.skills.index(max(p.skills)) for p in trial.state.teams["WOM"].players}
        before = trial.state.teams["WOM"].players
        trial.play(6)
        leads = [
            sum(p.skills[best[p.id]] - p.total / 4 for p in players)
            for players in (before, trial.state.teams["WOM"].players)
        ]
        return leads[1] / leads[0]

    assert lead_of_the_best_skill(False) < 1 < 1.4 < lead_of_the_best_skill(True)


def test_building_costs_its_price_and_then_upkeep_at_each_match():
    trial = Trial(preseason_weeks=1, facilities=True)
    assert "level 1, for $80k" in trial.order("WOM", "build the Academy").changes[0]
    trial.play()
    assert trial.balance("WOM") == 20_000
    levels = trial.book().to_json("WOM")["facilities"]
    assert levels == {"coaching": 0, "medical": 0, "academy": 1, "ground": 0}
    trial.play()
    ledger = {entry.reason: entry.amount for entry in trial.report("WOM").ledger}
    assert ledger["Upkeep of facilities"] == -6000
    trial.order("WOM", "DEMOLISH academy")
    trial.play()
    assert trial.state.teams["WOM"].facilities == {}


def test_what_cannot_be_paid_for_is_not_built():
    trial = Trial(facilities=True)
    trial.order("WOM", "BUILD ground", "BUILD medical")
    assert any("Building would cost $160k" in text for text in trial.book().warnings("WOM"))
    trial.play()
    assert trial.state.teams["WOM"].facilities == {"ground": 1}
    assert not trial.fate("WOM", "BUILD medical").done


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("BUILD", "name one of coaching, medical, academy or ground"),
        ("BUILD casino", "name one of"),
        ("BUILD academy 3", "one level a week"),
        ("DEMOLISH ground", "level 0, the lowest"),
        ("DRAFT 101", "the draft class has no player 101"),
    ],
)
def test_a_bad_line_says_why(line, complaint):
    trial, _ = listed(facilities=True)
    assert complaint in trial.refusal("WOM", line)


def test_nobody_can_keep_every_level_and_the_money_still_adds_up():
    trial = Trial(preseason_weeks=0, facilities=True, starting_balance=0)
    with trial.editing() as state:
        state.teams["WOM"].facilities = dict.fromkeys(FACILITIES, TOP_LEVEL)
    assert "the highest" in trial.refusal("WOM", "BUILD ground")
    trial.play(6)
    state = trial.state
    assert sum(state.teams["WOM"].facilities.values()) < len(FACILITIES) * TOP_LEVEL
    assert state.fund + state.fans + sum(team.balance for team in state.teams.values()) == 0


def test_medical_care_saves_weeks_of_training():
    def idle_weeks(level):
        team, luck, total = Trial().state.teams["WOM"], Dice.from_seed(1).stream("injury"), 0
        team.facilities = {"medical": level}
        for _ in range(400):
            injuries.injure(team.players[0], team, luck)
            total += team.players[0].no_training
        return total

    assert idle_weeks(3) < idle_weeks(0) / 2


def test_coaching_and_the_academy_make_better_players():
    def totals(levels):
        trial = Trial(facilities=True)
        with trial.editing() as state:
            state.teams["WOM"].facilities, state.teams["WOM"].farm = levels, []
        trial.play()
        team = trial.state.teams["WOM"]
        return sum(player.total for player in team.players), team.farm[0].total

    squad, farm = totals({})
    assert totals({"coaching": 3})[0] > squad + 10
    assert totals({"academy": 3})[1] > farm + 30


def test_computer_managers_build_and_draft():
    trial = Trial(control="computer", **SHORT, **DYNASTY, starting_balance=300_000)
    trial.finish_season()
    assert all(team.facilities for team in trial.state.teams.values())
    assert all(trial.fate(club, "DRAFT").done for club in trial.control)


def test_the_letters_decisions_are_accepted_as_they_stand():
    trial, _ = listed(facilities=True, starting_balance=300_000)
    lines = [line for one in GAME.decisions(trial.book(), "WOM") for line in one.lines]
    ours = [line for line in lines if line.startswith(("DRAFT", "BUILD"))]
    assert len(ours) == 2
    trial.order("WOM", *ours)
    assert not any(one.lines[0] in ours for one in GAME.decisions(trial.book(), "WOM"))
