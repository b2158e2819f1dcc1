"""Our own links, where a reply quotes them. Each holds a secret, and may wrap like an order."""

from gm.mail.message.body.rows import Row
from gm.mail.reply.links.ready_mail import holds_ready_mail, without_link_targets
from gm.mail.reply.links.team_sheet import holds_sheet_link, without_sheet_links


def without_our_links(rows: list[Row]) -> list[Row]:
    return without_link_targets(without_sheet_links(rows))


def holds_our_link(text: str) -> bool:
    """Whether the text has one, or a telling part of one."""
    return holds_ready_mail(text) or holds_sheet_link(text)
