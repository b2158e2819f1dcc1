"""Whose mail counts, and what is said back."""

import pytest
from sqlalchemy import event

from gm.service.admin import health
from gm.service.inbound import club_orders, fetch
from gm.service.jobs import run_once
from gm.service.members import managers
from gm.service.moderation.mail_log import mail_log
from gm.service.orders.by_hand import issue_form
from tests.support import ADMIN, LEAGUE, PAT, SAM, Mail, message


@pytest.fixture
def welcome(office):
    return office.found()[PAT]


@pytest.fixture
def bid(office, welcome):
    return f"BID {office.league()['free_agents'][0]['id']} 90000"


def test_a_reply_gives_orders_and_gets_a_receipt_in_its_thread(office, welcome, bid):
    receipt = office.reply(welcome, f"Hi,\n{bid.lower()}\nFF Nobody\nThanks")
    assert bid in office.orders()
    assert '"FF Nobody": the Wombats have no Nobody' in receipt
    assert receipt.message["References"].split()[0] == welcome.message["Message-ID"]
    assert receipt.message["Auto-Submitted"] == "auto-replied"
    assert receipt.token != welcome.token


def test_a_token_alone_authenticates_whatever_its_case(office, welcome, bid):
    office.write(PAT.upper(), f"ORDERS {welcome.token.upper()}\n{bid}\nEND")
    assert bid in office.orders()


def test_a_form_printed_at_the_terminal_works_by_mail(office, bid):
    form = issue_form(office.home, "south", "WOM").form
    office.write(PAT, "\n".join([f"ORDERS {form.token}", *form.lines, bid, "END"]))
    assert bid in office.orders()


def test_thanks_for_an_old_report_overwrites_nothing(office, welcome):
    office.reply(welcome, f"FF {office.players()[-1]}")
    before = office.orders()
    office.reply(welcome, "Thanks!")
    assert office.orders() == before


def test_following_up_your_own_mail_does_not_repeat_its_orders(office, welcome, bid):
    first = message(PAT, bid, welcome)
    (receipt,) = office.receive(first)
    office.reply(receipt, "CANCEL " + bid.rsplit(" ", 1)[0])
    office.write(PAT, "And good luck", answering=Mail(first))
    assert bid not in office.orders()


def test_a_misspelt_keyword_is_not_passed_over_in_silence(office, welcome):
    assert "Did you mean TRAIN?" in office.reply(welcome, "TRIAN 1 +4")


@pytest.mark.parametrize(
    "typed", ["“CUT {surname}”", "Put {surname} up front please", "I'd like to bid", "Who won it?"]
)
def test_a_wish_that_is_no_order_is_not_passed_over_in_silence(office, welcome, typed):
    typed = typed.format(surname=office.club()["players"][0]["name"].split()[1])
    before = office.orders()
    receipt = office.reply(welcome, f"Hello there\n{typed}\nCheers, Pat")
    assert (typed.strip("“”") in receipt, "Hello there" in receipt) == (True, False)
    assert office.orders() == before


def test_a_plan_line_that_a_new_plan_drops_is_named(office, welcome):
    office.reply(welcome, "STYLE long\nSTYLE flood IF lead>=12")
    receipt = office.reply(welcome, "STYLE long\nSTYLE short IF trail>=12")
    assert 'no longer has "STYLE FLOOD IF LEAD>=12".' in receipt


def test_held_orders_are_not_forgotten_in_silence(office, welcome, bid):
    (request,) = office.write(PAT, bid)
    assert "still held" in office.reply(request, "Yes")
    assert "were held for you to confirm" in office.play()[PAT]


def test_orders_with_no_secret_wait_for_a_typed_code(office, bid):
    (request,) = office.write(PAT, bid)
    assert bid in request
    assert "\nORDERS " not in request.text
    office.reply(request, "Thanks")
    assert bid not in office.orders()
    assert "BID" in office.reply(request, f"confirm {request.code}")
    assert bid in office.orders()


def test_released_orders_take_their_place_by_arrival(office, welcome, bid):
    (request,) = office.write(PAT, bid)
    later = bid.replace("90000", "70000")
    office.reply(welcome, later)
    office.write(PAT, f"CONFIRM {request.code}")
    assert later in office.orders()


def test_a_code_is_no_good_from_another_address_or_after_the_deadline(office, bid):
    (request,) = office.write(PAT, bid)
    office.write(SAM, f"CONFIRM {request.code}")
    assert bid not in office.orders()
    office.play()
    assert "nothing is waiting for that code" in office.reply(request, f"CONFIRM {request.code}")
    assert bid not in office.orders()


@pytest.mark.parametrize("sender", [SAM, "stranger@example.org"])
def test_a_secret_from_another_address_does_nothing_and_the_club_is_told(
    office, welcome, bid, sender
):
    (told,) = office.write(sender, bid, answering=welcome)
    assert told.to == PAT
    assert sender in told
    assert bid not in office.orders() + office.orders("KOA")


def test_an_answer_never_follows_reply_to(office, welcome):
    sent = office.write(PAT, "STATUS", answering=welcome, Reply_To="thief@example.org")
    assert [mail.to for mail in sent] == [PAT]


def test_replacing_a_manager_revokes_his_secrets_and_his_bids(office, welcome, bid):
    office.reply(welcome, bid)
    managers.assign(office.home, "south", "WOM", ["new@example.org"])
    assert {mail.to for mail in office.sent()} == {PAT, "new@example.org"}
    assert "manages no club" in office.reply(welcome, bid)
    office.write("new@example.org", bid, answering=welcome)
    assert bid not in office.orders()


def test_one_address_manages_clubs_in_two_leagues(office, welcome):
    other = office.found("north", managers={"DIN": [PAT]})[PAT]
    line = f"CUT {office.players('DIN', 'north')[0]}"
    office.reply(other, line)
    assert line in office.orders("DIN", "north")
    both = f"ORDERS {other.token}\nTRAIN AUTO\nEND"
    assert "more than one club" in office.reply(welcome, f"READY\n{both}")


def test_each_of_a_clubs_addresses_gives_orders_and_gets_receipts(office, bid):
    managers.assign(office.home, "south", "WOM", ["co@example.org"], add=True)
    welcome = next(mail for mail in office.sent() if mail.to == "co@example.org")
    assert {mail.to for mail in office.write("co@example.org", bid, answering=welcome)} == {
        PAT,
        "co@example.org",
    }


def test_the_same_message_twice_is_taken_once(office, welcome):
    raw = message(PAT, "STATUS", welcome)
    assert [len(office.receive(raw)), len(office.receive(b"Received: again\n" + raw))] == [1, 0]


@pytest.mark.parametrize(
    "header",
    [
        {"Auto_Submitted": "auto-replied"},
        {"X_Apple_Action": "VACATION"},
        {"Precedence": "auto_reply"},
    ],
)
def test_a_robot_is_neither_read_nor_answered(office, welcome, bid, header):
    assert office.write(PAT, bid, answering=welcome, **header) == []
    assert bid not in office.orders()


def test_two_daemons_that_mail_each_other_fall_silent(office):
    (answer,) = office.write("other-league@example.org", "HELP")
    assert (
        office.receive(answer.raw.replace(f"<{LEAGUE}>".encode(), b"<other-league@example.org>"))
        == []
    )
    assert mail_log(office.home, 9)[-1]["why"] == "an automatic message"


def test_answers_are_capped_each_hour_but_orders_still_count(office, welcome, bid):
    office.home.config.answers_per_hour = 3
    receipts = [office.write(PAT, "STATUS", answering=welcome) for _ in range(4)]
    assert list(map(len, receipts)) == [1, 1, 1, 0]
    assert "last receipt for an hour" in receipts[2][0]
    assert office.write(PAT, bid, answering=welcome) == []
    assert bid in office.orders()
    office.wait(hours=1)
    assert office.reply(welcome, "STATUS")


def test_a_stranger_gets_only_a_few_answers(office):
    sent = [mail.to for _ in range(8) for mail in office.write("who@example.org", "hello?")]
    assert sent.count("who@example.org") == 5


def test_a_hard_bounce_flags_the_address_until_its_owner_writes(office, welcome):
    report = (
        "From: MAILER-DAEMON@example.org\nSubject: Undelivered\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\n\nSorry.\n--b\nContent-Type: message/delivery-status\n\n"
        "Reporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {PAT}\nAction: failed\nStatus: 5.1.1\n\n--b--\n"
    )
    (told,) = office.receive(report.encode())
    assert (told.to, PAT in told) == (ADMIN, True)
    assert PAT in health.status(office.home)["warnings"][0]
    office.reply(welcome, "STATUS")
    assert health.status(office.home)["warnings"] == []


def test_a_message_that_breaks_the_reader_is_set_aside_and_blocks_nothing(
    office, welcome, bid, monkeypatch
):
    real = club_orders.submit_lines

    def fragile(tx, post, week, manager, lines, *rest, **more):
        taken = real(tx, post, week, manager, lines, *rest, **more)
        assert "boom" not in [line.text for line in lines]
        return taken

    monkeypatch.setattr(club_orders, "submit_lines", fragile)
    office.arrive(message(PAT, f"{bid}\nboom", welcome))
    sent = office.write(PAT, "STATUS", answering=welcome)
    assert [mail.to for mail in sent] == [ADMIN, PAT]
    assert bid not in office.orders()
    assert not health.status(office.home)["ok"]
    monkeypatch.undo()
    fetch.settle(office.home, 1, retry=True)
    run_once.follow_up(office.home)
    assert bid in office.orders()


def test_a_message_past_the_limits_gets_a_clear_refusal(office, welcome, bid):
    assert "500" in office.reply(welcome, "\n".join([bid] * 501))
    fetch.ingest(office.home, message(PAT, bid, welcome) + b"x\n" * 6_000_000, "pipe")
    run_once.follow_up(office.home)
    assert "10 MB" in office.sent()[0]
    assert bid not in office.orders()


def test_an_order_mail_writes_each_of_its_rows_once(office, welcome):
    """Each statement costs more than parsing several orders does."""
    statements = []
    fetch.ingest(office.home, message(PAT, "TRAIN 1 +2\nCut 101 please", welcome), "test")
    engine = office.home.database.engine
    event.listen(engine, "before_cursor_execute", lambda *given: statements.append(given[2]))
    fetch.read_stored(office.home)
    writes = [text.split(" (")[0].split(" SET")[0] for text in statements]
    assert sorted(text for text in writes if text.startswith(("INSERT", "UPDATE"))) == [
        *(f"INSERT INTO {table}" for table in ("forms", "orders", "outbox")),
        *(f"UPDATE {table}" for table in ("inbox", "leagues", "managers")),
    ]
