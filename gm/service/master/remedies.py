"""A service's words name commands of the shell. In a letter, they name mail commands instead."""

import re

from gm.service.command_registry import Sender, commands_of


def for_a_letter(text: str, slug: str) -> str:
    """Turn "gm league end south --cancel" into "END south CANCEL", and so on.

    A command of the shell that has no equal by mail, or that has some other flag, stays as it is.
    """
    keywords = {one.shell: one.keyword for one in commands_of(Sender.MASTER) if one.shell}
    shells = "|".join(sorted(keywords, key=len, reverse=True))
    arguments = r"(?: (?:--now|--cancel|WHEN|\d+))*+"
    pattern = rf'("?)\b({shells})\b(?: {re.escape(slug)}\b)?+({arguments})(?! --)\1'

    def by_mail(match: re.Match[str]) -> str:
        return f'"{keywords[match[2]]} {slug}{match[3].replace("--", "").upper()}"'

    return re.sub(pattern, by_mail, text)
