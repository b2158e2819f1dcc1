"""The link to a team sheet, which carries a club's view and secret after its `#`.

A browser sends nothing after the `#` to the host. `templates/archive/sheet/link.js` reads it.
"""

import base64
import zlib
from typing import Any

import msgspec

from gm.reports.context import SHEET_PAGE, ClubOrders, LeagueInfo

ENDING = ".gm1"
"""Shows that the link is whole, and gives its format. Raise it when old links would be misread."""


def sheet_link(site: str, league: LeagueInfo, orders: ClubOrders, view: Any) -> str:
    """The link for a game's `view` of one club. `site` is the archive's address, ending in /."""
    carried = {
        "game": league.game,
        "address": league.address,
        "club": orders.name,
        "week": (orders.season, orders.week),
        "label": orders.label,
        "deadline": league.deadline and int(league.deadline.timestamp()),
        "view": view,
        "token": orders.form.token,  # Last, so that a link which is cut short does not hold it.
    }
    packed = base64.b64encode(zlib.compress(msgspec.json.encode(carried), 9)).decode()
    return f"{site}{SHEET_PAGE}#{_letters_and_digits(packed)}{ENDING}"


def _letters_and_digits(packed: str) -> str:
    """With no punctuation, no piece of a link that a reply wraps can start like an order."""
    return packed.replace("Z", "Z0").replace("+", "Z1").replace("/", "Z2").rstrip("=")
