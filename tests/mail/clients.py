"""Replies to any real message, in the shapes that common mail programs give them.

reply(raw, "outlook-web", "above", ["FF Bell"])                      # typed: see TYPING
reply(raw, "gmail", "edited", edits={"FF Harding": "FF Bell"})       # or "copied"
reply(raw, "mutt", "thanks", language="de")

An edit names a line of the form. Its new text may be several lines, or none.
"""

import email
import email.policy
import html
import re
import secrets
from dataclasses import dataclass, field
from email.charset import QP, Charset
from email.mime.application import MIMEApplication
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from functools import lru_cache

from tests.mail import markup
from tests.mail.markup import as_html, wrapped

TYPING = ("above", "below", "between", "attached")
EDITING = ("edited", "copied")
WAYS = (*TYPING, *EDITING, "thanks")

# An attribution; the labels of a header block; and the date in that block.
LANGUAGES = {
    "en": (
        "On Fri, Mar 7, 2031 at 6:05\u202fPM {} wrote:",
        "From: Sent: To: Subject:",
        "Friday, 7 March 2031 6:05 PM",
    ),
    "de": (
        "Am Fr., 7. März 2031 um 18:05 Uhr schrieb {}:",
        "Von: Gesendet: An: Betreff:",
        "Freitag, 7. März 2031 18:05",
    ),
    "fr": (
        "Le ven. 7 mars 2031 à 18:05, {} a écrit\xa0:",
        "De\xa0: Envoyé\xa0: À\xa0: Objet\xa0:",
        "vendredi 7 mars 2031 18:05",
    ),
    "es": (
        "El vie, 7 mar 2031 a las 18:05, {} escribió:",
        "De: Enviado: Para: Asunto:",
        "viernes, 7 de marzo de 2031 18:05",
    ),
    "ru": (
        "пт, 7 мар. 2031 г. в 18:05, {}:",
        "От: Отправлено: Кому: Тема:",
        "7 марта 2031 г. 18:05",
    ),
    "ja": ("2031年3月7日(金) 18:05 {}:", "差出人: 送信日時: 宛先: 件名:", "2031年3月7日 18:05"),
}
_HEADERS = ("From", "To", "Subject", "Message-ID", "References")
_LEGACY_CHARSETS = {"ru": "koi8-r", "ja": "iso-2022-jp"}


@lru_cache(maxsize=16)
def _parsed(raw):
    """A message's headers, its text and its HTML."""
    message = email.message_from_bytes(raw, policy=email.policy.default)
    parts = (message.get_body((subtype,)) for subtype in ("plain", "html"))
    text, page = (part.get_content().replace("\r\n", "\n") if part else "" for part in parts)
    return {name: message[name] for name in _HEADERS}, text, page


def form_of(raw):
    """The lines of a message's form, from ORDERS to END. Empty if it has none."""
    found = re.search(r"(?ms)^ORDERS \w{13,}$.*?^END$", _parsed(raw)[1])
    return found[0].split("\n") if found else []


@dataclass
class Draft:
    """A reply being written: typed lines around the two halves of a quote."""

    original: dict
    language: str
    text: str
    page: str
    top: list = field(default_factory=list)
    middle: list = field(default_factory=list)
    bottom: list = field(default_factory=list)

    @property
    def attribution(self):
        return LANGUAGES[self.language][0].format(self.original["From"])

    @property
    def header_block(self):
        _, labels, date = LANGUAGES[self.language]
        values = (self.original["From"], date, self.original["To"], self.original["Subject"])
        return [f"{label} {value}" for label, value in zip(labels.split(" "), values, strict=True)]

    def edit(self, heading, old, new):
        def changed(source, lines):
            start = re.search(markup.pattern_for(heading), source).end()
            line = re.compile(rf"(?<=[>\n]){markup.pattern_for(old)}(?=[<\n])").search(
                source, start
            )
            return source[: line.start()] + lines + source[line.end() :]

        self.text = changed(self.text, new)
        self.page = changed(self.page, html.escape(new).replace("\n", "<br>"))

    def quoted_text(self, dress, typed=list, from_html=False):
        """`dress` quotes lines. Typing between goes above the form, or else half way down."""
        lines = markup.as_text(self.page) if from_html else self.text.split("\n")
        if not self.middle:
            return dress(lines)
        at = next(
            (i for i, line in enumerate(lines) if line.startswith("ORDERS ")), len(lines) // 2
        )
        return [*dress(lines[:at]), "", *typed(self.middle), "", *dress(lines[at:])]

    def quoted_page(self, frame, typed=as_html):
        if not self.middle:
            return frame.format(self.page)
        form = re.search(r"ORDERS[ \xa0]\w{13}", self.page)
        middle = re.compile(r"<(?:div|p|tr|h\d)\b|$").search(self.page, len(self.page) // 2)
        first, second = markup.cut_at(self.page, (form or middle).start())
        return frame.format(first) + typed(self.middle) + frame.format(second)

    def plain(self, lead_in, dress, typed=list, from_html=False):
        quote = self.quoted_text(dress, typed, from_html)
        return "\n".join([*typed(self.top), "", *lead_in, *quote, "", *typed(self.bottom), ""])

    def rich(self, lead_in, frame, typed=as_html):
        return (
            typed([*self.top, ""]) + lead_in + self.quoted_page(frame, typed) + typed(self.bottom)
        )


def _marked(lines):
    return [f"> {line}".rstrip() for line in lines]


def _gmail_text(draft):
    return draft.plain(
        [*wrapped([draft.attribution], 72), ""],
        lambda lines: _marked(wrapped(lines, 74)),
        lambda lines: wrapped(lines, 76),
    )


def gmail(draft):
    lead_in = f'<div dir="ltr" class="gmail_attr">{html.escape(draft.attribution)}<br></div>'
    frame = '<blockquote class="gmail_quote" style="border-left:1px solid #ccc">{}</blockquote>'
    signature = '<span>-- </span><br><div class="gmail_signature">Pat</div>'
    return _gmail_text(draft), draft.rich(lead_in, frame) + signature


def gmail_plain(draft):
    return _gmail_text(draft), None


def _outlook_block(draft):
    return "<br>\n".join(map(html.escape, draft.header_block))


def outlook_desktop(draft):
    def paragraphs(lines):
        return as_html(lines, "<p class=MsoNormal>{}<o:p></o:p></p>\n", "&nbsp;")

    text = draft.plain([*draft.header_block, ""], list, lambda lines: ["\n\n".join(lines)], True)
    draft.page = markup.through_word(draft.page)
    rule = "border:none;border-top:solid #E1E1E1 1.0pt"
    lead_in = f"<div style='{rule}'><p class=MsoNormal>{_outlook_block(draft)}</p></div>"
    head = "<head><style><!-- p.MsoNormal {margin:0cm} --></style></head>"
    return (
        text,
        f"<html>{head}<body>{draft.rich(lead_in, '<div>{}</div>', paragraphs)}</body></html>",
    )


def outlook_plain(draft):
    lead_in = ["-----Original Message-----", *draft.header_block, ""]
    text = draft.plain(lead_in, list, from_html=True)
    return "\n".join(wrapped(text.split("\n"), 76)), None


def outlook_web(draft):
    lead_in = (
        f'<div id="appendonsend"></div><hr><div id="divRplyFwdMsg">{_outlook_block(draft)}</div>'
    )
    text = draft.plain(["_" * 32, *draft.header_block, ""], list, from_html=True)
    return text, draft.rich(lead_in, "<div>{}</div>")


def apple_mail(draft):
    lead_in = (
        f'<blockquote type="cite"><div>{html.escape(draft.attribution)}</div><br></blockquote>'
    )
    text = draft.plain(_marked([draft.attribution, ""]), _marked)
    return text, draft.rich(lead_in, '<blockquote type="cite"><div>{}</div></blockquote>')


def iphone(draft):
    draft.top += ["", "Sent from my iPhone"]
    draft.page = "\ufeff" + draft.page
    return None, f'<html><body dir="auto">{apple_mail(draft)[1]}</body></html>'


def yahoo(draft):
    text = draft.plain([f"    {draft.attribution}"], list, lambda lines: ["".join(lines)])
    lead_in = (
        f'<div class="yahoo_quoted"><div>{html.escape(draft.attribution)}</div><div><br></div>'
    )
    return text, draft.rich(lead_in, '<div id="yiv42">{}</div>') + "</div>"


def thunderbird(draft):
    lead_in = f'<div class="moz-cite-prefix">{html.escape(draft.attribution)}<br>\n</div>'
    frame = '<blockquote type="cite" cite="mid:1@example.org">\n  {}\n</blockquote>'
    page = draft.rich(lead_in, frame, lambda lines: as_html(lines, "<p>{}\n    </p>\n"))
    return thunderbird_plain(draft)[0], page


def thunderbird_plain(draft):
    text = draft.plain(
        ["On 7/3/31 18:05, Game Master wrote:" if draft.language == "en" else draft.attribution],
        lambda lines: [f"> {line}" if line else ">" for line in wrapped(lines, 70, " ")],
        lambda lines: wrapped(lines, 72, " "),
        from_html=True,
    )
    return text + "\n-- \nPat\n", None


def mutt(draft):
    name = draft.original["From"].addresses[0].display_name
    return draft.plain([LANGUAGES[draft.language][0].format(name)], _marked), None


CLIENTS = {
    client.__name__.replace("_", "-"): client
    for client in (
        *(gmail, gmail_plain, outlook_desktop, outlook_plain, outlook_web, apple_mail, iphone),
        *(yahoo, thunderbird, thunderbird_plain, mutt),
    )
}


def _draft(raw, way, lines, edits, language):
    original, text, page = _parsed(raw)
    draft = Draft(original, language, text, markup.inside_body(page or as_html(text.split("\n"))))
    typed = ["Hi, my changes for this week.", "", *lines]
    if way == "above":
        draft.top = typed
    elif way == "below":
        draft.bottom = typed
    elif way == "between":
        draft.middle = typed
    elif way == "copied":
        copy = (edits.get(line, line) for line in form_of(raw))
        draft.top = [piece for line in copy for piece in line.split("\n")]
    elif way == "edited":
        for old, new in edits.items():
            draft.edit(form_of(raw)[0], old, new)
    else:
        draft.top = [{"thanks": "Thanks, great game!", "attached": "See attached."}[way]]
    return draft


def _charset(client, language, text):
    """Outlook for Windows uses its language's old character set whenever the text fits."""
    legacy = _LEGACY_CHARSETS.get(language, "windows-1252")
    fits = text.encode(legacy, "replace").decode(legacy) == text
    return legacy if fits and client in ("outlook-desktop", "outlook-plain") else "utf-8"


def _body(client, language, text, page):
    charset = Charset(_charset(client, language, f"{text}{page}"))
    if charset.body_encoding:
        charset.body_encoding = QP
    versions = (("plain", text), ("html", page))
    parts = [MIMEText(content, subtype, charset) for subtype, content in versions if content]
    if client.startswith("thunderbird"):
        parts[0].set_param("format", "flowed")
    return MIMEMultipart("alternative", _subparts=parts) if len(parts) > 1 else parts[0]


def reply(raw, client, way, lines=(), *, edits=None, language="en", sender=None):
    """The bytes that `client` sends when the recipient of `raw` answers it in that way."""
    draft = _draft(raw, way, lines, edits or {}, language)
    original, message = draft.original, _body(client, language, *CLIENTS[client](draft))
    if way == "attached":
        encoding = "utf-16" if "outlook" in client else "utf-8-sig"
        file = MIMEApplication("\r\n".join(lines).encode(encoding))
        file.add_header("Content-Disposition", "attachment", filename="orders.txt")
        message = MIMEMultipart(_subparts=[message, file])
    message["From"] = sender or str(original["To"])
    message["To"] = original["From"].addresses[0].addr_spec
    message["Subject"] = f"Re: {original['Subject']}"
    message["Date"] = "Fri, 07 Mar 2031 19:00:00 +1100"
    message["Message-ID"] = f"<{secrets.token_hex(12)}@client.test>"
    message["In-Reply-To"] = str(original["Message-ID"])
    message["References"] = f"{original['References'] or ''} {original['Message-ID']}".strip()
    return message.as_bytes(policy=email.policy.compat32.clone(linesep="\r\n"))
