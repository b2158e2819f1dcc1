"""A game's quarters and overtimes."""

QUARTERS = 4


def period_names(periods: int) -> list[str]:
    """Q1 to Q4, then OT, 2OT and so on."""
    extra = [f"{n}OT" if n > 1 else "OT" for n in range(1, periods - QUARTERS + 1)]
    return [f"Q{n}" for n in range(1, QUARTERS + 1)][:periods] + extra
