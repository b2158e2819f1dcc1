"""Which of a sender's lines are meant for a person. A game master may play, so no order is."""

import re
from collections.abc import Sequence

from gm.league.orders.lines import Line, plain_text, tidy_order
from gm.mail.message.parse import Incoming
from gm.service.command_registry import member_commands
from gm.service.open_week import OpenWeek
from gm.service.orders.read_lines import is_own_subject, read_lines
from gm.service.orders.run_commands import Submission
from gm.service.orders.typos import explain_typo

_MOST_BESIDE_LINKS = 10
_ASKS = re.compile(
    r"\?(?![\w=])|(?:^|[.!,] )(?:(?:can|could|would|will|do|did|are|have) (?:you|i|we|someone)"
    r"|is (?:it|there)|(?:why|how|what|when|where|who) (?:do|does|did|is|are|was|were|can|will))\b",
    re.IGNORECASE,
)
_WANTS_TO_KNOW = re.compile(r"(?i)(?:why|how|what|when|where|who)\b(?! about| if)")
_CRY_FOR_HELP = re.compile(r"(?i)help ?[,!.-]+(?: \S+){3}")
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_NAMED = re.compile(
    r"(?i:\b(hi|hello|hey|dear|thanks|thank you|cheers|regards|best|ta))[,!.]? [A-Z]\w*\b"
    r"(?: [A-Z]\w*)?(?=[,.!]|$)"
)
_ONLY_A_NAME = re.compile(r"[-~ ]*(?:[A-Z][\w.'-]* ?){1,3}")
_FROM_A_PHONE = re.compile(r"(?i)(?:sent (?:from|with|via)|get outlook for) .{1,40}")
_COURTESY = re.compile(
    r"thanks?|thankyou|thanx|thx|ty|ta|cheers|many|much|very|so|lots?|heaps|million|again|regards"
    r"|kind|best|warm|wishes|all|hi|hello|hey|there|dear|mate|folks|guys|everyone|gm|bye|ok|okay|k|yes"
    r"|yep|yeah|got|noted|received|understood|appreciated?|great|good|nice|cool|fine|perfect"
    r"|lovely|brilliant|excellent|awesome|super|sweet|looks|sounds|one|stuff|work|job|will|do|well"
    r"|done|see|next|week|reports?|updates?|reminder|receipt|you|your|for|the|that|this|it|is|s|a"
    r"|and|as|always|to|me|i|really|worries|game|match|win|season|round|letter|merci|danke|gracias|x+"
)


def asks(lines: Sequence[Line]) -> bool:
    return any(_ASKS.search(plain_text(line.text)) for line in lines)


def says_more_than_thanks(lines: Sequence[Line], mail: Incoming) -> bool:
    """Whether anything is left without the greetings, the thanks and the names."""
    texts = [text for line in lines if (text := plain_text(line.text))]
    texts = [text for text in texts if not _FROM_A_PHONE.fullmatch(text)]
    if len(texts) > 1 and _ONLY_A_NAME.fullmatch(texts[-1]):
        texts.pop()
    own_name = set(_words(f"{mail.sender_name} {(mail.sender or '').partition('@')[0]}"))
    words = (word for text in texts for word in _words(_NAMED.sub(r"\1", text)))
    return any(word not in own_name and not _COURTESY.fullmatch(word) for word in words)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def own_subject(mail: Incoming) -> list[Line]:
    """The subject as a line, if the sender wrote it himself."""
    subject = plain_text(mail.subject)
    return [Line(0, subject)] if is_own_subject(subject) else []


def prose_of(
    week: OpenWeek, club: str, lines: Sequence[Line], submission: Submission, *, answering: bool
) -> list[Line]:
    """The lines that were no order, offer or slip, and the questions that stood beside those.

    In a message that is `answering` the game master, a plain yes is one of them.
    """
    reading, result = submission.reading, submission.result
    slips = {problem.line for problem in result.problems}
    commands = member_commands().find_commands(reading.lines)
    prose = {line.number for line in reading.talk}
    chat = not gave_orders(submission)
    questions = {line.number for line in reading.talk if asks([line]) and line.text[0].islower()}
    prose |= {line.number for line in reading.left if line.number + 1 in questions}
    prose |= {
        line.number
        for line in reading.left
        if asks([line]) or (chat and not explain_typo(line.text, week.game.keywords))
    }
    prose |= {
        line.number
        for line in reading.lines
        if not (line.number in result.read or line.number in reading.typed)
        if not (week.game.keywords.split(line.text) or member_commands().keywords.split(line.text))
    }
    prose -= slips | _offered(submission)
    prose |= {line.number for line, _ in reading.offers} - _offered(submission)
    prose |= {number for number, text in reading.typed.items() if _CRY_FOR_HELP.match(text)}
    if answering and not submission.agreed:
        prose |= {found.line.number for found in commands if found.command.keyword == "YES"}
    mixed = {*reading.typed, *slips, *_offered(submission)}
    mixed -= {found.line.number for found in commands if found.command.free_text and found.rest}
    kept = []
    for line in lines:
        if line.echo or line.in_form:
            continue
        if line.number in prose:
            kept.append(line)
        elif line.number in mixed and "?" in line.text:
            kept += _questions_in(week, club, line, taken=line.number in reading.typed)
    return kept


def _offered(submission: Submission) -> set[int]:
    """The lines that may have been orders. A cry for help is more likely meant for a person."""
    return {line.number for line, offer in submission.reading.offers if offer.order != "HELP"}


def talk_among(week: OpenWeek, club: str, lines: Sequence[Line]) -> list[Line]:
    """Of lines that were kept from the grammar, those that it would find no order in."""
    kept = []
    for line in lines[:_MOST_BESIDE_LINKS]:
        said = read_lines(week, club, [line])
        if said.talk or asks(said.left):
            kept.append(line)
    return kept


def _questions_in(week: OpenWeek, club: str, line: Line, *, taken: bool) -> list[Line]:
    """Such as the second half of "Rest Bell. When is the final?", and not "Can I bid 50k?"."""
    questions = []
    for sentence in _SENTENCE_END.split(plain_text(line.text[:600])):
        if sentence.endswith("?"):
            said = read_lines(week, club, [line.saying(sentence)])
            starts = week.game.keywords.split(tidy_order(sentence))
            is_talk = not (said.typed or said.offers or said.refused or starts)
            if is_talk or (_WANTS_TO_KNOW.match(sentence) and not taken):
                questions.append(sentence)
    return [line.saying(" ".join(questions))] if questions else []


def gave_orders(submission: Submission) -> bool:
    """Whether the message gave an order or a command, or tried to."""
    result = submission.result
    commands = member_commands().find_commands(submission.reading.lines)
    asked = any(found.command.keyword != "YES" and not found.may_be_chat for found in commands)
    offered = any(_offered(submission))
    return bool(result.accepted or result.problems or offered or submission.sections or asked)
