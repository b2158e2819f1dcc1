"""What to do with an attachment: read it as text, pass over it, or say why it was not read."""

import re

from gm.mail.message.parts import Part

_LARGEST_LOGO = 50_000
_NOT_WORTH_A_WORD = re.compile(
    r"signature|pgp-keys|vcard|applefile|pgp-encrypted|watch-html|amp-html|email-reaction"
)
_OUR_DATA = re.compile(r"club\W*\d*\W*\.json", re.IGNORECASE)
# Exchange turns the blank text around an attachment into files such as ATT00001.txt.
_NAMED_BY_A_PERSON = re.compile(r"(?!ATT\d).+\.txt", re.IGNORECASE)
_INSTEAD = "Type your orders in the message itself, or attach them as a plain .txt file."
_UNREADABLE = (
    (r"tnef|winmail\.dat", "is Outlook's own Rich Text format (choose HTML or Plain Text)"),
    (r"msword|wordprocessing|opendocument\.text|rtf\b|\.(?:docx?|odt|pages)$", "is a Word file"),
    (r"excel|spreadsheet|\.(?:xlsx?|ods|numbers)$", "is a spreadsheet"),
    (r"pdf\b", "is a PDF"),
    (r"^image/|\.(?:png|jpe?g|gif|heic)$", "is a picture"),
    (r"^message/|\.(?:eml|msg)$", "is another mail"),
    (r"pkcs7-mime|encrypted|\.(?:p7m|gpg|pgp)$", "is encrypted or sealed (send it without)"),
)


def is_our_data(part: Part) -> bool:
    """The club.json of one of our letters, which some mail programs send back."""
    return _OUR_DATA.fullmatch(part.filename) is not None


def is_text_file(part: Part) -> bool:
    name = part.filename.lower()
    if part.content().startswith(b"{\\rtf") or name.endswith((".rtf", ".vcf", ".asc", ".ics")):
        return False
    return (part.is_text and not name.endswith(".json")) or name.endswith((".txt", ".text", ".md"))


def is_decoration(part: Part, *, has_text: bool) -> bool:
    """A signature, a business card, or a small picture set in the text, such as a logo."""
    if _NOT_WORTH_A_WORD.search(part.media_type):
        return True
    embedded = "content-id" in part or not part.is_attached
    small = len(part.content()) <= _LARGEST_LOGO
    return part.media_type.startswith("image/") and embedded and small and has_text


def why_unread(part: Part) -> str:
    label = f"{part.media_type} {part.filename.lower()}"
    what = next((what for sign, what in _UNREADABLE if re.search(sign, label)), "is not plain text")
    name = f'The attachment "{part.filename}"' if part.filename else "An attachment"
    return f"{name} {what}, so it was not read. {_INSTEAD}"


def why_empty(part: Part) -> str | None:
    """What to say of a text file with nothing in it, unless a mail program made it."""
    if _NAMED_BY_A_PERSON.fullmatch(part.filename):
        return f'The attachment "{part.filename}" is empty. {_INSTEAD}'
    return None
