"""A game master's commands for people: who plays, what is said to them, and their orders."""

from gm.errors import OrderError
from gm.league.game import Usage
from gm.league.orders.lines import Line
from gm.league.text import listing, the
from gm.service.admin import clashes, edit_league
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.master.authentication import revoke_master
from gm.service.master.commanding import MasterContext
from gm.service.master.enquiries import send_words
from gm.service.master.reading import addresses_in, colon_follows_keyword
from gm.service.members import club_secrets, managers
from gm.service.moderation import people
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.stored_reports import send_welcome

_INVITATIONS_A_COMMAND = 32
_LEAVES_ONE_OUT = {"not", "instead", "except", "without", "than", "from", "replacing"}


def _wanted_addresses(text: str) -> list[str]:
    """Every address in the text, unless its words may mean that one of them is not wanted."""
    addresses = addresses_in(text)
    words = {word.strip("(),") for word in text.lower().split()}
    if len(addresses) > 1 and not _LEAVES_ONE_OUT.isdisjoint(words):
        raise OrderError("give only the addresses that you want, since each one would be used.")
    return addresses


def list_people(context: MasterContext, line: CommandLine) -> None:
    league = context.league_alone(line)
    week, found = OpenWeek.of(context.tx, league), people.people(context.home, league.slug)
    control, clubs = week.control(), []
    for club in week.competition.clubs:
        manager = week.managers.get(club.code)
        addresses = [
            f"{row.address} (bouncing)" if row.bounced else row.address
            for row in (manager.addresses if manager else [])
        ]
        who = listing(addresses) if addresses else "the game master" if manager else "the computer"
        minded = ", with a caretaker" if control.get(club.code) == "caretaker" else ""
        clubs.append(f"{club.name} ({club.code}): {who}{minded}")
    context.lists |= {
        f"Who manages in {league.slug}": clubs,
        f"Invited to {league.slug}": [
            f"{row['address']} (lapsed)" if row["expired"] else row["address"]
            for row in found["invitations"]
        ],
        f"Waiting for a club in {league.slug}": [row["address"] for row in found["waiting_list"]],
        f"Spectators of {league.slug}": [row["address"] for row in found["spectators"]],
    }


def invite(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    addresses = _wanted_addresses(rest)
    if not 0 < len(addresses) <= _INVITATIONS_A_COMMAND:
        raise OrderError(
            f"write INVITE {league.slug} and then from 1 to {_INVITATIONS_A_COMMAND} addresses."
        )
    context.say(*people.invite(context.home, league.slug, addresses))


def _club_and_addresses(
    context: MasterContext, line: CommandLine
) -> tuple[OpenWeek, str, list[str]]:
    league, rest = context.league_in(line)
    whom, _, given = rest.partition(" ")
    if not (addresses := _wanted_addresses(given)):
        example = f"{line.command.keyword} {league.slug}"
        raise OrderError(f"write {example}, a club's code and the manager's address.")
    week, club = context.club_in(league, whom.rstrip(":,"))
    return week, club.code, [managers.usable_address(context.home, one) for one in addresses]


def _ask_to_move(context: MasterContext, week: OpenWeek, code: str, addresses: list[str]) -> None:
    manager, name = managers.manager_of(week, code), the(week.competition.club(code).name)
    context.confirm_first(
        f"Write to the manager of {name} at {listing(addresses)}, and no longer at "
        f"{listing(dropped)}? His orders stay."
        if (dropped := [one for one in manager.emails if one not in addresses])
        else f"Let {listing(addresses)} give orders for {name}?"
    )


def _assign(
    context: MasterContext, week: OpenWeek, code: str, addresses: list[str], *, move: bool
) -> None:
    home, slug = context.home, week.league.slug
    context.say(managers.assign(home, slug, code, addresses, move=move))
    context.say(*clashes.shared_addresses(home, slug))


def assign(context: MasterContext, line: CommandLine) -> None:
    week, code, addresses = _club_and_addresses(context, line)
    manager = week.managers.get(code)
    if manager and set(addresses) & set(manager.emails):
        _ask_to_move(context, week, code, addresses)
    elif manager and manager.emails:
        context.confirm_first(
            f"Take {the(week.competition.club(code).name)} from {listing(manager.emails)}, and "
            f"give them to {listing(addresses)}? If that is the same person, use MOVE instead."
        )
    _assign(context, week, code, addresses, move=False)


def move(context: MasterContext, line: CommandLine) -> None:
    week, code, addresses = _club_and_addresses(context, line)
    _ask_to_move(context, week, code, addresses)
    _assign(context, week, code, addresses, move=True)


def _club_alone(context: MasterContext, line: CommandLine) -> tuple[OpenWeek, str]:
    league, rest = context.league_in(line)
    if not rest:
        raise OrderError(f"write {line.command.keyword} {league.slug} and a club's code.")
    week, club = context.club_in(league, rest)
    return week, club.code


def release(context: MasterContext, line: CommandLine) -> None:
    week, code = _club_alone(context, line)
    whom = listing(managers.manager_of(week, code).emails or ["the game master"])
    context.confirm_first(f"Take {the(week.competition.club(code).name)} back from {whom}?")
    context.say(managers.release(context.home, week.league.slug, code))


def resend(context: MasterContext, line: CommandLine) -> None:
    week, code = _club_alone(context, line)
    manager = managers.manager_with_mail(week, code)
    send_welcome(context.tx, week, manager)
    context.done.append(f"A letter with a fresh form has gone to {listing(manager.emails)}.")


def revoke(context: MasterContext, line: CommandLine) -> None:
    if context.league_in(line)[1].lower() in ("", "please", "now"):
        revoke_master(context.tx, context.sender.address)
        context.done.append("Your earlier secrets as game master have ended. Here is a new one.")
    else:
        week, code = _club_alone(context, line)
        context.say(club_secrets.revoke_for_club(context.home, week.league.slug, code))


def announce(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    if colon_follows_keyword(line) and not rest.startswith(":"):
        rest = f":{line.rest}"  # Its first word is his own, even if it is the league's name.
    text = context.public(rest.removeprefix(":").strip())
    if not rest.startswith(":") or not text:
        raise OrderError(f"write ANNOUNCE {league.slug}, a colon and your words.")
    edit_league.announce(context.home, league.slug, text, at_once=True)
    context.done.append(f'Mailed to the league, and kept for its next report: "{text}"')


def tell_club(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    whom, _, text = (part.strip() for part in rest.partition(":"))
    if not whom or not text:
        raise OrderError(f"write TELL {league.slug}, a club's code, a colon and your words.")
    week, club = context.club_in(league, whom)
    manager = managers.manager_with_mail(week, club.code)
    outbox = Outbox.within(context.tx)
    sent = send_words(outbox, context.tx, week, manager, manager.emails, [Line(1, text)])
    context.done.append(f'Passed to {the(club.name)}: "{sent}"')


PLACE_IN_HELP = 81
COMMANDS = (
    Command(
        "ANNOUNCE",
        Sender.MASTER,
        announce,
        Usage(
            "ANNOUNCE south: text",
            "Mail this to the league, and print it in the next report",
            "at once",
        ),
        shell="gm league announce",
        free_text=True,
    ),
    Command(
        "TELL",
        Sender.MASTER,
        tell_club,
        Usage("TELL south WOM: text", "Write to that club's manager", "at once"),
        details="The text of `ANNOUNCE` or `TELL` runs to the next blank line, or to a command "
        "that is in capitals and names its league.",
        free_text=True,
    ),
    Command(
        "PEOPLE",
        Sender.MASTER,
        list_people,
        Usage("PEOPLE south", "See who manages, is invited, waits or watches", "at once"),
        shell="gm league people",
        needs_secret=False,
        everyday_word=True,
    ),
    Command(
        "INVITE",
        Sender.MASTER,
        invite,
        Usage("INVITE south sam@example.org", "Invite one address, or several", "at once"),
        details="A list of addresses may go on below `INVITE`, up to a blank line.",
        shell="gm league invite",
        takes="addresses",
    ),
    Command(
        "ASSIGN",
        Sender.MASTER,
        assign,
        Usage(
            "ASSIGN south WOM sam@example.org",
            "Hand a club to a new manager",
            "confirmed, if it has one",
        ),
        shell="gm club assign",
    ),
    Command(
        "MOVE",
        Sender.MASTER,
        move,
        Usage(
            "MOVE south WOM pat@example.net",
            "Change a manager's address; give two to share the club",
            "confirmed",
        ),
        shell="gm club assign --move",
        asks_first=True,
        everyday_word=True,
    ),
    Command(
        "RELEASE",
        Sender.MASTER,
        release,
        Usage("RELEASE south WOM", "Take a club back from its manager", "confirmed"),
        shell="gm club release",
        asks_first=True,
        everyday_word=True,
    ),
    Command(
        "RESEND",
        Sender.MASTER,
        resend,
        Usage("RESEND south WOM", "Send a manager a fresh letter and form", "at once"),
        everyday_word=True,
    ),
    Command(
        "REVOKE",
        Sender.MASTER,
        revoke,
        Usage(
            "REVOKE south",
            "If someone else has seen your letters: end their secrets. Add a club to end its own",
            "at once",
        ),
        shell="gm club revoke",
    ),
)
