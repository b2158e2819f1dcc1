"""Numbers, names and sentences, as stories and reports write them."""

from collections.abc import Sequence

ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def the(club: str) -> str:
    """A club in a sentence. A name like Wombats takes an article, and Port Albert does not."""
    if club.casefold().startswith("the "):
        return f"the {club[4:]}"
    return f"the {club}" if club.endswith(("s", "Sox")) else club


def The(club: str) -> str:
    """The same at the start of a sentence."""
    return opening(the(club))


def opening(text: str) -> str:
    """Text to start a sentence. A club's article gets a capital; a name like de Groot does not."""
    return "T" + text[1:] if text.startswith("the ") else text


def ordinal(number: int) -> str:
    """1st, 12th, 23rd."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else ending}"


def signed(figure: int) -> str:
    """+2, 0, -4."""
    return f"{figure:+}" if figure else "0"


def plural(count: int, one: str, many: str = "") -> str:
    """1 win, 2 wins."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def spell_number(count: int) -> str:
    """In words up to nine, and then in figures."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def count_of(count: int, thing: str) -> str:
    """As a story has it: no runs, one run, 12 runs."""
    return f"one {thing}" if count == 1 else f"{spell_number(count)} {thing}s"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def on_the_clock(seconds: int) -> str:
    """3:05."""
    return f"{seconds // 60}:{seconds % 60:02}"


def sentence(text: str) -> str:
    """With a capital and a full stop."""
    return f"{text[0].upper()}{text[1:]}."


def surname(name: str) -> str:
    """All but the first word: "van Dyke" of "Ian van Dyke"."""
    return name.partition(" ")[2] or name


def listing(items: Sequence[str], joint: str = "and") -> str:
    """`A, B and C`."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joint} {items[-1]}"


def money(amount: int) -> str:
    """A sum as reports show it: $55k when round, else $55,250."""
    sign = "-" if amount < 0 else ""
    size = abs(amount)
    return f"{sign}${size // 1000:,}k" if size and not size % 1000 else f"{sign}${size:,}"
