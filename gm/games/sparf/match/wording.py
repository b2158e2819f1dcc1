"""The small change of football writing: clubs, numbers, times and places."""

from gm.games.sparf.match.record import QUARTERS, Event, period_name

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)


def club(name: str) -> str:
    """A name like Wombats takes an article, and one like Port Albert does not."""
    nickname = name.endswith("s") and not name.casefold().startswith("the ")
    return f"the {name}" if nickname else name


def sentence(text: str) -> str:
    """Only a club's article is raised: a name such as de Groot keeps its own case."""
    return "T" + text[1:] if text.startswith("the ") else text


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, thing: str) -> str:
    return f"{number(count)} {thing}{'' if count == 1 else 's'}"


def ordinal(count: int) -> str:
    if count <= len(_ORDINALS):
        return _ORDINALS[count - 1]
    ending = "th" if count % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(count % 10)
    return f"{count}{ending or 'th'}"


def when(event: Event) -> str:
    if event.period > QUARTERS:
        return "in extra time"
    stage = ("early in", "midway through", "late in")[int(3 * event.through)]
    return f"{stage} {period_name(event.period)}"


def spot(event: Event) -> str:
    """Where a shot was taken from."""
    if event.area in ("LFP", "RFP"):
        return "the left pocket" if event.area == "LFP" else "the right pocket"
    if event.area == "FF" and event.metres < 15:
        return "the top of the goal square"
    if event.area in ("LHF", "RHF"):
        return f"{event.metres} metres on the flank"
    return f"{event.metres} metres"
