"""CSV files as spreadsheets really save them. Anything ambiguous is refused with its row."""

import csv
import io
import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import lxml.html
from msgspec import Struct

from gm.errors import Refusal
from gm.league.orders.lines import plain_text
from gm.text_files import USUAL_ENCODING, FileText, decode_file

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30
_NAMES_SHOWN = 12
_NOTHING_IMPORTED = " Nothing was imported."
_WEB_PAGE = re.compile(r"\s*(?:<!doctype html[^>]*>\s*)?<(?:html|table)\b[^>]*>", re.IGNORECASE)
_DECIMAL = re.compile(r"[-+]?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, '.])\d{3}", re.ASCII)


class Upload(Struct, frozen=True, dict=True):
    """A CSV file that a game master gave. `encoding` counts only if the file is not Unicode."""

    name: str
    content: bytes
    encoding: str | None = None

    @cached_property
    def _decoded(self) -> FileText:
        if self.content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise Refusal(f"{self.name} is a workbook. Save the sheet as CSV and name that file.")
        decoded = decode_file(self.content, self.encoding)
        if decoded is None:
            raise Refusal(
                f"{self.name} is neither Unicode nor {self.encoding or USUAL_ENCODING}. Save it as "
                "CSV UTF-8, or set encoding in the league file to the one that it was saved in, "
                'such as encoding = "windows-1250". Nothing was imported.'
            )
        return decoded

    @property
    def text(self) -> str:
        return self._decoded.text

    def accented_names(self) -> str | None:
        """A sentence that shows how the accents were read, if the file was not Unicode."""
        if self._decoded.is_unicode:
            return None
        cells = re.split(rf'[{_DELIMITERS}"<>\r\n]', self.text)
        names = list(dict.fromkeys(cell.strip()[:40] for cell in cells if not cell.isascii()))
        shown = ", ".join(filter(None, names[:_NAMES_SHOWN]))
        if len(names) > _NAMES_SHOWN:
            shown += f" and {len(names) - _NAMES_SHOWN} more"
        return (
            f"{self.name} is not Unicode, so it was read as {self.encoding or USUAL_ENCODING}, "
            f"which gives: {shown}."
        )


class CsvRow(Struct):
    """One row's cells by column, with readers that refuse a bad cell by its row and column."""

    file: str
    number: int
    """As the spreadsheet numbers it."""
    cells: dict[str, str]
    fault: str = ""
    """Why its cells cannot be trusted. Only a `lenient` reading returns such a row."""

    def refusal(self, cause: str) -> Refusal:
        return Refusal(f"{self.file}, row {self.number}: {cause}{_NOTHING_IMPORTED}")

    def text(self, column: str, default: str | None = None) -> str:
        value = self.cells.get(column) or default
        if value is None:
            raise self.refusal(f"{column} is empty. Fill it in.")
        return value

    def decimal(self, column: str, default: float | None = None) -> float:
        """A number with a point or a decimal comma. 1,234 could be either, and is refused."""
        if default is not None and not self.cells.get(column):
            return default
        text = self.text(column)
        if not _DECIMAL.fullmatch(text):
            raise self.refusal(f'{column} is "{text}", which is not a number. Write digits only.')
        if "," in text and _GROUPED.fullmatch(text):
            raise self.refusal(f'{column} is "{text}", which is ambiguous. Leave out the comma.')
        return float(text.replace(",", "."))

    def whole(self, column: str, low: int, high: int, default: int | None = None) -> int:
        """A count, in which 1,234 can only be a thousand and more."""
        text = self.cells.get(column, "")
        grouped = _GROUPED.fullmatch(text) if high >= 1000 else None
        value = float(text.replace(grouped[1], "")) if grouped else self.decimal(column, default)
        if value % 1 or not low <= value <= high:
            raise self.refusal(f'{column} is "{text}". Give a whole number from {low} to {high}.')
        return int(value)


def cause_of(refusal: Refusal) -> str:
    """A row's refusal as a warning, where the rest of its file is imported after all."""
    return str(refusal).removesuffix(_NOTHING_IMPORTED)


def _heading(cell: str) -> str:
    return re.sub(r"[\s_.-]", "", cell).casefold()


def _web_records(text: str) -> list[list[str]]:
    """The rows of a web page's table, which is what a statistics site's "Excel" download is."""
    page = lxml.html.fromstring(text.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    return [
        [plain_text("".join(map(str, cell.itertext()))) for cell in row.iterchildren("th", "td")]
        for row in page.iter("tr")
    ]


def _records(upload: Upload, delimiter: str) -> list[list[str]]:
    if _WEB_PAGE.match(upload.text):
        return _web_records(upload.text)
    try:
        rows = csv.reader(
            io.StringIO(upload.text, newline=None), delimiter=delimiter, skipinitialspace=True
        )
        return [[plain_text(cell) for cell in row] for row in rows]
    except csv.Error as error:
        raise Refusal(f"{upload.name} is not readable as CSV ({error}). Save it again.") from None


def read_csv(
    upload: Upload,
    columns: Mapping[str, Sequence[str]],
    optional: Collection[str] = (),
    *,
    repeated: Collection[str] = (),
    lenient: bool = False,
) -> list[CsvRow]:
    """The rows under the header, without blank rows or repeats of the header.

    `columns` maps each wanted column to its other spellings. Columns not asked for are ignored.
    A `repeated` column may come twice, and the last counts. A row with too many cells refuses
    the file, unless the reading is `lenient`.
    """
    names = {_heading(name): column for column, also in columns.items() for name in (column, *also)}
    needed = [column for column in columns if column not in optional]
    best: list[str] = needed
    for delimiter in _DELIMITERS:
        records = _records(upload, delimiter)
        for place, record in enumerate(records[:_HEADER_WITHIN]):
            header = [names.get(_heading(cell)) for cell in record]
            missing = [column for column in needed if column not in header]
            if not missing:
                return _rows(upload, records, place, header, repeated, lenient)
            best = min(best, missing, key=len)
    raise Refusal(
        f"{upload.name} has no column for {', '.join(best)}. "
        f"Its header row must name {', '.join(needed)}. Nothing was imported."
    )


def _rows(
    upload: Upload,
    records: list[list[str]],
    top: int,
    header: list[str | None],
    repeated: Collection[str],
    lenient: bool,
) -> list[CsvRow]:
    for column in header:
        if column and header.count(column) > 1 and column not in repeated:
            raise CsvRow(upload.name, top + 1, {}).refusal(
                f"two columns mean {column}. Remove one."
            )
    rows = []
    for number, record in enumerate(records[top + 1 :], top + 2):
        if not any(record) or record == records[top]:
            continue
        cells = {column: cell for column, cell in zip(header, record, strict=False) if column}
        row = CsvRow(upload.name, number, cells)
        if any(record[len(header) :]):
            row.fault = "it has more cells than the header. Quote any cell with a comma."
            if not lenient:
                raise row.refusal(row.fault)
        if any("\ufffd" in cell for cell in cells.values()):
            raise row.refusal("its letters are in an unknown encoding. Save it as CSV UTF-8.")
        rows.append(row)
    if not rows:
        raise Refusal(f"{upload.name} has a header but no rows. Add a row for each player.")
    return rows
