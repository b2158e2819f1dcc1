"""A whole season on real mail servers, in which the game master uses nothing but mail."""

import json
import subprocess

import pytest

from tests.mailto import tap
from tests.servers.daemon import GM, serving, until
from tests.servers.dovecot import dovecot_server
from tests.servers.smtp import smtp_server
from tests.support import ADMIN, LEAGUE, PAT, SAM, Mail, message

pytestmark = pytest.mark.system

MASTER, RIVAL = "alex@example.org", "nora@example.org"
LEAGUE_FILE = f"""
game = "sparf"
name = "Southern League"
size = 4
master = "{MASTER}"

[options]
preseason_weeks = 1
trade_review = true
"""


class Post:
    """Everyone's mail program: it sends through Dovecot, and reads what the SMTP server took."""

    def __init__(self, mailbox, sink):
        self.mailbox, self.sink, self.unread, self.all = mailbox, sink, [], []

    def send(self, sender, raw):
        self.mailbox.deliver(sender, raw)

    def reply(self, mail, text):
        self.send(mail.to, message(mail.to, text, mail))

    def read(self, address, words):
        """The oldest unread letter to this address that has the words, once it has come."""

        def look():
            new = [Mail(one.raw) for one in self.sink.messages[len(self.all) :]]
            self.all += new
            self.unread += new
            own = (mail for mail in self.unread if mail.to == address)
            return next((mail for mail in own if words in mail or words in mail.subject), None)

        mail = until(look)
        self.unread.remove(mail)
        return mail

    def confirm(self, digest, command, question):
        self.send(MASTER, tap(digest, command))
        asked = self.read(MASTER, question)
        self.send(MASTER, tap(asked, f"CONFIRM {asked.code}"))
        return asked

    def play(self, digest, week):
        self.confirm(digest, "RUN south", f"Play week {week} of season 1")
        return self.read(MASTER, f"week {week} was played")


def test_a_season_run_from_the_inbox(tmp_path):
    def gm(line):
        words = [*GM, *line.split(), "--home", str(tmp_path)]
        done = subprocess.run(words, capture_output=True, text=True, timeout=120, cwd=tmp_path)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    with dovecot_server() as mailbox, smtp_server() as sink:
        settings = f'address = "{LEAGUE}"\nadmin = "{ADMIN}"\npoll_seconds = 1\n'
        settings += "answers_per_hour = 100\n"
        (tmp_path / "gm.toml").write_text(settings + mailbox.toml() + sink.toml())
        (tmp_path / "south.toml").write_text(LEAGUE_FILE)
        (tmp_path / "north.toml").write_text(f'game = "sparf"\nsize = 2\nmaster = "{RIVAL}"\n')
        weeks = json.loads(gm("league new south --from south.toml --json"))["weeks"]
        gm("league new north --from north.toml")
        theirs = json.loads(gm("club show south KOA --json"))["players"][0]["id"]
        post = Post(mailbox, sink)
        with serving(tmp_path) as daemon:
            welcomes, started = recruit(post)
            answer_a_question(post, welcomes[PAT])
            extend_the_deadline(post, started)
            digest = veto_a_trade(post, started, welcomes, theirs)
            turn_away_impostors(post, digest)
            digest = undo_a_week(post, post.play(digest, 2))
            for week in range(3, weeks + 1):
                post.reply(post.read(PAT, "ORDERS"), "READY")
                post.reply(post.read(SAM, "ORDERS"), "READY")
                digest = post.play(digest, week)

    played = [int(line.rpartition(" ")[2]) for line in daemon.played]
    assert played == [1, 2, *range(2, weeks + 1)]
    assert "Traceback" not in daemon.log
    league = json.loads(gm("league show south --json"))
    assert (league["season"], len(league["premiers"]), league["clock"]) == (2, 1, "running")
    assert not any(mail.to == ADMIN for mail in post.all)
    gm("verify south")


def recruit(post):
    post.send(MASTER, message(MASTER, "HELP"))
    first = post.read(MASTER, "You are the game master of south")
    welcomes = {}
    for address in (PAT, SAM):
        post.reply(first, f"INVITE south {address}")
        post.reply(post.read(address, "An invitation"), "Yes please")
        welcomes[address] = post.read(address, "Welcome")
        post.read(MASTER, f"{address} has joined")
    post.reply(first, "RESUME south\nROLL south")
    return welcomes, post.read(MASTER, "The clock of south is running")


def answer_a_question(post, welcome):
    post.reply(welcome, "Could you ring me about the fine?")
    post.read(PAT, "passed to the game master")
    question = post.read(MASTER, '"Could you ring me about the fine?"')
    assert welcome.token.encode() not in question.raw
    post.reply(question, "No need: it is waived.")
    assert "ring me" not in post.read(PAT, '"No need: it is waived."')


def extend_the_deadline(post, letter):
    before = post.read(PAT, "the deadline for")
    post.send(MASTER, tap(letter, "EXTEND south 1d"))
    assert post.read(PAT, "the deadline for").text != before.text


def veto_a_trade(post, letter, welcomes, theirs):
    post.reply(welcomes[PAT], f"TRADE KOA GIVE 101 GET {theirs}")
    post.reply(post.read(SAM, "ACCEPT 1"), "ACCEPT 1")
    post.read(SAM, "1 order taken")
    digest = post.play(letter, 1)
    post.send(MASTER, tap(digest, "VETO south 1", adding=": collusion"))
    post.read(MASTER, "is vetoed")
    return digest


def turn_away_impostors(post, digest):
    """Each asks for a pause, after which the season would end with its clock stopped."""
    post.send(MASTER, message(MASTER, "PAUSE south"))
    post.read(MASTER, '"PAUSE south" has not been done yet')
    post.send(SAM, tap(digest, "PAUSE south", sender=SAM))
    post.read(MASTER, "Someone else has one of your letters")
    post.send(RIVAL, message(RIVAL, "HELP"))
    post.reply(post.read(RIVAL, "game master of north"), "PAUSE south")
    post.read(RIVAL, "name a league of yours")


def undo_a_week(post, digest):
    post.read(PAT, "The reason: collusion")
    asked = post.confirm(digest, "UNDO south", "Take back week 2 of season 1")
    post.read(SAM, "week 2 has been taken back")
    post.reply(asked, f"CONFIRM {asked.code}")
    post.read(MASTER, "nothing is waiting for that code")
    corrected = post.play(digest, 2)
    post.read(PAT, "The game master took back week 2")
    return corrected
