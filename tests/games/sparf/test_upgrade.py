"""A league of release 1.0, in which a bracket began at Table 1's figure."""

import json

from gm.league.week import Snapshot
from gm.service.admin import export
from gm.service.outbound import stored_reports
from tests.formats.pin import FORMATS
from tests.games.sparf.league import Trial


def test_old_reports_keep_their_key_and_new_ones_have_the_true_one(office):
    export.import_league(office.home, FORMATS / "1.0" / "sparf-export.gm")
    office.play()
    texts = [
        " ".join(stored_reports.report(office.home, "south", "WOM", 1, week)[0].text.split())
        for week in (2, 3)
    ]
    assert "average 25+, good 30+" in texts[0]
    assert "A skill of 25+ is at least 25" in texts[0]
    assert "A skill of 21+ is at least 21" in texts[1]
    assert "25+" not in texts[1]


def test_last_lineups_are_restated_and_listed_prices_stand():
    trial = Trial(preseason_weeks=0)
    trial.play()
    with trial.editing() as state:
        first = state.teams["WOM"].player(state.teams["WOM"].scouted[0].id)
        first.mark, first.scramble, first.defense, first.kick = 25, 27, 60, 3
        state.market[0].asking = 1000
    stored = json.loads(trial.snapshot.state)
    stored["teams"]["WOM"]["scouted"][0].update(
        mark="average", scramble="average", defense="good", kick="pathetic"
    )
    trial.snapshot = Snapshot(1, json.dumps(stored).encode())
    seen = trial.state.teams["WOM"].scouted[0]
    assert (seen.mark, seen.scramble) == ("average", "good")
    assert (seen.defense, seen.kick) == ("very good", "pathetic")
    trial.order("WOM", f"BID {state.market[0].player.id} 1k")
    trial.play()
    assert trial.fate("WOM", "BID").done
