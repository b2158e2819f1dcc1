"""Has release 1.0 make a home of each game with much in flight, and some on PostgreSQL too.

    python -m tests.formats.in_flight.make /path/to/the/python/of/1.0

Each archive holds the home, with its backup and exports or else its dump. `record.json` has
replies to its letters, its reports as 1.0 printed them, and what happened when 1.0 carried on.
"""

import json
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from gm.games import NAMES
from tests.formats.in_flight.game_master import SLUGS, GameMaster, carry_on
from tests.formats.in_flight.homes import IN_FLIGHT, ON_POSTGRESQL
from tests.formats.in_flight.release import release_under
from tests.servers.postgres import postgres_server, program
from tests.servers.smtp import smtp_server
from tests.support import ADMIN, LEAGUE, MONDAY, PAT, SAM, message

SETTINGS = f'address = "{LEAGUE}"\nadmin = "{ADMIN}"\narchive = "site"\n'
LEE, FAN, ANN, BOB, CAT, DAN = (
    f"{name}@example.org" for name in ("lee", "fan", "ann", "bob", "cat", "dan")
)
_CLUBS = {"WOM": "Wombats", "KOA": "Koalas", "EMU": "Emus"}
_OPTIONS = {
    "sparf": "trade_review = true",
    "straba": 'move_hours = 12\nstand_in = "beginner"\ncomputer = "beginner"',
}


def found(master, game, slug, size, managers, settings="", rounds=3):
    """From a league file. Gives the welcomes, by address."""
    text = f'game = "{game}"\nsize = {size}\nopen = true\n{settings}\n'
    text += f'[options]\npreseason_weeks = 1\nrounds = {rounds}\nfinals = "top2"\n'
    text += _OPTIONS.get(game, "")
    for (code, name), address in zip(_CLUBS.items(), managers, strict=False):
        text += f'\n[[clubs]]\ncode = "{code}"\nname = "{name}"\nmanager = "{address}"'
    file = master.folder / f"{slug}.toml"
    file.write_text(text + "\n")
    master.gm(f"league new {slug} --from {file} --seed 1")
    master.gm(f"league start {slug}")
    return {mail.to: mail for mail in master.sent() if "\nORDERS " in mail.text}


def answer(master, letter, text):
    return master.receive(message(letter.to, text, letter))


def play(master, slug, letters, weeks):
    """The Wombats send orders each week. Gives the last reports, by address."""
    wombats = master.json(f"club show {slug} WOM")["addresses"][0]
    for _ in range(weeks):
        answer(master, letters[wombats], master.gm(f"advice {slug} WOM") or "STATUS")
        master.gm(f"turn run {slug}")
        letters = {mail.to: mail for mail in master.sent()}
    return letters


def after_an_undo(master, game):
    """North waits to be played again, with mail for the week after. East has been reopened."""
    letters = found(master, game, "north", 2, [ANN, BOB])
    answer(master, master.receive(message("next@example.org", "JOIN north")).popitem()[1], "yes")
    letters = play(master, "north", letters, 2)
    answer(master, letters[ANN], master.gm("advice north WOM") or "STATUS")
    master.arrive(message(BOB, "QUIT", letters[BOB]))
    master.gm("mail poll")
    asked = next(mail for mail in master.sent() if "you are leaving" in mail.subject)
    master.gm("turn undo north --yes --reason 'A mail was lost.'")
    answer(master, letters[ANN], "PRESS: Written while the week was closed.")
    play(master, "east", found(master, game, "east", 2, [CAT]), 2)
    master.gm("turn undo east --yes")
    master.gm("league deadline east +30d")
    reopened = master.sent()[-1]
    orders = f"{master.gm('advice east WOM')}\nPRESS: Written in a reopened week."
    return {
        "a manager confirms that he leaves": (
            "north",
            message(BOB, f"CONFIRM {asked.code}", asked),
        ),
        "orders come for a reopened week": ("east", message(CAT, orders, reopened)),
    }


def between_seasons(master, game):
    found(master, game, "west", 2, [DAN], "break_days = 7", rounds=1)
    master.gm("turn run west --weeks 3")
    master.gm("league pause west")
    asked = [mail for mail in master.sent() if "Are you staying" in mail]
    return {"a manager stays": ("west", message(DAN, "STAY", asked[-1]))}


def trades(master, letters):
    """One is agreed and held for review, and one is open. Gives the offer of the open one."""
    wom, koa, emu = (
        [player["id"] for player in master.json(f"club show south {club}")["players"]]
        for club in _CLUBS
    )
    offer = answer(master, letters[PAT], f"TRADE EMU GIVE {wom[-1]} GET {emu[-1]}")[LEE]
    answer(master, offer, re.search(r"ACCEPT \d+", offer.words)[0])
    master.gm("turn run south")
    letters = {mail.to: mail for mail in master.sent()}
    offer = answer(master, letters[PAT], f"TRADE KOA GIVE {wom[-2]}, 1k GET {koa[-1]}")[SAM]
    return letters, message(SAM, re.search(r"ACCEPT \d+", offer.words)[0], offer)


def in_mid_week(master, game):
    """South's deadline is a day off, and its reminders have gone."""
    rounds = 6 if game == "sparf" else 3  # Trades end when half of them have been played.
    welcomes = found(master, game, "south", 4, [PAT, SAM, LEE], rounds=rounds)
    answer(master, master.receive(message(FAN, "SUBSCRIBE south"))[FAN], "yes")
    replies, letters = {}, play(master, "south", welcomes, 1)
    if game == "sparf":
        letters, replies["a trade is accepted"] = trades(master, letters)
    else:
        letters = play(master, "south", letters, 1)
    master.gm("league deadline south +25h")
    master.wait(hours=1, minutes=1)
    master.gm("tick")
    assert any("eminder" in mail.subject for mail in master.sent())
    answer(master, letters[PAT], f"{master.gm('advice south WOM')}\nPRESS: Written under 1.0.")
    answer(master, letters[LEE], "AWAY 2")
    held = master.receive(message(SAM, f"{master.gm('advice south KOA')}\nPRESS: Once held."))[SAM]
    replies["held orders are confirmed"] = message(SAM, f"CONFIRM {held.code}", held)
    asked = answer(master, letters[PAT], "ADDRESS ADD pat@example.net")["pat@example.net"]
    replies["an address is confirmed"] = message(asked.to, "yes", asked)
    asked = master.receive(message("new@example.org", "JOIN south"))["new@example.org"]
    replies["a newcomer confirms"] = message(asked.to, "yes", asked)
    master.gm("league invite south guest@example.org")
    replies["an invitation is accepted"] = message("guest@example.org", "yes", master.sent()[-1])
    replies["the welcome is answered"] = message(LEE, "PRESS: To the welcome.", welcomes[LEE])
    replies["a form is edited"] = edited_form(master, letters[LEE], game)
    master.gm("league set south rounds=4")
    master.gm("league announce south 'Announced under 1.0.'")
    master.gm(f"archive south {master.folder / 'site' / 'south'}")
    unsent_mail(master)
    master.arrive(message(PAT, "PREVIEW\nPRESS: Stored, and not yet read.", letters[PAT]))
    master.gm("fetch")
    master.arrive(message(PAT, "READY", letters[PAT]))
    return {name: ("south", raw) for name, raw in replies.items()}


def edited_form(master, letter, game):
    """A reply whose only words are lines put into the quoted form."""
    added = (
        "FORMATION DEFENCE f6 d5 h5 e2 g2" if game == "straba" else master.gm("advice south EMU")
    )
    quoted = "".join(f"> {line}\n" for line in letter.text.splitlines())
    lines = "".join(f"> {line}\n" for line in added.splitlines())
    edited = quoted.replace("> END\n", f"{lines}> END\n")
    assert edited != quoted
    headers = {"In_Reply_To": letter.message["Message-ID"]}
    return message(letter.to, f"On Monday, the league wrote:\n{edited}", **headers)


def unsent_mail(master):
    """A server puts one message off and refuses another. Then more is queued."""
    file = master.folder / "gm.toml"
    settings = file.read_text()
    master.gm("league announce south 'Put off or refused under 1.0.' --now")
    with smtp_server() as sink:
        sink.fail("DATA", "451 4.3.0 Try later", "554 5.7.1 Reached address outgoing limits")
        file.write_text(f"{settings}\n{sink.toml()}")
        master.gm("mail send")
    file.write_text(settings)
    master.gm("league announce south 'Queued under 1.0.' --now")


def reports(master):
    """Each league's and the Wombats' reports, but for the latest, which holds a fresh form."""
    played = {"south": 2, "north": 1, "east": 1, "west": 3}
    lines = [
        f"report {slug} --season 1 --week {week}{club}"
        for slug, last in played.items()
        for week in range(last + 1)
        for club in ([""] if week == last else ["", " --club WOM"])
    ]
    return {line: master.gm(line) for line in lines}


def copies(master, folder):
    """The backup is kept unzipped, so that beside the home it takes almost no room."""
    master.gm(f"backup {folder / 'backup.zip'}")
    shutil.unpack_archive(folder / "backup.zip", folder / "backup")
    (folder / "backup.zip").unlink()
    for slug in SLUGS:
        master.gm(f"export {slug} {folder / slug}.gm")
    master.gm(f"export west {folder / 'referee.gm'} --referee")


def make(release, game, folder, database=None):
    home = folder / "home"
    (home / "templates" / "mail" / "notes").mkdir(parents=True)
    (home / "templates" / "mail" / "notes" / "undone.j2").write_text("Week {{ week }} is off!\n")
    master = GameMaster(home, MONDAY.isoformat(), release)
    master.gm(f"init {home}")
    if database:
        (home / "gm.sqlite").unlink()
    (home / "gm.toml").write_text(SETTINGS + (f'database = "{database}"\n' if database else ""))
    replies = between_seasons(master, game) | after_an_undo(master, game)
    replies |= in_mid_week(master, game)
    replies = {name: (slug, raw.decode()) for name, (slug, raw) in replies.items()}
    record = {"replies": replies, "reports": reports(master)}
    if database:
        dump = [program("pg_dump"), "--inserts", "--no-owner", "--file", folder / "dump.sql"]
        subprocess.run([*dump, database], check=True)
    else:
        copies(master, folder)
    record["moment"] = master.now.isoformat()
    with TemporaryDirectory() as scratch:
        copy = shutil.copytree(home, Path(scratch) / "home")
        record["steps"] = carry_on(GameMaster(copy, record["moment"], release), replies)
    (folder / "record.json").write_text(json.dumps(record, indent=1))
    (home / "gm.toml").write_text(SETTINGS)


def pack(folder, file):
    """Without the Maildirs' old mail, of which the database has copies."""

    def anonymous(member):
        if re.search(r"mail/(out/new|in/cur)/|\.locks", member.name):
            return None
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    with tarfile.open(file, "w:xz", preset=9) as archive:
        archive.add(folder, ".", filter=anonymous)


def main(python, *games):
    IN_FLIGHT.mkdir(exist_ok=True)
    with release_under(python) as release, postgres_server() as cluster:
        for game in games or NAMES:
            for engine in ("sqlite", "postgresql") if game in ON_POSTGRESQL else ("sqlite",):
                database = cluster.new_database() if engine == "postgresql" else None
                with TemporaryDirectory() as scratch:
                    make(release, game, Path(scratch), database)
                    pack(Path(scratch), IN_FLIGHT / f"{game}-{engine}.tar.xz")


if __name__ == "__main__":
    main(*sys.argv[1:])
