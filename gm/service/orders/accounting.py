"""Accounting for every line of a message that was not simply taken."""

from typing import Any
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from gm.league.orders.arguments import name_key
from gm.league.orders.book import SHOWN_LENGTH, OrderBook, SubmitResult
from gm.league.phrasing.message import MOST_WORDS, Interpretation
from gm.league.text import surname
from gm.service.open_week import OpenWeek
from gm.service.orders.suggestions import number_suggestions
from gm.service.orders.typos import explain_typo, quoted, report_passed_over

_LEAGUE_WORDS: WeakKeyDictionary[OrderBook[Any], set[str]] = WeakKeyDictionary()
"""The words for the players whom any club may name, for as long as a week's book is kept."""


def account_for_lines(
    week: OpenWeek, club: str, reading: Interpretation, result: SubmitResult
) -> None:
    """Add to the result what was offered, refused or left alone, each in the manager's words."""
    for line, complaint in reading.refused:
        result.reject(line, complaint)
    result.warnings += [
        f"{quoted(order.text)} was not taken, because you went on to write {quoted(later.text)}."
        for order, later in reading.taken_back
    ]
    for line in dict.fromkeys(line for line, _ in reading.offers if line.number):
        if not week.game.keywords.split(line.text) and (
            typo := explain_typo(line.text, week.game.keywords)
        ):
            result.reject(line, typo)
    for place, problem in enumerate(result.problems):
        if typed := reading.typed.get(problem.line):
            result.problems[place] = replace(problem, text=typed[:SHOWN_LENGTH])
    reworded = {line.text: reading.typed.get(line.number, line.text) for line in reading.lines}
    offers = [replace(one, typed=reworded.get(one.typed, one.typed)) for one in result.suggestions]
    for _, offer in reading.offers:
        if offer.order.upper().split()[0] == "YES":  # A YES to that offer would take nothing.
            result.warnings.append(
                f"{quoted(offer.typed)} was not a plain yes, so it took nothing. To take a "
                "receipt's suggestions, reply to that receipt with YES alone."
            )
        else:
            offers.append(offer)
    told = {problem.text for problem in result.problems}
    for offer, complaint in number_suggestions(week, club, offers, result):
        if offer.typed and offer.typed[:SHOWN_LENGTH] not in told:
            result.warnings.append(f"{quoted(offer.typed)} was not taken. As an order: {complaint}")
    result.read |= {line.number for line, _ in reading.offers} | reading.typed.keys()
    report_passed_over(
        sorted([*reading.lines, *reading.talk], key=lambda line: line.number),
        week.game.keywords,
        result,
        lambda: _player_words(week, club),
        reading.left,
    )
    if reading.unread:
        result.warnings.append(
            f"Only the first {MOST_WORDS} words of a mail are read as sentences. After them, only "
            "exact order lines were taken."
        )


def _player_words(week: OpenWeek, club: str) -> set[str]:
    """The surnames and numbers of those whom this manager's orders are likely to name."""
    book = week.book
    if book not in _LEAGUE_WORDS:
        _LEAGUE_WORDS[book] = _words_in(week.game.to_json(book.state))
    return _LEAGUE_WORDS[book] | _words_in(book.to_json(club))


def _words_in(shown: dict[str, Any]) -> set[str]:
    rows = [row for rows in shown.values() if isinstance(rows, list) for row in rows]
    named = [row for row in rows if isinstance(row, dict) and "name" in row]
    return {
        word for row in named for word in (name_key(surname(row["name"])), str(row.get("id", "")))
    }
