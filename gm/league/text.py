"""Numbers and sentences, as stories and reports write them."""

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
    """Only a club's article is raised: a name such as de Groot keeps its own case."""
    return "T" + text[1:] if text.startswith("the ") else text


def ordinal(number: int) -> str:
    """1st, 12th, 23rd."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else ending}"


def plural(count: int, one: str, many: str = "") -> str:
    """1 win, 2 wins."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def spell_number(count: int) -> str:
    """In words up to nine, and then in figures."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def count_of(count: int, thing: str) -> str:
    """As a story has it: no runs, one run, 12 runs."""
    return f"{spell_number(count)} {thing}{'s' * (count != 1)}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def on_the_clock(seconds: int) -> str:
    """3:05."""
    return f"{seconds // 60}:{seconds % 60:02}"


def sentence(text: str) -> str:
    """With a capital and a full stop."""
    return f"{text[0].upper()}{text[1:]}."
