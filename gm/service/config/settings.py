"""A league's settings, which every game has. `docs/adding-an-option.md` shows how to add one.

They are stored, so a field may be added with a default but never removed or renamed.
"""

from datetime import date, timedelta
from typing import Annotated, Any
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from msgspec import Meta, Struct

from gm.errors import Refusal
from gm.league.orders.arguments import nearest
from gm.league.orders.lines import plain_text
from gm.mail.message.addresses import normal_address
from gm.service.config.schedule import Schedule, read_schedule

_LEAGUE_NAME_LENGTH = 48
_CONTACT_LENGTH = 200


class Settings(Struct, kw_only=True, forbid_unknown_fields=True):
    """What the service needs to know of a league, whatever its game."""

    name: Annotated[str, Meta(description="As reports print it; else made from the slug")] = ""
    deadline: Annotated[
        str, Meta(description='"Friday 18:00", "Tuesday, Friday 18:00" or "daily 07:30"')
    ] = "Friday 18:00"
    master: Annotated[
        str | None, Meta(description="Its game master's address; else admin in gm.toml")
    ] = None
    timezone: Annotated[str, Meta(description='Such as "Australia/Melbourne"')] = "UTC"
    grace_minutes: Annotated[
        int, Meta(ge=0, le=360, description="How long after the deadline mail still counts")
    ] = 0
    holidays: Annotated[
        list[str], Meta(description='Days with no deadline: ["2027-12-20..2028-01-03"]')
    ] = []
    early: Annotated[bool, Meta(description="Play as soon as every manager is READY")] = False
    open: Annotated[bool, Meta(description="Anyone may JOIN, with no invitation code")] = False
    contact: Annotated[
        str, Meta(description="A line that the site publishes, on whom to ask about joining")
    ] = ""
    silent_weeks: Annotated[
        int, Meta(ge=0, le=100, description="Silent match weeks that cost a club; 0 is never")
    ] = 6
    break_days: Annotated[
        int, Meta(ge=0, le=365, description="A break between seasons, to ask who stays")
    ] = 0

    def __post_init__(self) -> None:
        self.master = normal_address(self.master) if self.master else None
        self.name = plain_text(self.name)
        if len(self.name) > _LEAGUE_NAME_LENGTH:
            raise Refusal(f"name is too long. Keep it to {_LEAGUE_NAME_LENGTH} characters.")
        self.contact = plain_text(self.contact)
        if len(self.contact) > _CONTACT_LENGTH:
            raise Refusal(f"contact is too long. Keep it to {_CONTACT_LENGTH} characters.")
        self.schedule()

    @property
    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError):
            zones = sorted(available_timezones())
            near = [zone for zone in zones if zone.lower().endswith("/" + self.timezone.lower())]
            example = (near or nearest(self.timezone.title(), zones) or ["Australia/Melbourne"])[0]
            raise Refusal(
                f'timezone = "{self.timezone}" is not a known zone. Try one like "{example}".'
            ) from None

    @property
    def grace(self) -> timedelta:
        return timedelta(minutes=self.grace_minutes)

    def schedule(self) -> Schedule:
        return read_schedule(self.deadline, self.zone, self.holidays)


def with_dates_as_text(data: dict[str, Any]) -> dict[str, Any]:
    """The settings with every holiday as text, since TOML reads an unquoted one as a date."""
    days = data.get("holidays")
    if not isinstance(days, list):
        return data
    return data | {"holidays": [str(day) if isinstance(day, date) else day for day in days]}


def settings_from(stored: dict[str, Any]) -> Settings:
    return msgspec.convert(stored, Settings)
