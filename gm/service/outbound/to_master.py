"""Who a league's game master is, and writing to him. Every such letter carries a secret."""

from functools import cache
from typing import Any

from gm.reports.context import Letter
from gm.reports.layout import ui
from gm.reports.layout.mailto import Mailto
from gm.reports.layout.order_guard import OrderGuard
from gm.reports.layout.render import BlockRenderer
from gm.reports.layout.wrap import clean
from gm.service.command_registry import Sender, commands_of, member_commands
from gm.service.home import Home
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.tokens import new_token
from gm.store.tables import League, OutgoingKind

SECRET_WORD = "MASTER"
"""Comes before a game master's token, as ORDERS does before a club's."""


def master_of(home: Home, league: League | None) -> str | None:
    """The address of its game master. What concerns no one league goes to the home's admin."""
    own: str | None = league.settings.get("master") if league else None
    return own or home.config.admin


@cache
def _guard() -> OrderGuard:
    own = (command.keyword for command in commands_of(Sender.MASTER))
    return OrderGuard((*own, *member_commands().keywords.words))


def plain_letter(home: Home, template: str, subject: str, /, **context: Any) -> Letter:
    """Text alone, in which no line starts like one of his commands, whoever wrote the words."""
    output = home.renderer.render(f"mail/{template}.j2", context)
    return Letter(clean(subject), BlockRenderer(_guard()).text(output))


def send_with_links(
    outbox: Outbox,
    address: str,
    kind: OutgoingKind,
    template: str,
    subject: str,
    week: OpenWeek | None,
    /,
    **context: Any,
) -> None:
    """Queue a letter whose links send commands. It answers the outbox's mail, if there is one."""
    home, token = outbox.home, new_token()
    output = home.renderer.render(f"mail/{template}.j2", context)
    output += "\n\n" + ui.small(f"Do not forward this letter. Its secret: {SECRET_WORD} {token}")
    mailto = Mailto(home.config.address, "From the game master", token, SECRET_WORD)
    letter = BlockRenderer(_guard()).letter(output, clean(subject), mailto=mailto)
    outbox.send(address, kind, letter, week, answer=outbox.mail is not None, token=token)
