"""Reading a manager's typed lines, before anything is done about them."""

import re
from collections.abc import Sequence

from gm.league.orders.book import Suggestion
from gm.league.orders.lines import Line, tidy_order
from gm.league.phrasing.message import Interpretation, Interpreter
from gm.service.command_registry import FORM_WORDS, member_commands
from gm.service.open_week import OpenWeek
from gm.service.orders.free_text import split_free_text
from gm.service.orders.phrases import phrasebook_of

_IN_SUBJECT = "It was in the subject, where no order is taken."
_ANSWERING = re.compile(r"(?i)(?:re|fwd?|aw|wg|sv|tr|rv) ?:")


def read_lines(
    week: OpenWeek, club: str, lines: Sequence[Line], subject: str = ""
) -> Interpretation:
    """What the lines ask for, in the exact syntax. An order in the `subject` is only offered."""
    grammar = Interpreter(phrasebook_of(week, club))
    free_text, others = split_free_text(lines, grammar, week.competition.clubs)
    reading = grammar.read([line for line in map(_without_form_words, others) if line.text])
    for line, (order, doubt) in free_text:
        if doubt:
            reading.offers.append((line, Suggestion(order, line.text.strip(), doubt)))
        else:
            reading.lines.append(line.saying(order))
    reading.lines.sort(key=lambda line: line.number)
    if is_own_subject(subject) and all(line.number for line in lines):
        heading = Line(0, subject)
        said = read_lines(week, club, [heading])
        orders = [line.text for line in said.lines] + [offer.order for _, offer in said.offers]
        reading.offers += [
            (heading, Suggestion(order, subject, _IN_SUBJECT))
            for order in orders
            if not order.upper().startswith("YES")
        ]
    return reading


def is_own_subject(subject: str) -> bool:
    """Whether the sender wrote it himself, and is not answering or forwarding a mail."""
    return bool(subject) and not _ANSWERING.match(subject)


def lines_to_confirm(week: OpenWeek, club: str, lines: Sequence[Line]) -> list[str]:
    """The typed lines that give or suggest an order which needs the club's secret."""
    reading = read_lines(week, club, lines)
    commands, others = member_commands().sort_lines(reading.lines)
    found = [one.line for one in commands if one.command.needs_secret]
    found += [
        line
        for line in others
        if week.game.keywords.split(line.text) or line.number in reading.typed
    ]
    found += [line for line, _ in (*reading.offers, *reading.refused)]
    typed = {one.number: reading.typed.get(one.number, one.text) for one in found if not one.echo}
    return [text for _, text in sorted(typed.items())]


def _without_form_words(line: Line) -> Line:
    """Nothing of a form's heading or its END, and "FF Bell" of "Orders: FF Bell"."""
    keyword, rest = member_commands().keywords.split(tidy_order(line.text)) or ("", "")
    if keyword in FORM_WORDS and " " not in rest:
        return line.saying("")
    return line.saying(rest) if keyword == "ORDERS" and not rest.startswith("for ") else line
