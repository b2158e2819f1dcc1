"""The lines that run a team: positions, reserves, training groups and the match plan."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from gm.games.sparf.engine.positions import FACES, SPELLINGS
from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.orders.draft_and_build import DRAFT_AND_BUILD, draft_order
from gm.games.sparf.orders.plan import PLAN_KEYWORDS, PlanLine, parse_plan_line
from gm.games.sparf.players.player import SKILLS
from gm.games.sparf.players.training import EFFORTS, MAX_CHANGE
from gm.games.sparf.state import EVEN, Drill, Routine, SparfState
from gm.league import (
    TRADE_KEYWORDS,
    Keywords,
    Order,
    OrderError,
    PlayerIndex,
    list_items,
    listing,
    signed,
    the,
)

TRAINING = ("GROUP", "TRAIN")
DEALS = ("BID", "FARM", "CUT", *TRADE_KEYWORDS)
_PLAIN = (
    *("RESERVES", "GROUP", "TRAIN", "LINEUP", "UNPIN", "REST", "TAG", "PLAN", "CANCEL"),
    *PLAN_KEYWORDS,
    *DRAFT_AND_BUILD,
    *DEALS,
)
KEYWORDS = Keywords(
    {
        **SPELLINGS,
        **{word: word for word in _PLAIN},
        "line up": "LINEUP",
        "reserve": "RESERVES",
        "interchange": "RESERVES",
        "training": "TRAIN",
    }
)
LINEUP_AUTO = Order("LINEUP", "LINEUP AUTO")
TRAIN_AUTO = Order("TRAIN", "TRAIN AUTO")

_EVERYONE_ELSE = ("others", "the others", "all others", "the rest", "rest", "everyone else", "all")
_LONGEST_LIST = 2 * MAX_ROSTER
"""With room for players who have left."""
_NUMBERS = re.compile(r"\d+(?:, \d+)*", re.ASCII)
_WHEN = re.compile(r" (?:at|when|after|in the|during) ", re.IGNORECASE)
_COACH = re.compile(r"(?:group |coach )?#?(\d{1,3})(?: ?[:=,] ?| - | |$|(?=[+-]))", re.I | re.A)
_EFFORT = re.compile(r"(?:effort |at )?([+-]? ?\d{1,3})(?:[ ,:]+|$)", re.I | re.A)
_SPACED_SIGN = re.compile(r"^(\D*\d+) - (?=\d)")
"""In `TRAIN 2 - 4` the dash is the effort's sign."""
_CYCLE = re.compile(r"(?:on a )?cycl(?:e|es|ing)(?:[ ,:]+|$)", re.IGNORECASE)
_WEEKS = re.compile(
    r"(.+?)[ ,:]+(?:for )?(?:(-?\d{1,2})(?: ?(?:weeks?|wks?))?|(\d+) ?weeks?|(?:this|a|one) week)",
    re.IGNORECASE | re.ASCII,
)
LONGEST_REST = 20
_SHARE = re.compile(r"([a-z]+)(?: ?[:=]? ?([+-]? ?\d{1,3}))?(?: and |[ ,&/]+|$)", re.ASCII)
_FIGURE_FIRST = re.compile(r"([+-]?\d{1,3}) ?([a-z]+)", re.ASCII)
_SKILL_NAMES = {
    **{skill: skill for skill in SKILLS},
    **{"defence": "defense", "def": "defense", "scrambling": "scramble"},
    **{"marking": "mark", "marks": "mark", "kicking": "kick", "kicks": "kick"},
}


class Named(NamedTuple):
    """The players of a list."""

    players: tuple[int, ...]
    """Empty in `GROUP 8 others`."""
    gone: tuple[str, ...] = ()
    """Those it also named who have left the club."""


class Rest(NamedTuple):
    player: int
    weeks: int

    def format(self, name: str) -> str:
        return f"REST {name} {self.weeks}" if self.weeks > 1 else f"REST {name}"


def rest_order(rest: Rest) -> Order:
    return Order(f"REST {rest.player}", rest.format(str(rest.player)), rest)


def split_weeks(text: str) -> tuple[str, int]:
    """The players of a REST line, and its weeks. A player's number has three figures or more."""
    match = _WEEKS.fullmatch(text)
    return (match[1], int(match[2] or match[3] or 1)) if match else (text, 1)


def players_listed(text: str) -> list[str]:
    items = text.split(", ") if _NUMBERS.fullmatch(text) else list_items(text)
    if len(items) > _LONGEST_LIST:
        raise OrderError(
            f"that names more players than a roster of {MAX_ROSTER} holds. Name fewer."
        )
    return items


def position_order(position: str, number: int) -> Order:
    return Order(position, f"{position} {number}", number)


def list_order(slot: str, named: Named, claims: tuple[str, ...] = ()) -> Order:
    text = f"{slot} {', '.join(map(str, named.players)) or 'OTHERS'}"
    return Order(slot, text, named, claims=claims)


@lru_cache(maxsize=2048)
def drill_order(coach: int, drill: Drill) -> Order:
    split = [f" {skill.upper()} {n}" for skill, n in zip(SKILLS, drill.split, strict=True) if n]
    effort = "CYCLE" if drill.effort is None else signed(drill.effort)
    return Order(f"TRAIN {coach}", f"TRAIN {coach} {effort}{''.join(split)}", drill)


def plan_order(line: PlanLine) -> Order:
    return Order("PLAN", line.text, line, listed=True)


def routine_orders(routine: Routine) -> list[Order]:
    orders = [position_order(position, number) for position, number in routine.lineup.items()]
    if routine.reserves:
        orders.append(list_order("RESERVES", Named(tuple(routine.reserves))))
    for coach, group in routine.groups.items():
        orders.append(list_order(f"GROUP {coach}", Named(tuple(group))))
    if routine.others:
        orders.append(list_order(f"GROUP {routine.others}", Named(())))
    orders += [drill_order(coach, drill) for coach, drill in routine.drills.items()]
    orders += [rest_order(Rest(*rest)) for rest in routine.rests.items()]
    if routine.draft:
        orders.append(draft_order(routine.draft))
    return orders + [plan_order(line) for line in routine.plan]


class RosterIndex(PlayerIndex):
    """A club's players, with a word on those who are named too early or too late."""

    def __init__(self, state: SparfState, club: str) -> None:
        self.team = state.teams[club]
        names = {player.id: player.name for player in self.team.players}
        super().__init__(names, f"{the(state.name(club))} have no")
        self._numbers = {str(number): number for number in names}

    def is_plain(self, name: str) -> bool:
        misread = KEYWORDS.split(name) or name.lower() in (*_EVERYONE_ELSE, "nothing")
        return super().is_plain(name) and not misread

    def find(self, text: str) -> int:
        if text in self._numbers:
            return self._numbers[text]
        try:
            return super().find(text)
        except OrderError:
            if name := self.departed(text):
                raise OrderError(f"{name} has left the club. Name another player.") from None
            if name := self._among({p.id: p.name for p in self.team.arrivals}, text):
                raise OrderError(
                    f"{name} joins next week. Name him in that week's orders."
                ) from None
            raise

    def departed(self, text: str) -> str | None:
        return self._among(self.team.departed, text)

    def _among(self, names: dict[int, str], text: str) -> str | None:
        """The one of these whom the text means, if it could mean nobody on the roster."""
        try:
            number = PlayerIndex(names | dict(self.names), "").find(text)
        except OrderError:
            return None
        return None if number in self.names else names[number]


class TeamReader:
    """Reads one club's lineup, training and plan lines. It changes nothing."""

    def __init__(self, state: SparfState, club: str) -> None:
        self.state = state
        self.club = club
        self.coaches = state.coaches(club)
        self._parsed: dict[tuple[str, str, bool], Order] = {}
        """A mail's lines are each read three times: to be tried, to be prepared and to be taken."""

    @cached_property
    def own(self) -> RosterIndex:
        return RosterIndex(self.state, self.club)

    def parse(self, keyword: str, rest: str, *, logged: bool) -> Order:
        """Read one line. A `logged` one was good when sent, so anyone unknown has since left."""
        line = (keyword, rest, logged)
        if line not in self._parsed:
            self._parsed[line] = self._parse(keyword, rest, logged)
        return self._parsed[line]

    def _parse(self, keyword: str, rest: str, logged: bool) -> Order:
        if keyword in FACES:
            number = self.own.find(rest)
            claims = (self._claim(number, "place"),)
            return Order(keyword, f"{keyword} {number}", number, claims=claims)
        if keyword == "GROUP":
            return self._group(rest, logged)
        if keyword == "TRAIN":
            return self._drill(rest)
        if keyword == "RESERVES":
            return self._reserves(rest, logged)
        if keyword == "REST":
            return self._rest(rest)
        if keyword == "UNPIN":
            name = self.own.label(self.own.find(rest))
            raise OrderError(
                f"you have not named {name} in a position, so there is no pin to lift."
            )
        if keyword == "LINEUP":
            if rest.lower() != "auto":
                raise OrderError("write LINEUP AUTO, or give each position a line: FF Harding.")
            return LINEUP_AUTO
        return self._plan(keyword, rest)

    def _claim(self, number: int, what: str) -> str:
        return f"the {what} of {self.own.names[number]} ({number})"

    def _rest(self, text: str) -> Order:
        name, weeks = split_weeks(text)
        number = self.own.find(name)
        if not 1 <= weeks <= LONGEST_REST:
            raise OrderError(
                f"a rest lasts from 1 to {LONGEST_REST} weeks. To end one, send "
                f"CANCEL REST {self.own.short(number)}."
            )
        return rest_order(Rest(number, weeks))

    def _plan(self, keyword: str, rest: str) -> Order:
        if not self.state.options.match_plans:
            raise OrderError("this league plays without match plans. Leave the line out.")
        if keyword == "PLAN":
            raise OrderError("each line of a match plan starts with SWAP, SUB or STYLE.")
        if _WHEN.search(rest) and " if " not in f"{rest.lower()} ":
            raise OrderError("say when with IF. After half time is IF quarter>=3.")
        return plan_order(parse_plan_line(keyword, rest, self.own))

    def _named(self, text: str, logged: bool) -> Named:
        players: list[int] = []
        gone = []
        for item in players_listed(text) or [""]:
            try:
                number = self.own.find(item)
            except OrderError:
                name = self.own.departed(item) or (f"Player {item}" if logged else None)
                if name is None:
                    raise
                gone.append(name)
                continue
            if number in players:
                raise OrderError(f"{self.own.label(number)} is named twice. Name him once.")
            players.append(number)
        if not players:
            raise OrderError(f"{listing(gone)} left the club. Name other players.")
        return Named(tuple(players), tuple(gone))

    def _reserves(self, rest: str, logged: bool) -> Order:
        most = self.state.options.reserves
        if not most:
            raise OrderError("this league plays without reserves. Leave the line out.")
        if rest.lower() in ("auto", "none"):
            raise OrderError("to leave the reserves to the assistant, write CANCEL RESERVES.")
        named = self._named(rest, logged)
        if len(named.players) > most:
            raise OrderError(f"that is {len(named.players)} reserves. Name at most {most}.")
        return list_order("RESERVES", named)

    def coach(self, text: str, example: str) -> tuple[int, str]:
        """The coach's number that starts the text, and what follows it."""
        match = _COACH.match(text)
        if not match:
            raise OrderError(
                f"the coach's number comes first, from 1 to {self.coaches}: {example}."
            )
        if not 1 <= int(match[1]) <= self.coaches:
            raise OrderError(f"there is no coach {match[1]}. Use 1 to {self.coaches}: {example}.")
        return int(match[1]), text[match.end() :]

    def _group(self, rest: str, logged: bool) -> Order:
        coach, names = self.coach(rest, "GROUP 1 Cole, Dunn")
        if names.lower() in _EVERYONE_ELSE:
            return list_order(f"GROUP {coach}", Named(()), ("the group of the others",))
        named = self._named(names, logged)
        claims = tuple([self._claim(number, "group") for number in named.players])
        return list_order(f"GROUP {coach}", named, claims)

    def _drill(self, rest: str) -> Order:
        if rest.lower() == "auto":
            return TRAIN_AUTO
        if rest.lower().startswith(("all", "every")):
            raise OrderError(
                "each coach takes his own line, as in TRAIN 1 +2. One coach can take everyone, "
                "with GROUP 1 others, but small groups gain far more."
            )
        rest = _SPACED_SIGN.sub(r"\1 -", rest)
        coach, text = self.coach(rest, "TRAIN 1 +4 MARK 3 KICK 4")
        return drill_order(coach, parse_drill(text))

    def format_order(self, order: Order) -> str:
        value = order.value
        if isinstance(value, int):
            return f"{order.slot} {self.own.short(value)}"
        if isinstance(value, Rest):
            return value.format(self.own.short(value.player))
        if isinstance(value, Named):
            return f"{order.slot} {', '.join(map(self.own.short, value.players)) or 'others'}"
        if isinstance(value, Drill) and max(value.split) == 1:
            return re.sub(r"(?<=[KE]) 1\b", "", order.text)
        return value.form(self.own) if isinstance(value, PlanLine) else order.text


@lru_cache(maxsize=1024)
def parse_drill(text: str) -> Drill:
    """An effort and a split: `+4 MARK 3 KICK 4`, `-2`, `+3 kick`, `CYCLE 3 mark, 4 kick`."""
    effort, text = _effort(text)
    shares = _shares(text.lower())
    if not shares:
        return Drill(effort, EVEN)
    figures = _figures(list(shares.values()))
    split = dict(zip(shares, figures, strict=True))
    mark, scramble, defense, kick = (split.get(skill, 0) for skill in SKILLS)
    return Drill(effort, (mark, scramble, defense, kick))


def _effort(text: str) -> tuple[int | None, str]:
    if match := _CYCLE.match(text):
        return None, text[match.end() :]
    match = _EFFORT.match(text)
    effort = int(match[1].replace(" ", "")) if match else None
    if match is None or effort not in EFFORTS:
        efforts = listing([signed(effort) for effort in EFFORTS], "or")
        raise OrderError(
            f"after the coach's number comes the effort, which is {efforts}. A full rest is -4. "
            "CYCLE works hard only while the group is fresh."
        )
    return effort, text[match.end() :]


def _shares(text: str) -> dict[str, str | None]:
    if _FIGURE_FIRST.match(text):
        text = _FIGURE_FIRST.sub(r"\2 \1", text)
    shares: dict[str, str | None] = {}
    while text:
        match = _SHARE.match(text)
        if not match or match[1] not in _SKILL_NAMES:
            raise OrderError(
                f'cannot read "{text[:30]}". The skills are {listing(SKILLS)}, each with a whole '
                "number: MARK 3 KICK 4."
            )
        skill = _SKILL_NAMES[match[1]]
        if skill in shares:
            raise OrderError(f"{skill} is named twice. Give each skill one figure.")
        shares[skill] = match[2]
        text = text[match.end() :]
    return shares


def _figures(typed: Sequence[str | None]) -> list[int]:
    """The figure for each skill named. With none typed, they share the points evenly."""
    figures = [int(figure.replace(" ", "")) for figure in typed if figure]
    if not figures:
        return [1] * len(typed)
    if len(figures) < len(typed):
        raise OrderError("some skills have a figure and some do not. Give one to each.")
    if min(figures) < 0 < max(figures):
        raise OrderError("training cannot raise one skill and lower another. Use one sign.")
    if max(map(abs, figures)) > MAX_CHANGE:
        raise OrderError(f"a skill moves at most {MAX_CHANGE} in a week. Use smaller figures.")
    return [abs(figure) for figure in figures]
