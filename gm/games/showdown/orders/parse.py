"""Showdown's order lines: reading one, and checking it against the club and the league's rules."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from gm.games._basketball.fives import SPELLINGS, parse_five
from gm.games.showdown.orders.plan import (
    FACTS,
    PERIODS,
    SIXTH,
    Auto,
    Bench,
    Buzzer,
    Double,
    Five,
    Guard,
    Instruction,
    Players,
    Sign,
    Target,
)
from gm.games.showdown.state import ShowdownState
from gm.league import (
    TRADE_KEYWORDS,
    Keywords,
    Order,
    OrderError,
    PlayerIndex,
    Usage,
    listing,
    name_key,
    split_condition,
    the,
    trade_usage,
)

SEQUENCE = (
    *PERIODS,
    "ORDER",
    "GUARD",
    "DOUBLE",
    "BENCH",
    "BUZZER",
    "PROTECT",
    "DRAFT",
    "CUT",
    "SIGN",
)
"""The keywords, in the order that a form lists them."""
LISTS = ("GUARD", "DOUBLE", "BENCH", "DRAFT")
KEYWORDS = Keywords(
    {word: word for word in (*SEQUENCE, "LINEUP", *TRADE_KEYWORDS, "CANCEL")}
    | {f"{word} {n}": f"Q{n}" for word in ("Q", "QUARTER") for n in range(1, 5)}
    | {"OVERTIME": "OT", "STARTERS": "Q1", "LINE UP": "LINEUP", "DOUBLE TEAM": "DOUBLE"}
    | {"BUZZER BEATER": "BUZZER", "KEEPERS": "PROTECT", "RELEASE": "CUT", "WAIVE": "CUT"}
)
SIXTH_SPELLINGS = dict.fromkeys(("SIXTH", "SIXTH MAN", "6TH", "6TH MAN"), SIXTH)
_STANDS = "until changed"
USAGE = (
    Usage(
        "Q1 PG Ames, SG Bell, C Eze, SIXTH Fox",
        "That quarter's five and sixth man; also Q2, Q3, Q4. The computer fills gaps",
        _STANDS,
    ),
    Usage(
        "OT best", "The five for overtime. In any quarter, best leaves it to the computer", _STANDS
    ),
    Usage("LINEUP AUTO", "Hand every five back to the computer", _STANDS),
    Usage("ORDER Ames, Cole, Bell", "Who takes his turn first, to steer assist bonuses", _STANDS),
    Usage("GUARD Cole ON best", "Choose a defender for a name, a position, best or hot", _STANDS),
    Usage(
        "DOUBLE hot WITH Dunn IF quarter>=3",
        "Double-team; the first line that fits counts",
        _STANDS,
    ),
    Usage("BENCH Bell IF cold>=1", "Sit him for any quarter that starts so", _STANDS),
    Usage("BUZZER SHOOT Ames DEFEND Cole", "Who takes, and who defends, a buzzer beater", _STANDS),
    Usage("PROTECT Ames, Bell, Cole", "Whom you keep out of the draft", "the draft week"),
    Usage("DRAFT 212, 147, Ortiz", "Your wish list, most wanted first", "the draft week"),
    Usage("SIGN 212 CUT Hale", "Claim a free agent; Hale goes only if you get him", "this week"),
    Usage("CUT Hale", "Release a player", "this week"),
    *trade_usage(),
    Usage(
        "CANCEL SIGN 212", "Withdraw any order; CANCEL ALL returns to the week's start", "at once"
    ),
)

_COMPUTER = ("BEST", "AUTO")
_LONGEST_WISH_LINE = 100
_RESERVED = frozenset(("on", "with", "shoot", "defend", "sixth", "keep", "point", "small", "power"))
_ON = re.compile(r"(?:^|,? )(?:on|vs?\.?|against)(?: |$)", re.IGNORECASE)
_WITH = re.compile(r"(?:^|,? )with(?: |$)", re.IGNORECASE)
_CUT = re.compile(r",? (?:and )?(?:cut|for|release|waive|drop):?(?: |$)", re.IGNORECASE)
_JOB = re.compile(r"(?:^|(?<=[ ,]))(shoot|defend)(?:er)?(?: ?[:=] ?| |$)", re.IGNORECASE)


def order_of(instruction: Instruction) -> Order:
    text = instruction.words(str)
    keyword, subject = text.split()[:2]
    slot = f"{keyword} {subject}" if keyword in ("SIGN", "CUT") else keyword
    return Order(slot, text, instruction, listed=keyword in LISTS)


class OrderReader:
    """Reads one club's lines. The order book checks that the roster stays legal."""

    def __init__(self, state: ShowdownState, club: str) -> None:
        self.state = state
        self.options = state.options
        self.club = club
        lacks = f"{the(state.name(club))} have no"
        self.own = PlayerIndex({card.id: card.name for card in state.roster(club)}, lacks)

    @cached_property
    def everyone(self) -> PlayerIndex:
        return PlayerIndex(
            {n: card.name for n, card in self.state.cards.items()}, "the league has no"
        )

    @cached_property
    def others(self) -> PlayerIndex:
        names = {n: name for n, name in self.everyone.names.items() if n not in self.own.names}
        return PlayerIndex(names, "outside your own club, the league has no")

    def name(self, number: int, *, leaguewide: bool = False) -> str:
        """What a form calls him: his surname, unless it could be misread."""
        own = number in self.own.names and not leaguewide
        name = (self.own if own else self.everyone).short(number)
        misread = KEYWORDS.split(name) or name_key(name) in _RESERVED
        return str(number) if misread else name

    def read(self, keyword: str, rest: str) -> Instruction:
        if keyword in PERIODS:
            return self._five(keyword, rest)
        readers: Mapping[str, Callable[[str], Instruction]] = {
            "LINEUP": self._lineup,
            "ORDER": lambda text: Players("ORDER", tuple(self.own.find_all(text))),
            "GUARD": self._guard,
            "DOUBLE": self._double,
            "BENCH": self._bench,
            "BUZZER": self._buzzer,
            "PROTECT": self._protect,
            "DRAFT": self._draft,
            "SIGN": self._sign,
            "CUT": self._cut,
        }
        return readers[keyword](rest)

    def _need_advanced(self, what: str) -> None:
        if not self.options.advanced:
            raise OrderError(
                f"this league plays the basic game, which has no {what}. "
                "Name your one five with Q1, and use ORDER and BUZZER."
            )

    def _lineup(self, rest: str) -> Instruction:
        return Auto() if rest.upper() in _COMPUTER else self._five("Q1", rest)

    def _five(self, period: str, rest: str) -> Five:
        if period != "Q1":
            self._need_advanced("changes of five")
        if rest.upper() in _COMPUTER:
            return Five(period, {})
        if re.search(r" if\b", rest, re.IGNORECASE):
            raise OrderError(
                "a five takes no IF. To change it in a game, use BENCH Bell IF cold>=1."
            )
        places = parse_five(rest, self.own, SIXTH_SPELLINGS)
        if SIXTH in places and (period == "OT" or not self.options.has_sixth_man):
            where = "overtime" if self.options.has_sixth_man else "this league"
            raise OrderError(f"{where} has no sixth man. Name five players.")
        for place, number in places.items():
            card = self.state.cards[number]
            if place not in (SIXTH, *card.positions) and not self.options.positionless:
                able = [
                    self.own.label(other.id)
                    for other in self.state.roster(self.club)
                    if place in other.positions
                ]
                raise OrderError(
                    f"{self.own.label(number)} plays {card.position_text}, not {place}. "
                    f"For {place} you have {listing(able)}."
                )
        return Five(period, places)

    def _target(self, text: str) -> Target:
        word = text.strip(" ,").upper().removeprefix("THE ").removeprefix("THEIR ")
        if not word:
            raise OrderError("name the opponent: a player, a position, best or hot.")
        if word == "HOT" and not self.options.markers:
            raise OrderError("this league has no hot markers. Name a player, a position or best.")
        if word in ("BEST", "HOT"):
            return word
        return SPELLINGS.get(word) or self.others.find(text)

    def _guard(self, rest: str) -> Guard:
        self._need_advanced("chosen defenders")
        text, when = split_condition(rest, FACTS)
        parts = _ON.split(text, maxsplit=1)
        if len(parts) < 2:
            raise OrderError("name your defender and his man, as in GUARD Cole ON best.")
        return Guard(self.own.find(parts[0]), self._target(parts[1]), when)

    def _double(self, rest: str) -> Double:
        self._need_advanced("double teams")
        if not self.options.double_teams:
            raise OrderError("this league has no double teams. Choose defenders with GUARD.")
        text, when = split_condition(rest, FACTS)
        target, *helper = _WITH.split(text, maxsplit=1)
        return Double(self._target(target), self.own.find(helper[0]) if helper else None, when)

    def _bench(self, rest: str) -> Bench:
        self._need_advanced("bench")
        text, when = split_condition(rest, FACTS)
        player, *more = self.own.find_all(text)
        if more:
            raise OrderError(
                "this sits one player down, so give a line to each. Whoever is not in a five "
                "is on the bench already."
            )
        return Bench(player, when)

    def _buzzer(self, rest: str) -> Buzzer:
        first, *parts = _JOB.split(rest)
        named = [("shoot", first)] if first.strip() or not parts else []
        named += [(job.lower(), name) for job, name in zip(parts[::2], parts[1::2], strict=True)]
        jobs = {job: self.own.find(name) for job, name in named}
        if len(jobs) < len(named):
            raise OrderError("name one shooter and one defender: BUZZER SHOOT Ames DEFEND Cole.")
        return Buzzer(jobs.get("shoot"), jobs.get("defend"))

    def _need_draft(self) -> None:
        if not self.state.has_draft:
            raise OrderError("this league has no draft. Claim free agents with SIGN.")
        if not self.state.draft_week:
            raise OrderError("this season's draft is over. Claim free agents with SIGN.")

    def _protect(self, rest: str) -> Players:
        self._need_draft()
        players = self.own.find_all(rest)
        if not self.options.keepers:
            raise OrderError("this league drafts every player afresh. List him under DRAFT.")
        if len(players) > self.options.keepers:
            raise OrderError(
                f"a club protects at most {self.options.keepers}. List the others under DRAFT."
            )
        return Players("PROTECT", tuple(players))

    def _draft(self, rest: str) -> Players:
        self._need_draft()
        players = self.everyone.find_all(rest)
        if len(players) > _LONGEST_WISH_LINE:
            raise OrderError(f"a line lists at most {_LONGEST_WISH_LINE} wishes. Drop some.")
        return Players("DRAFT", tuple(players))

    def _need_market(self) -> None:
        if closed := self.state.market_closed:
            raise OrderError(closed)

    def _sign(self, rest: str) -> Sign:
        self._need_market()
        wanted, *cuts = _CUT.split(rest, maxsplit=1)
        player, *more = self.everyone.find_all(wanted)
        if more:
            raise OrderError("give a line to each free agent, the most wanted first.")
        if owner := self.state.owners().get(player):
            whose = "you" if owner == self.club else the(self.state.club_names()[owner])
            raise OrderError(
                f"{self.everyone.label(player)} plays for {whose}. Choose a free agent."
            )
        going: Sequence[int] = self.own.find_all(cuts[0]) if cuts else ()
        return Sign(player, tuple(going))

    def _cut(self, rest: str) -> Players:
        self._need_market()
        return Players("CUT", (self.own.find(rest),))
