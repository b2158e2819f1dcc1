from pathlib import Path

import pytest

from tests.support import Mail

LEAGUE = 'game = "sparf"\nsize = 4\noptions = {preseason_weeks = 1, rounds = 2, finals = "top2"}'


@pytest.mark.slow
def test_the_demo_plays_a_season_by_mail_and_its_advice_on_playing_on_works(gm, monkeypatch):
    Path("short.toml").write_text(LEAGUE)
    shown = gm("demo --game short.toml --seed 1").out
    assert "pressed Reply and typed" in shown
    assert "Final ladder" in shown
    assert Path(shown.split()[-1]).is_file()
    page = Path("gm-demo/site/sheet.html").resolve()
    assert page.is_file() and f"\n{page.as_uri()}#" in shown
    sent = [Mail(file.read_bytes()) for file in Path("gm-demo/mail/out/new").iterdir()]
    assert sum(bool(mail.message["In-Reply-To"]) for mail in sent) == 3 * 4
    monkeypatch.setenv("GM_HOME", "gm-demo")
    for line in (
        line.split("#")[0].strip() for line in shown.splitlines() if line.startswith("    gm ")
    ):
        command, _, file = line.removeprefix("gm ").partition(" > ")
        printed = gm(command).out
        if file:
            Path(file).write_text(printed)
    league = gm("league show demo --json").json()
    assert (league["season"], league["week"], len(league["premiers"])) == (2, 2, 1)
    assert gm("verify demo --json").json()["replayed"] == 5
