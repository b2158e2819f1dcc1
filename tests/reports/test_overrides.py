from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec import Struct

from gm.league.views import ClubView, Table
from gm.reports.emails import MailRenderer
from gm.reports.rulebook import rulebook
from gm.resources import TEMPLATES
from tests.reports.samples import DEADLINE, TOKEN, club_orders, league, receipt, week_context

OWN_RECEIPT = "Thanks, {{ desk.name }}!\n{{ ui.form(desk.form) }}\n"


def override(home, name, source):
    path = home / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    return path


def answer(mail):
    return mail.receipt(league(), club_orders(), receipt())


def test_a_running_daemon_follows_an_override_as_it_comes_and_goes(tmp_path):
    mail = MailRenderer(tmp_path)
    shipped = answer(mail)
    path = override(tmp_path, "mail/receipt.j2", OWN_RECEIPT)
    assert answer(mail).text.startswith("Thanks, Wombats!\n\nORDERS")
    path.write_text(OWN_RECEIPT.replace("Thanks", "Ta"))
    assert ">Ta, Wombats!</p>" in answer(mail).html
    path.unlink()
    assert answer(mail) == shipped
    assert mail.take_problems() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_override_saved_by_notepad_works(tmp_path, encoding):
    source = OWN_RECEIPT.replace("\n", "\r\n").replace("Thanks", "Olé")
    override(tmp_path, "mail/receipt.j2", source.encode(encoding))
    assert answer(MailRenderer(tmp_path)).text.startswith("Olé, Wombats!\n")


@pytest.mark.parametrize(
    ("name", "source", "complaint"),
    [
        ("mail/receipt.j2", "Hello\n{% if %}", ", line 2: Expected an expression"),
        (
            "mail/receipt.j2",
            "\n\n{{ desk.nmae }}",
            "line 3: 'gm.reports.context.ClubOrders object'",
        ),
        ("mail/receipt.j2", "{{ 1 // 0 }}", "line 1: integer division"),
        ("mail/receipt.j2", "{{ 1 | shiny }}", "line 1: No filter named 'shiny'"),
        ("mail/receipt.j2", "{% include 'gone.j2' %}", "line 1: there is no template gone.j2"),
        ("mail/receipt.j2", "{% include 'mail/receipt.j2' %}", "recursion"),
        ("mail/receipt.j2", "No form here.", "must print the form once"),
        ("mail/receipt.j2", "{{ ui.para('x') | upper }}", "spoiled"),
        ("mail/receipt.j2", "Šťastný".encode("cp1250"), "not saved as UTF-8"),
        ("mail/parts/orders.j2", "{% macro x( %}", "line 1: "),
        ("mail/parts/orders.j2", "", "deadline"),
    ],
)
def test_a_broken_override_costs_nothing_and_is_reported_once(tmp_path, name, source, complaint):
    path = override(tmp_path, name, source)
    mail = MailRenderer(tmp_path)
    assert answer(mail) == answer(mail) == answer(MailRenderer())
    (problem,) = mail.take_problems()
    assert problem.startswith(str(path))
    assert complaint in problem
    assert "Correct or remove" in problem
    assert mail.take_problems() == []


def test_one_broken_override_does_not_take_the_sound_ones_with_it(tmp_path):
    override(tmp_path, "mail/weekly.j2", "Ours. {{ part('club') }} {{ ui.form(desk.form) }}")
    broken = override(tmp_path, "quoits/club.j2", "{{ detail.missing }}")
    mail = MailRenderer(tmp_path)
    assert mail.week(week_context()).weekly(ClubView("WOM"), club_orders()).text.startswith("Ours.")
    assert [problem.split(",")[0] for problem in mail.take_problems()] == [str(broken)]


def test_a_sound_override_is_not_blamed_for_anothers_missing_macro(tmp_path):
    override(tmp_path, "mail/parts/imprint.j2", "Printed at home.")
    broken = override(tmp_path, "mail/parts/orders.j2", "")
    mail = MailRenderer(tmp_path)
    mail.week(week_context()).league()
    text = mail.week(week_context()).weekly(ClubView("WOM"), club_orders()).text
    assert "Printed at home." in text
    assert [problem.split(":")[0] for problem in mail.take_problems()] == [str(broken)]


def test_the_doctor_finds_every_override_that_does_not_compile(tmp_path):
    override(tmp_path, "mail/receipt.j2", OWN_RECEIPT)
    broken = override(tmp_path, "sparf/club.j2", "\n{% for %}")
    (problem,) = MailRenderer(tmp_path).check()
    assert problem.startswith(f"{broken}, line 2: ")
    assert MailRenderer(tmp_path / "absent").check() == []


def test_a_typed_detail_reaches_a_template_as_plain_json(tmp_path):
    class Detail(Struct):
        items: dict[int, tuple[int, int]]

    override(tmp_path, "quoits/club.j2", "Pair: {{ detail.items['7'] }}")
    view = ClubView("WOM", detail=Detail({7: (1, 2)}))
    assert (
        "Pair: [1, 2]"
        in MailRenderer(tmp_path).week(week_context()).weekly(view, club_orders()).text
    )


def test_a_note_is_plain_text(tmp_path):
    override(tmp_path, "mail/notes/hello.j2", "{{ name }}, play by {{ deadline | when }}.")
    note = MailRenderer(tmp_path).note("hello", "Hi\nBcc: x", name="Pat", deadline=DEADLINE)
    assert note.text == "Pat, play by Friday 5 March, 18:00 AEDT (UTC+11).\n"
    assert (note.subject, note.html) == ("Hi Bcc: x", None)


def test_a_rulebook_prints_the_leagues_own_figures(tmp_path):
    source = "# Rules\n\n{{ options.coaches }} coaches.\n\n{{ tables.pay | markdown }}\n"
    override(tmp_path, "quoits/rules.md.j2", source)
    tables = {"pay": Table("Pay", ["Age", "Fee"], [[1, "$5k"]])}
    text = rulebook("quoits", {"coaches": 6}, tables, [], "", tmp_path)
    assert text == "# Rules\n\n6 coaches.\n\n| Age | Fee |\n| --- | --- |\n| 1 | $5k |\n"


def test_two_threads_share_a_renderer(tmp_path):
    override(tmp_path, "mail/receipt.j2", "{{ oops }}")
    mail = MailRenderer(tmp_path)
    with ThreadPoolExecutor(2) as pool:
        letters = list(pool.map(answer, [mail] * 20))
    assert all(letter == letters[0] and TOKEN in letter.text for letter in letters)
    assert len(mail.take_problems()) == 1


def test_a_sound_override_is_not_blamed_for_one_that_it_calls(tmp_path):
    calls = '{% import "mail/parts/orders.j2" as orders %}Ta.{{ orders.form(league, desk) }}'
    override(tmp_path, "mail/receipt.j2", calls)
    override(tmp_path, "mail/parts/orders.j2", "{% macro from_() %}{% endmacro %}")
    mail = MailRenderer(tmp_path)
    assert answer(mail).text.startswith("Ta.")
    (problem,) = mail.take_problems()
    assert "parts/orders.j2" in problem


def test_a_macro_imported_by_name_is_missed_in_the_file_that_lacks_it(tmp_path):
    calls = '{% from "mail/parts/orders.j2" import form %}Ta.{{ form(league, desk) }}'
    override(tmp_path, "mail/receipt.j2", calls)
    broken = override(tmp_path, "mail/parts/orders.j2", "")
    mail = MailRenderer(tmp_path)
    assert answer(mail).text.startswith("Ta.")
    assert [problem.split(":")[0] for problem in mail.take_problems()] == [str(broken)]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("ui.form(desk.form)", "''", "must print the form once"),
        ("macro form(league, desk", "macro form(league", "macro 'form' takes"),
    ],
)
def test_a_fault_that_shows_only_in_a_shipped_template_names_the_override_in_use(
    tmp_path, old, new, complaint
):
    source = (TEMPLATES / "mail/parts/orders.j2").read_text()
    broken = override(tmp_path, "mail/parts/orders.j2", source.replace(old, new))
    override(tmp_path, "mail/reminder.j2", "Not used by a receipt.")
    mail = MailRenderer(tmp_path)
    assert answer(mail) == answer(MailRenderer())
    (problem,) = mail.take_problems()
    assert problem.startswith(f"{broken}: ")
    assert complaint in problem
