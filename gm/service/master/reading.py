"""Telling a game master's commands from his talk, and from his orders as a manager."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from gm.league.orders.lines import Line, plain_text, tidy_order
from gm.service.command_registry import (
    CommandLine,
    CommandSet,
    Sender,
    commands_of,
    member_commands,
)
from gm.service.master.secrecy import paragraphs_of
from gm.service.members import confirmations

_WORDS_WITH_A_FIGURE = 4
_WRAPPED_FROM = 55
"""No mail program breaks a line that is shorter than this."""
_LEAGUE = re.compile(r"([\w-]*)(?![\w@=+-]|\.\w) ?(.*)")
_ADDRESS = re.compile(r"[^\s<>,;:()\[\]\"|]+@[^\s<>,;()\[\]\"|]+")


@cache
def master_commands() -> CommandSet:
    return CommandSet(commands_of(Sender.MASTER))


def split_league(line: CommandLine) -> tuple[str, str]:
    """The word that follows a command's keyword, if it could be a slug, and what follows that."""
    match = _LEAGUE.match(line.rest)
    return (match[1].lower(), match[2]) if match else ("", line.rest)


def addresses_in(text: str) -> list[str]:
    """Each address once, from among any names, commas, quotes and brackets."""
    return list(dict.fromkeys(found.strip(".'") for found in _ADDRESS.findall(text)))


def colon_follows_keyword(line: CommandLine) -> bool:
    return line.line.text[len(line.command.keyword) :].lstrip().startswith(":")


@dataclass
class CommandReader:
    """Reads one message of a game master's."""

    slugs: Sequence[str]
    """Those of his leagues."""
    clubs: Collection[str]
    """What he may call a club that a person manages, in small letters."""
    plays: bool
    """He also manages a club."""
    as_club: bool
    """The message shows his club's secret."""
    answering: bool
    """It answers somebody's words, so that most of it is meant for that person."""
    is_clubs_order: Callable[[str], bool]
    is_his_code: Callable[[str], bool]
    """Whether a code after CONFIRM is his as game master."""

    def sort_lines(self, lines: Sequence[Line]) -> tuple[list[CommandLine], list[Line]]:
        """His commands, each with the later lines that belong to it, and the other lines."""
        commands: list[CommandLine] = []
        others: list[Line] = []
        last: CommandLine | None = None
        previous: Line | None = None
        for line in _whole_lines(lines):
            adjoins = previous is not None and line.number == previous.number + 1
            in_talk = _may_go_on(last, previous)
            found, previous = self._command_in(line, mid_paragraph=adjoins and in_talk), line
            if last and last.command.takes == "orders" and not (found and self._is_plain(found)):
                commands[-1] = last = last._replace(more=(*last.more, line))
            elif found:
                commands.append(last := found)
            elif last and self._goes_on(last, line, adjoins):
                commands[-1] = last = _continued(last, line)
            else:
                others.append(line)
                among_addresses = last and last.command.takes == "addresses" and adjoins
                last = last if among_addresses else None
        return commands, others

    def _goes_on(self, last: CommandLine, line: Line, adjoins: bool) -> bool:
        text = plain_text(line.text)
        if _in_capitals(text) and self.is_clubs_order(text):
            return False
        if last.command.takes == "addresses":
            for_club = self.plays and member_commands().keywords.split(text)
            near = adjoins or not addresses_in(last.rest)
            return near and bool(addresses_in(text)) and not for_club
        return adjoins and _has_text(last)

    def _is_plain(self, found: CommandLine) -> bool:
        """Whether a line among a club's orders can be nothing but a command."""
        keyword = found.command.keyword
        return keyword == "CONFIRM" or (self._names_league(found) and not _is_for_club(found))

    def _names_league(self, found: CommandLine) -> bool:
        return split_league(found)[0] in self.slugs

    def _command_in(self, line: Line, *, mid_paragraph: bool) -> CommandLine | None:
        """Mail programs wrap lines, so in the middle of a paragraph "pause" may be any word."""
        found = next(iter(master_commands().find_commands([line])), None)
        if found is None or not self._is_meant(found):
            return None
        signs = [_in_capitals(found.line.text), self._names_league(found)]
        is_clear = all(signs) if found.command.everyday_word else any(signs)
        return found if is_clear or "=" in found.rest or not mid_paragraph else None

    def _is_meant(self, found: CommandLine) -> bool:
        command, capitals = found.command, _in_capitals(found.line.text)
        if self.answering:
            return capitals and self._names_league(found)
        if command.keyword == "CONFIRM":
            code = confirmations.code_in(found)
            return bool(code) and " " not in code and self.is_his_code(code)
        if self._names_league(found):
            return not (self.plays and _is_for_club(found))
        if command.keyword == "HELP":
            return split_league(found)[0] in ("", "please") and not self.as_club
        if self.plays:
            an_order = command.everyday_word or self.is_clubs_order(tidy_order(found.line.text))
            return capitals and not an_order
        return capitals or self._is_terse(found) or colon_follows_keyword(found)

    def _is_terse(self, found: CommandLine) -> bool:
        """Such as "extend 2 days" or "Resend pat", and not "Fine by me" or "Set to go"."""
        first, words = found.rest.lower().partition(" ")[0].rstrip(":"), found.rest.count(" ") + 1
        if re.search(r"[@=]", found.rest) or first in self.clubs:
            return True
        if re.search(r"\d", found.rest):
            return words <= _WORDS_WITH_A_FIGURE
        if found.command.everyday_word:
            return found.rest.lower() in ("", "now", "cancel")
        return words <= 2


def _may_go_on(last: CommandLine | None, previous: Line | None) -> bool:
    """Whether the next line may be more of a message, of a long reason, or of a sentence."""
    text = plain_text(previous.text) if previous else ""
    if last is None:
        return " " in text and not text.endswith((".", "!", "?", ":", ","))
    is_message = last.command.keyword in ("ANNOUNCE", "TELL")
    return _has_text(last) and (is_message or len(text) >= _WRAPPED_FROM)


def _has_text(found: CommandLine) -> bool:
    return found.command.free_text and ":" in found.line.text


def _is_for_club(found: CommandLine) -> bool:
    """Such as "PRESS: South is ours", or "TELL south: hello" to a club of that name."""
    if found.command.keyword == "TELL":
        return split_league(found)[1].startswith(":")
    return found.command.keyword == "PRESS" and colon_follows_keyword(found)


def _continued(last: CommandLine, line: Line) -> CommandLine:
    more = " ".join(paragraphs_of([line]))
    whole = last.line.saying(f"{last.line.text} {more}")
    return CommandLine(whole, last.command, f"{last.rest} {more}".strip())


def _whole_lines(lines: Sequence[Line]) -> list[Line]:
    """The reader cuts off what may begin "On ... wrote:", such as the date in a DEADLINE."""
    parts = (list(same) for _, same in groupby(lines, lambda line: line.number))
    return [same[0].saying(" ".join(line.text for line in same)) for same in parts]


def _in_capitals(text: str) -> bool:
    return text.partition(" ")[0].isupper()
