"""The errors that people are meant to read."""


class Refusal(Exception):
    """Something cannot be done. The message names the thing, the cause and the remedy."""


class OrderError(Refusal):
    """One order line is wrong. The message follows `"FF Hardng": `."""
