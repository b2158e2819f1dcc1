"""What stories recall is checked against a record kept here, from the published matches alone."""

import json
import re
from collections import Counter, defaultdict
from functools import cache

import pytest

from gm.league import count_of, spell_number
from gm.league.week import Snapshot
from tests.games.sparf.league import Trial

NUMBERS = {spell_number(n): n for n in range(1000)}
N = r"(\d+|[a-z]+)"
CLUB = r"[Tt]he ([A-Z]\w+s)"
RUNS = {
    ("W", "after"): rf"{CLUB} have (?:now won|stretched their winning streak to) {N}",
    ("L", "after"): rf"{CLUB} (?:have now lost|are in a slump, with) {N}",
    ("W", "before"): rf"{CLUB} had won their last {N},",
    ("L", "before"): rf"{CLUB}(?: have snapped a losing streak of|, who had lost their last) {N}",
}


class Almanac:
    """Checks each story against everything published before it, and counts the claims checked."""

    def __init__(self):
        self.checked, self.games, self.goals = Counter(), Counter(), Counter()
        self.results, self.clubs, self.meetings = defaultdict(str), defaultdict(set), {}
        self.best, self.promises = Counter(), {}

    def claims(self, kind, pattern, match):
        found = list(re.finditer(pattern, " ".join(match.story)))
        self.checked[kind] += len(found)
        return found

    def read(self, public):
        self.codes = {club.name: club.code for club in public.standings.clubs}
        for match in public.matches:
            self.read_runs(match)
            self.read_players(match)
            self.read_meeting(match)
            for kind, pattern in (
                (True, rf"{CLUB} (?:are now certain to play|have booked|have made the) "),
                (False, rf"{CLUB} (?:can no longer make|miss) the finals"),
            ):
                for hit in self.claims("finals", pattern, match):
                    self.promises[self.codes[hit[1]]] = kind
        scores = [side.score for match in public.matches for side in (match.home, match.away)]
        for match in public.matches:
            for hit in self.claims("record", r"[^.]*y scoring (\d+)[^.]*", match):
                if "league" in hit[0]:
                    assert self.best["score"] < int(hit[1]) == max(scores)
        self.best["score"] = max([self.best["score"], *scores])
        if public.standings.season_over:
            played = {
                club for final in public.standings.finals for club in (final.home, final.away)
            }
            assert all((club in played) == kind for club, kind in self.promises.items())
            self.promises = {}

    def read_runs(self, match):
        before = dict(self.results)
        for side in (match.home, match.away):
            self.results[side.club] += {side.club: "W", None: "D"}.get(match.winner, "L")
        for (outcome, moment), pattern in RUNS.items():
            for hit in self.claims(f"{outcome} {moment}", pattern, match):
                form = (before if moment == "before" else self.results)[self.codes[hit[1]]]
                assert len(form) - len(form.rstrip(outcome)) == NUMBERS[hit[2]]

    def read_players(self, match):
        lines = {
            line.name: (side.club, line.values[0])
            for side in (match.home, match.away)
            for line in side.boxes[0].lines
        }
        story = " ".join(match.story)
        for name, (club, goals) in lines.items():
            if name in story:
                self.read_player(match, name, club, goals)
            self.games[name] += 1
            self.goals[name] += goals
            self.clubs[name].add(club)

    def read_player(self, match, name, club, goals):
        who = re.escape(name)
        debut = rf"{who} made his league debut|first league game, {who}|blooded {who}"
        if self.claims("debut", debut, match):
            assert not self.games[name]
        for hit in self.claims("games", rf"game number (\d+) for {who}|{who} reached (\d+)", match):
            assert self.games[name] + 1 == int(hit[1] or hit[2])
        for hit in self.claims("goals", rf"{who} (?:brought up|reach) (\d+)", match):
            assert self.goals[name] < int(hit[1]) <= self.goals[name] + goals
        for hit in self.claims("former", rf"{who}(?:, once of| used to play for) {CLUB}", match):
            assert self.codes[hit[1]] in self.clubs[name] - {club}

    def read_meeting(self, match):
        pair = frozenset((match.home.club, match.away.club))
        pattern = r"(?:beat them|Beaten|after losing|s won) by (\w+ points?) in "
        for hit in self.claims("revenge", pattern, match):
            winner, margin = self.meetings[pair]
            assert winner != match.winner
            assert hit[1] == count_of(margin, "point")
        self.meetings[pair] = (match.winner, abs(match.home.score - match.away.score))


@cache
def five_seasons():
    trial, almanac, sizes = Trial(clubs=6, control="computer", tags=2), Almanac(), []
    while len(sizes) < 5:
        almanac.read(trial.play().public)
        if trial.views.public.standings.season_over:
            sizes.append(trial.state)
    return almanac, sizes, trial.views.public


@pytest.mark.slow
def test_every_claim_comes_from_the_record():
    checked = five_seasons()[0].checked
    kinds = ("W after", "L after", "W before", "L before", "debut", "games", "goals")
    assert [kind for kind in (*kinds, "revenge", "finals", "record") if not checked[kind]] == []


def test_a_traded_player_is_noticed_against_his_old_club_once():
    trial, stories = Trial(clubs=2, preseason_weeks=0, rounds=8, min_roster=0), []
    trial.order("WOM", "RUCK 101", "TRADE KOA GIVE 101 GET 1k")
    trial.order("KOA", "ACCEPT 1")
    trial.play()
    for _ in range(2):
        with trial.editing() as state:
            moved = state.teams["KOA"].player(101)
            moved.no_playing = moved.no_training = 0
        trial.order("KOA", "RUCK 101")
        stories.append(" ".join(trial.play().public.matches[0].story))
    reunion = rf"{moved.name}[^.]*(?:against|used to play for) (?:the Wombats|his former)"
    assert [bool(re.search(reunion, story)) for story in stories] == [True, False]


def test_memory_holds_only_the_present_clubs_and_players():
    for state in five_seasons()[1]:
        assert sum(len(team.beaten_by) for team in state.teams.values()) <= 15
        assert state.former_clubs.keys() <= state.tallies.keys()


def test_a_grand_final_counts_the_flags():
    _, states, public = five_seasons()
    (final,) = public.matches
    flags = sum(won.club == final.winner for won in states[-1].competition.premiers)
    count = ("first", "second", "third", "fourth", "fifth")[flags - 1]
    assert f"premiers for the {count} time" in final.story[0]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_league_upgraded_in_mid_season_makes_no_false_claim(seed):
    trial, almanac = Trial(seed=seed, control="computer", preseason_weeks=0, rounds=18), Almanac()
    for _ in range(8):
        almanac.read(trial.play().public)
    stored = json.loads(trial.snapshot.state)
    del stored["former_clubs"]
    for team in stored["teams"].values():
        del team["losing_run"], team["beaten_by"]
    trial.snapshot, almanac.checked = Snapshot(1, json.dumps(stored).encode()), Counter()
    assert {team.losing_run for team in trial.state.teams.values()} == {None}
    for _ in range(10):
        almanac.read(trial.play().public)
    assert almanac.checked.total()
