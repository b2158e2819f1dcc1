"""Invitations, the waiting list, spectators, announcements, and removing press."""

from gm.daemon import Daemon
from gm.service.jobs import run_once
from gm.service.moderation import press
from tests.service.moderation.sites import site_text
from tests.support import PAT, SAM

ANN, BOB = "ann@example.org", "bob@example.org"
RUDE = "The Koalas are cheats & liars"


def subscribe(office, run, address):
    code = run("league invite south --json").json()["code"]
    (asking,) = office.write(address, f"SUBSCRIBE south {code}")
    office.reply(asking, "yes")


def test_an_invitation_is_listed_resent_and_withdrawn(office, run):
    office.found()
    line = run(f"league invite south {ANN} --json").json()["line"]
    office.sent()
    office.wait(days=15)
    assert run("league people south --json").json()["invitations"][0]["expired"]
    (invited,) = run(f"league people south --resend {ANN} --json").json()["invitations"]
    assert not invited["expired"]
    (invitation,) = office.sent()
    run("league people south --withdraw Ann@Example.org")
    office.write(ANN, "yes", answering=invitation)
    office.write(ANN, "UNSUBSCRIBE")
    assert "no league here has that name and code" in office.write(ANN, line)[0]
    assert ANN not in run("league show south").out + run("league people south").out
    assert "no open invitation" in run(f"league people south --resend {ANN}", code=1).err
    office.wait(hours=2)
    run(f"league invite south {ANN}")
    office.write(ANN, "yes", answering=office.sent()[0])
    assert ANN in run("league show south").out


def test_the_waiting_list_is_edited_and_its_first_gets_the_next_club(office, run):
    office.found(clubs=2)
    for change in (f"--wait {ANN}", f"--wait {BOB}", "--wait cy@example.org --place 2"):
        run(f"league people south {change}")
    run(f"league people south --wait {BOB} --place 1")
    run(f"league people south --remove {ANN}")
    assert office.league()["waiting_list"] == [BOB, "cy@example.org"]
    assert [mail.to for mail in office.sent()] == [BOB, "cy@example.org"]
    assert "already manages" in run(f"league people south --wait {PAT}", code=1).err
    assert BOB in run("club release south WOM").out


def test_announcements_reach_spectators_and_the_waiting_list_once(office, run):
    office.found(clubs=2)
    subscribe(office, run, ANN)
    run(f"league people south --wait {BOB}")
    office.sent()
    run("league announce south 'No match on Friday.' --now")
    assert sorted(mail.to for mail in office.sent()) == [ANN, BOB, PAT, SAM]
    run("league announce south 'Bring a plate.'")
    assert {to for to, mail in office.play().items() if "a plate" in mail} == {ANN, BOB, PAT, SAM}
    run(f"league people south --remove {ANN}")
    assert ANN not in office.play()


def test_published_press_leaves_the_site_and_all_later_mail(office, run, tmp_path):
    welcomes = office.found(clubs=2)
    subscribe(office, run, ANN)
    office.reply(welcomes[PAT], f"PRESS: {RUDE}")
    office.reply(welcomes[SAM], "PRESS: Good luck to all")
    assert run("league press south --json").json()["pending"][0]["text"] == RUDE
    list(run_once.play_weeks(office.home, "south", 1))
    run("archive south site")
    assert "cheats" in site_text(tmp_path / "site")
    digest = run("verify south --json").json()["digest"]
    number = run("league press south --json").json()["published"][0]["number"]

    run(f"league press south --remove {number} --reason Abuse")
    site = site_text(tmp_path / "site")
    assert ("cheats" in site, "Good luck" in site, "removed a piece" in site) == (False, True, True)
    assert run("verify south --json").json()["digest"] == digest
    sent = office.sent()
    assert not any(b"cheats" in mail.raw for mail in sent)
    reports = {mail.to: mail for mail in sent if "Good luck" in mail}
    assert set(reports) == {ANN, PAT, SAM}
    assert "TRAIN 1 +2" in office.reply(reports[SAM], "TRAIN 1 +2\nRESEND FULL").form
    assert "cheats" not in office.others[0]
    assert "no piece of press" in run(f"league press south --remove {number}", code=1).err
    assert "removed a piece of press by the Wombats" in office.play()[SAM]


def test_removed_press_does_not_return_with_an_undo_and_the_daemon_notices(office, run, tmp_path):
    office.reply(office.found(clubs=2)[PAT], f"PRESS: {RUDE}")
    office.play()
    daemon = Daemon(office.home, tmp_path / "sites")
    daemon.publish()
    (piece,) = press.press(office.home, "south")["published"]
    press.remove_press(office.home, "south", piece["number"])
    daemon.publish()
    assert "cheats" not in site_text(tmp_path / "sites")
    run("turn undo south --yes")
    assert "cheats" not in office.play()[SAM]


def test_slips_are_warned_of_and_show_hides_nothing(office, run):
    names = [run(f"league new {slug} --clubs 2 --json").json()["name"] for slug in ("a", "north")]
    assert names == ["Southern League", "North League"]
    assert "is also called" in run("league set north 'name=Southern League'").err
    assert run("club assign north WOM pat@gmail.com").err == ""
    assert "2 clubs in this league (WOM, KOA)" in run("club assign north KOA p.at@gmail.com").err
    run("""league set north 'holidays=["2027-12-20..2028-01-03"]' coaches=6""")
    run("club add north YAB Yabbies")
    shown = run("league show north").out
    for part in ("2027-12-20..2028-01-03", "preseason_weeks=", "  coaches=6", "Yabbies (YAB) join"):
        assert part in shown
