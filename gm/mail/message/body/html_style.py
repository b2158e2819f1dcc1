"""Works out from an element's tag and style whether its text is seen, struck out or hidden."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

_STRUCK_OR_HIDDEN = frozenset(("s", "strike", "del", "template"))
_LONGEST_STYLE = 4000
_COMMENT = re.compile(r"/\*[^*]*+\*/|<!--|-->")
_BRACE = re.compile(r"([^{}]*+)([{}]|$)")
_NOTHING = re.compile(r"(?:0+\.?0*|\.0+)[a-z%]*")
_SPECK = re.compile(r"(?:0*1|0*\.\d+)p[xt]")
_FAR_OFF = re.compile(r"-\d{4,}[a-z]*")
_RELATIVE = re.compile(r"[\d.]+(?:em|%)|inherit")
_CLEAR = re.compile(r"transparent|(?:rgb|hsl)a\(.*,0(?:\.0*)?\)|#[0-9a-f]{6}00")
_RGB = re.compile(r"rgb\((\d{1,3}),(\d{1,3}),(\d{1,3})\)")
_WHITE = "#ffffff"
_NAMED = {"white": _WHITE, "black": "#000000"}


class Look(Struct, frozen=True, cache_hash=True):
    """How text is drawn. An inner element can undo anything here except `gone`."""

    gone: bool = False
    invisible: bool = False
    tiny: bool = False
    colour: str = ""
    background: str = _WHITE
    seen: bool = True


class StyleSheet:
    """A page's own rules, as far as they select by one tag, class or id, on every screen."""

    def __init__(self) -> None:
        self._rules: dict[str, str] = {}

    def add(self, source: str) -> None:
        opened: list[str] = []
        for text, brace in _BRACE.findall(_COMMENT.sub("", source)):
            if brace == "{":
                opened.append(text.rpartition(";")[2])
            elif opened:
                selectors = opened.pop()
                if not opened and _look_of(Look(), text[:_LONGEST_STYLE]) != Look():
                    for name in selectors.lower().split(","):
                        self._rules[name.strip()] = text[:_LONGEST_STYLE]

    def look(self, outer: Look, tag: str, attributes: Mapping[str, str]) -> Look:
        """How this element's text is drawn, inside an element that looks like `outer`."""
        if tag in _STRUCK_OR_HIDDEN or "hidden" in attributes:
            return Look(gone=True, seen=False)
        style = attributes.get("style", "")
        if self._rules:
            names = [f".{name}" for name in attributes.get("class", "").lower().split()[:10]]
            selectors = [tag, *names, *(tag + name for name in names)]
            selectors.append(f"#{attributes.get('id', '').lower()}")
            style = ";".join([*(self._rules[x] for x in selectors if x in self._rules), style])
        if "bgcolor" in attributes:
            style = f"background:{attributes['bgcolor']};{style}"
        if "color" in attributes:
            style = f"color:{attributes['color']};{style}"
        return _look_of(outer, style[-_LONGEST_STYLE:]) if style else outer


@lru_cache(maxsize=512)
def _look_of(outer: Look, style: str) -> Look:
    plain = "".join(_COMMENT.sub("", style).lower().split()).replace("!important", "")
    given = dict(declaration.partition(":")[::2] for declaration in plain.split(";"))
    gone = outer.gone or _removes_text(given)
    invisible, tiny = outer.invisible, outer.tiny
    if "visibility" in given:
        invisible = given["visibility"] in ("hidden", "collapse")
    if (size := given.get("font-size")) and _NOTHING.fullmatch(size):
        tiny = True
    elif size and not _RELATIVE.fullmatch(size):
        tiny = _SPECK.fullmatch(size) is not None
    elif "font" in given:
        tiny = given["font"].startswith(("0/", "0px", "0pt"))
    colour = _colour(given.get("color", outer.colour))
    if "caret-color" in given:  # Apple's programs write out the white of a dark screen.
        colour = ""
    background = _colour(given.get("background-color") or given.get("background") or "none")
    if background == "none" or _CLEAR.fullmatch(background):
        background = outer.background
    blends_in = colour == background or _CLEAR.fullmatch(colour) is not None
    seen = not (gone or invisible or tiny or blends_in)
    return Look(gone, invisible, tiny, colour, background, seen)


def _removes_text(given: dict[str, str]) -> bool:
    def any_is(pattern: re.Pattern[str], *names: str) -> bool:
        return any(pattern.fullmatch(given.get(name, "")) for name in names)

    clipped = "hidden" in (given.get("overflow"), given.get("overflow-y"))
    return (
        "line-through" in given.get("text-decoration", "") + given.get("text-decoration-line", "")
        or given.get("display") == "none"
        or given.get("mso-hide") == "all"
        or any_is(_NOTHING, "opacity")
        or any_is(_FAR_OFF, "left", "top", "text-indent", "margin-left")
        or (clipped and any_is(_NOTHING, "height", "max-height", "width", "max-width"))
    )


def _colour(text: str) -> str:
    """One spelling for a colour, so that two can be compared."""
    if rgb := _RGB.fullmatch(text):
        return "#" + "".join(f"{int(part):02x}" for part in rgb.groups())
    if len(text) == 4 and text.startswith("#"):
        return "#" + "".join(digit + digit for digit in text[1:])
    return _NAMED.get(text, text)
