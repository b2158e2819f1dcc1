"""What the reply reader needs to know about a message, beyond its text."""

from collections.abc import Callable, Sequence
from datetime import datetime

from gm.games import game_named
from gm.mail.message.parse import Incoming
from gm.mail.reply.reader import OriginalMessage
from gm.service.command_registry import member_commands
from gm.service.home import Transaction
from gm.service.inbound.authentication import authenticate
from gm.store.tables import League


def order_test_for(leagues: Sequence[League]) -> Callable[[str], bool]:
    """Make a test of whether a line starts like a command, or an order in one of these leagues."""
    return member_commands().order_test([game_named(league.game).keywords for league in leagues])


def reader_inputs(
    tx: Transaction, mail: Incoming, arrived: datetime
) -> tuple[list[OriginalMessage], Callable[[str], bool]]:
    """The originals and the order test with which the chain reads a stored message.

    This changes nothing. The sender's clubs are those that he manages today.
    """
    auth = authenticate(tx.db, mail, mail.sender or "", sent_before=arrived)
    leagues = [tx.db.get_one(League, manager.league_id) for manager in auth.clubs]
    return auth.originals, order_test_for(leagues)
