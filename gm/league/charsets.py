"""Text from a message's or a file's bytes, whatever their character set or its label."""

import codecs
import re
from contextlib import suppress

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Names that Python lacks, and names that mail programs use for a larger set.
_CHARSETS = {
    "windows-874": "cp874",
    "iso-8859-8-i": "iso-8859-8",
    "x-gbk": "gb18030",
    "gbk": "gb18030",
    "gb2312": "gb18030",
    "windows-31j": "cp932",
    "shift_jis": "cp932",
    "x-sjis": "cp932",
    "ks_c_5601-1987": "cp949",
    "euc-kr": "cp949",
    "x-mac-roman": "mac-roman",
    "iso-8859-1": "cp1252",
    "latin1": "cp1252",
    "unicode-1-1-utf-7": "utf-7",
}
# Sets in which plain ASCII bytes stand for other characters.
_SEVEN_BIT = ("iso-2022", "utf-7", "hz")
_NO_CHARSETS = ("punycode", "idna", "unicode-escape", "raw-unicode-escape")


def storable(text: str) -> str:
    """Text without the NULs and lone surrogates that databases refuse."""
    return text.replace("\0", "") if text.isascii() else _UNSTORABLE.sub("", text)


def decoded(content: bytes, charset: str | None = None) -> str:
    """Text from bytes, trusting the bytes before the label. No byte is silently dropped."""
    content = content.removeprefix(codecs.BOM_UTF8)
    label = (charset or "").strip().lower()
    label = _CHARSETS.get(label, label)
    guesses = [name for mark, name in _BYTE_ORDER_MARKS.items() if content.startswith(mark)]
    start = content[:400]
    if start.count(0) * 3 > len(start):
        guesses.append("utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be")
    # Text in another set is almost never valid UTF-8 by chance, so UTF-8 outranks a label.
    guesses += [label, "utf-8"] if label.startswith(_SEVEN_BIT) else ["utf-8", label]
    for guess in guesses:
        with suppress(LookupError, ValueError):
            name = codecs.lookup(guess).name
            if name not in _NO_CHARSETS and (guess != label or not name.startswith("utf-16")):
                return storable(content.decode(guess))
    return storable(content.decode(errors="gm.windows"))


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Reads the bytes that are not UTF-8 as Windows-1252, which is what they mostly are."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("gm.windows", _as_windows)
