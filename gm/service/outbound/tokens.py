"""The secrets that mail carries: a form's token, and the code that confirms a request."""

import secrets

TOKEN_LENGTH = 14
CODE_LENGTH = 10
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_token(length: int = TOKEN_LENGTH) -> str:
    """Random letters and digits that are hard to misread. Never from a league's dice."""
    return "".join(secrets.choice(ALPHABET) for _ in range(length))
