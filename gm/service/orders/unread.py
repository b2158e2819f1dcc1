"""Telling a manager of orders in plain words that stood in a quote or a signature, unread."""

from collections.abc import Sequence

from gm.league.orders.book import SubmitResult, Suggestion
from gm.league.orders.lines import Line
from gm.mail.reply.collect import Unread
from gm.service.open_week import OpenWeek
from gm.service.orders.read_lines import read_lines
from gm.service.orders.suggestions import number_suggestions

_MOST_WARNINGS = 10
_BY_SIGNATURE = "It stands in or below your signature, so it needs your word."
_APART = 3
"""The lines are numbered this far apart, so that none is taken to carry on another."""


def account_for_unread(
    week: OpenWeek, club: str, unread: Sequence[Unread], result: SubmitResult
) -> None:
    """Warn of each line in which the grammar sees an order, or offer it if by a signature."""
    if not unread:
        return
    by_number = {_APART * place: one for place, one in enumerate(unread, 1)}
    reading = read_lines(week, club, [Line(at, one.text) for at, one in by_number.items()])
    orders = [(line.number, line.text) for line in reading.lines]
    orders += [(line.number, offer.order) for line, offer in reading.offers]
    offers = [
        Suggestion(order, by_number[at].text, _BY_SIGNATURE)
        for at, order in orders
        if by_number[at].rule == "signature-edge"
    ]
    if offers:
        number_suggestions(week, club, [*result.suggestions, *offers], result)
    seen = {*reading.typed, *(line.number for line, _ in reading.offers)}
    # Words added to a quoted line run on from ours, which makes the grammar leave them alone.
    seen.update(line.number for line in reading.left if by_number[line.number].rule != "signature")
    offered = {one.typed for one in result.suggestions}
    warnings = [
        one.warning
        for at, one in by_number.items()
        if (at in seen or one.rule == "signature-edge") and one.text not in offered
    ]
    if (more := len(warnings) - _MOST_WARNINGS) > 1:
        warnings[_MOST_WARNINGS:] = [f"{more} more lines were not read, for the same reasons."]
    result.warnings += warnings
