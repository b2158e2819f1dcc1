"""The last days of a league: deserted, ended, or deleted."""

from tests.service.moderation.sites import site_text
from tests.support import ADMIN, PAT, SAM

ANN = "ann@example.org"


def test_a_league_ends_after_its_season_with_a_farewell_and_a_final_site(office, run, tmp_path):
    office.found(clubs=2, options={"preseason_weeks": 0})
    run(f"league people south --wait {ANN}")
    run("league end south")
    assert "last season" in office.play()[PAT]
    while (league := office.league())["week"] < league["weeks"]:
        office.play()
    office.pass_deadline()
    sent = office.tick()
    report, farewell = (mail for mail in sent if mail.to == PAT)
    assert "this is its last report" in report
    assert "\nORDERS " not in report.text
    assert "Season 1: the " in farewell
    assert {mail.to for mail in sent if "has ended" in mail} == {ADMIN, ANN, PAT, SAM}
    office.wait(days=30)
    assert office.tick() == []
    assert (office.league()["status"], run("status --json").json()["warnings"]) == ("ended", [])
    assert "has ended" in office.reply(report, "TRAIN 1 +2")
    run("archive south site")
    front = (tmp_path / "site" / "index.html").read_text()
    assert ("It has ended" in front, "Join or follow" in front) == (True, False)
    run("verify south")


def test_playing_past_the_end_stops_there_and_writes_the_final_site(office, run, tmp_path):
    office.found(clubs=2, managers={}, options={"preseason_weeks": 0})
    weeks = office.league()["weeks"]
    run("archive south site")
    run("league end south")
    assert len(run("turn run south --weeks 50 --json").json()["weeks"]) == weeks
    assert "It has ended" in (tmp_path / "site" / "index.html").read_text()


def test_ending_at_once_says_farewell_and_can_be_taken_back(office, run):
    office.found(clubs=2)
    report = office.play()[PAT]
    line = run("league invite south --json").json()["line"]
    run("league end south --now")
    assert [(mail.to, "has ended" in mail) for mail in office.sent()] == [(PAT, True), (SAM, True)]
    for command in (
        "turn run south",
        "turn undo south --yes",
        "league resume south",
        "league end south",
        "league announce south Hello",
        f"club assign south WOM {ANN}",
        "club fine south WOM 10k",
    ):
        assert "south has ended" in run(command, code=1).err
    assert "has ended" in office.write(ANN, line)[0]
    run("league end south --cancel")
    run("league resume south")
    office.sent()
    assert "TRAIN 1 +2" in office.reply(report, "TRAIN 1 +2").form
    assert "goes on after all" in office.play()[SAM]
    run("verify south")


def test_a_league_that_ends_before_its_first_week_says_so_on_its_site(office, run, tmp_path):
    office.found(clubs=2)
    run("archive south site")
    run("league end south --now")
    assert "ended the league" in site_text(tmp_path / "site")


def test_status_shows_a_league_whose_managers_have_all_gone(office, run):
    office.found(clubs=2)
    office.found("robots", clubs=2, managers={})
    run("club release south WOM")
    assert run("status --json").json()["warnings"] == []
    run("club release south KOA")
    (warning,) = run("status --json").json()["warnings"]
    assert warning.startswith("south: it has no managers left")


def test_deleting_tells_people_and_takes_down_only_that_site(office, run, tmp_path):
    office.found(clubs=2)
    office.found("north", clubs=2, managers={})
    for slug in ("south", "north"):
        run(f"archive {slug} {slug}")
    (tmp_path / "south" / "CNAME").write_text("league.example.org")
    assert "south/index.html" in (tmp_path / "index.html").read_text()
    kept = run("league delete south --yes").out.split()[-1]
    assert kept.endswith("-south.sqlite")
    assert [(mail.to, "deleted" in mail) for mail in office.sent()] == [(PAT, True), (SAM, True)]
    assert [file.name for file in (tmp_path / "south").iterdir()] == ["CNAME"]
    assert (tmp_path / "north" / "deadlines.ics").exists()
    assert "south/" not in (tmp_path / "index.html").read_text()
    run(f"import {kept}")
    office.wait(minutes=1)
    run("league delete south --yes --quietly")
    assert office.sent() == []
