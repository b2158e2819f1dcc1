"""SPARF's own templates, on a league that is really played."""

import re

import pytest

from gm.games.sparf.players.player import BRACKETS, bracket_range
from gm.league.orders.lines import number_lines, tidy_order
from gm.reports.emails import MailRenderer
from gm.reports.environment import letter_environment
from gm.service.command_registry import member_commands
from tests.reports.played import Played
from tests.reports.samples import receipt

MAIL = MailRenderer(service_words=member_commands().keywords.words)


def flat(text):
    return " ".join(text.split())


def weekly(league, club):
    return MAIL.week(league.week_context()).weekly(
        league.views.clubs[club], league.club_orders(club)
    )


def welcome(league):
    return MAIL.week(league.week_context()).welcome(
        league.views.clubs["WOM"], league.club_orders("WOM"), league.suggested("WOM", explain=True)
    )


@pytest.fixture(scope="module")
def season():
    """The league once its first season is over, and each week's letter with its views."""
    league, weeks = Played(clubs=4, preseason_weeks=1, rounds=3, finals="top2"), []
    while not league.views.public.standings.season_over:
        league.send("WOM", league.advice("WOM"))
        league.play()
        weeks.append((weekly(league, "WOM"), league.views.clubs["WOM"].detail, league.views.public))
    return league, weeks


def test_all_season_the_text_is_narrow_ascii_and_only_the_form_holds_orders(season):
    league, weeks = season
    for letter in (welcome(league), *(letter for letter, _, _ in weeks)):
        assert letter.text.isascii()
        assert max(map(len, letter.text.splitlines())) <= 72
        outside = re.sub(r"(?ms)^ORDERS \w+$.*?^END$", "", letter.text).splitlines()
        assert [line for line in outside if league.game.keywords.split(tidy_order(line))] == []


def test_the_squad_shows_exact_skills_with_their_changes(season):
    letter, detail, _ = season[1][1]
    for player in detail.squad:
        skills = (player.mark, player.scramble, player.defense, player.kick)
        shown = (f"{s} {c:+}" if c else str(s) for s, c in zip(skills, player.change, strict=True))
        name = player.name + "*" * bool(player.no_playing)
        row = f"{player.id} {name} {player.age} {' '.join(shown)} {player.fatigue}"
        assert row in flat(letter.text)


def test_the_ledger_and_the_market_are_given_in_full(season):
    letter, detail, public = season[1][1]
    assert detail.ledger
    assert public.detail.market
    for entry in detail.ledger:
        assert f"${abs(entry.amount):,}" in letter.text
    assert f"Balance ${detail.balance:,}" in flat(letter.text)
    for lot in public.detail.market:
        assert f"{lot.player.id} {lot.player.name}" in flat(letter.text)


def test_the_next_opponent_is_scouted_inline_and_everyone_in_the_attachment(season):
    letter, detail, public = season[1][1]
    attached = {one.filename: one.content.decode() for one in letter.attachments}["scouting.txt"]
    assert detail.lineup.opponent in public.detail.scouting
    for club, players in public.detail.scouting.items():
        for seen in players:
            hurt = any(one.id == seen.id for one in public.detail.injured)
            row = f"{seen.id} {seen.name.partition(' ')[2]}{'*' * hurt} "
            brackets = f" {seen.age} {seen.mark} {seen.scramble} {seen.defense} {seen.kick}"
            pattern = re.compile(re.escape(row) + r"\w+" + brackets)
            assert pattern.search(flat(attached))
            assert bool(pattern.search(flat(letter.text))) == (club == detail.lineup.opponent)


def test_the_last_report_shows_what_the_off_season_took(season):
    letter, detail, _ = season[1][-1]
    player = next(one for one in detail.off_season if one.after[0] < one.before[0])
    loss = player.after[0] - player.before[0]
    row = rf"{player.id} {player.name}( \(retired\))? {player.age} {player.after[0]} {loss} "
    assert re.search(row, flat(letter.text))


def test_the_welcomes_three_lines_are_good_orders_that_do_what_it_says():
    league = Played()
    advice = welcome(league).text.partition("Worth knowing")[0]
    lines = re.findall(r'(?m)^ +(?:Reply with|and) "(.+)"$', advice)
    result = league.book.submit("WOM", number_lines(lines))
    assert (len(result.accepted), result.problems) == (3, [])
    text = flat(MAIL.receipt(league.info, league.club_orders("WOM"), receipt()).text)
    assert re.search(r"1 [\w', -]+ \+4 \+4 0 0 \+3", text)


def test_an_offer_shows_the_player_and_how_to_answer():
    league = Played()
    player = league.views.clubs["WOM"].detail.squad[0]
    (notice,) = league.send("WOM", [f"TRADE KOA GIVE {player.id} GET 10k"]).notices
    text = flat(MAIL.notice(league.info, league.club_orders("KOA"), notice).text)
    assert f"{player.name} {player.age} {player.mark} {player.scramble}" in text
    assert league.send("KOA", re.findall(r'"(ACCEPT \d+)"', text)[:1]).accepted


def test_the_figures_for_brackets_are_those_of_table_1():
    floors = letter_environment(None).get_template("sparf/parts.j2").module.floors
    assert floors == {word: f"{bracket_range(word)[0]}+" for word in BRACKETS} | {"pathetic": "<6"}


def test_the_largest_league_is_not_clipped_by_gmail():
    league = Played(clubs=24, squad_size=45, preseason_weeks=0)
    league.play()
    letter = weekly(league, "WOM")
    assert len(letter.html.encode()) < 90_000
    assert "For the record" in letter.html
    assert not re.search(r"src=|url\(|<svg|<link|data:", letter.html)


def test_the_box_score_accounts_for_every_behind(season):
    noted = 0
    for letter, _, public in season[1]:
        sides = (side for match in public.matches for side in (match.home, match.away))
        for side in (side for side in sides if side.club == "WOM"):
            kicked = sum(6 * line.values[0] + line.values[1] for line in side.boxes[0].lines)
            if kicked < side.score:
                noted += 1
                assert f"has {side.score - kicked} rushed behind" in flat(letter.text)
    assert noted


def test_the_letter_shows_the_match_ups_and_no_opponent_who_has_been_cut():
    league = Played(clubs=2, preseason_weeks=0, tags=2)
    cut = league.views.clubs["KOA"].detail.lineup.spots[4]
    league.send("KOA", [f"CHF {cut.id}", f"CUT {cut.id}"])
    league.play()
    text = weekly(league, "WOM").text
    assert "Match-ups that matter" in text
    assert not re.search(rf"v {cut.name.split()[-1]}\b|{cut.id} +{cut.name.split()[-1]} +CHF", text)
    stays = league.views.public.detail.scouting["KOA"][1]
    assert re.search(rf"{stays.id} +{stays.name.split()[-1]}\*? +FF", text)
