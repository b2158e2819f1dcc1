"""A club's orders as the game master handles them at the terminal, without mail."""

from pathlib import Path

from gm.errors import Refusal
from gm.league.orders.lines import MAX_LINES, number_lines
from gm.league.text import the
from gm.reports.context import SHEET_PAGE, ClubOrders
from gm.service.command_registry import member_commands
from gm.service.home import Home, Transaction
from gm.service.members import managers
from gm.service.open_week import OpenWeek
from gm.service.orders.run_commands import Submission
from gm.service.orders.submit import submit_lines, write_receipt
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import club_orders, league_info, sheet_for
from gm.text_files import file_text


def read_order_file(content: bytes) -> str:
    """The text of a file of orders, as any editor saves it."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")):
        raise Refusal("That is a word processor's file. Save the orders as plain text.")
    return file_text(content, "That file")


def enter_orders(home: Home, slug: str, club: str, text: str, *, keep: bool) -> Submission:
    """Submit the game master's orders for a club. Unless `keep`, they are only checked.

    They go on the public record. A computer's club that is given orders passes to the game master.
    """
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        chosen = week.club(club)
        lines = number_lines(text)
        is_order = member_commands().order_test([week.game.keywords])
        if sum(is_order(line.text) for line in lines) > MAX_LINES:
            raise Refusal(f"That is more than {MAX_LINES} order lines. Send them in parts.")
        manager = week.managers.get(chosen.code)
        new_manager = manager is None
        manager = manager or managers.add_manager(tx, week, chosen.code, [])
        outbox = Outbox.within(tx)
        submission = submit_lines(
            tx, outbox, week, manager, lines, week.after_all_orders(tx.now), "gm"
        )
        changed = bool(submission.result.accepted)
        if changed:
            _put_on_record(tx, week, chosen.name)
            submission.answers.insert(0, "The game master entered these orders.")
            letter, orders = write_receipt(week, manager, submission)
            outbox.to_club(week, manager, "receipt", letter, orders)
            del submission.answers[0]
        suggestions = submission.result.suggestions
        if suggestions and not (changed and manager.emails):
            form = club_orders(week, chosen.code).form
            form.suggestions = suggestions
            outbox.issue(week, manager, form, None)
        if changed and new_manager and keep:
            submission.answers.append(f"You now run {chosen.code}; gm club release hands it back.")
        if suggestions and new_manager and keep and not changed:
            submission.answers.append(
                f"The computer still runs {chosen.code}, so YES cannot take these suggestions. "
                "To take one, submit the order as it is printed."
            )
        submission.result.warnings += week.book.warnings(chosen.code)
        if not keep or (new_manager and not changed):
            tx.db.rollback()
    return submission


def _put_on_record(tx: Transaction, week: OpenWeek, name: str) -> None:
    """Say in the bulletin, once a week, that the game master gave this club orders."""
    text = f"The game master entered orders for {the(name)}."
    if week.undo:
        text = f"The game master entered orders for {the(name)} after the week was taken back."
    if all(item.text != text for item in week.items):
        week.publish(tx, "record", text)


def open_week_as(tx: Transaction, slug: str, club: str) -> tuple[OpenWeek, str]:
    """The open week, and the club's code, seen as a manager of that club would see them."""
    week = OpenWeek.named(tx, slug)
    week.trying = week.club(club).code
    return week, week.trying


def issue_form(home: Home, slug: str, club: str) -> ClubOrders:
    """A form whose token is good for mail from the club's manager, if it has one."""
    with home.write() as tx:
        week, code = open_week_as(tx, slug, club)
        orders = club_orders(week, code)
        Outbox.within(tx).issue_printed(week, orders)
        return orders


def issue_sheet(home: Home, slug: str, club: str, site: Path | None = None) -> str:
    """The link to a club's sheet: on the web, or in the `site` folder that has its archive."""
    with home.write() as tx:
        week, code = open_week_as(tx, slug, club)
        if not week.game.sheet_name:
            raise Refusal(f"{week.game.title} has no team sheet. Use gm orders form.")
        if not (site or home.config.archive_url):
            raise Refusal(
                "The sheet is a page of the archive. Set archive_url in gm.toml, or name the "
                "folder that gm archive wrote with --site."
            )
        if site and not (site / SHEET_PAGE).is_file():
            raise Refusal(f"{site} has no {SHEET_PAGE}. Write the archive there with gm archive.")
        orders = club_orders(week, code)
        sheet = sheet_for(
            week, league_info(week), orders, f"{site.resolve().as_uri()}/" if site else None
        )
        if sheet is None:
            raise Refusal(f"{code} has no game to play now. Try again when the next week opens.")
        Outbox.within(tx).issue_printed(week, orders)
        return sheet.url
