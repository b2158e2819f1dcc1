"""What a receipt said was wrong, kept with the message for `gm mail log --explain`."""

from gm.league.orders.book import SubmitResult
from gm.mail.message.parse import tokens_in

_MOST = 20
_LATE = "It answered a letter of a week that had been played, so it counted for the next."


def remarks_on(result: SubmitResult, *, late: bool = False) -> list[str]:
    """The refused lines and the warnings, with any form's token left out."""
    remarks = [_LATE] if late else []
    remarks += [f"Refused {problem}" for problem in result.problems]
    remarks += [f"The sender was warned: {warning}" for warning in result.warnings]
    return [
        "One line, which holds a secret, was not taken." if tokens_in(remark) else remark
        for remark in remarks[:_MOST]
    ]
