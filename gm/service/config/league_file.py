"""Reading a league file or a preset into the plan of a new league."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from gm.errors import Refusal
from gm.games import game_named
from gm.league.competition.conferences import MAX_CONFERENCES
from gm.league.competition.season import MAX_CLUBS, MIN_CLUBS, Club, check_size
from gm.league.game import AnyGame, LeagueSetup
from gm.league.orders.arguments import name_key
from gm.league.orders.lines import plain_text
from gm.league.rosters.csv_files import Upload
from gm.league.rosters.fictional_names import with_generated
from gm.league.rosters.real_teams import place_in_conferences
from gm.mail.message.addresses import normal_address
from gm.resources import PRESETS
from gm.service.config.settings import Settings, with_dates_as_text
from gm.service.config.toml import convert_table, read_bytes, read_toml
from gm.text_files import check_encoding

DEFAULT_SIZE = 8
CLUB_NAME_LENGTH = 24


class ClubEntry(Struct, kw_only=True, forbid_unknown_fields=True):
    code: Annotated[str, Meta(description="Two to four letters or digits, such as WOM")]
    name: Annotated[str, Meta(description="Such as Wombats")]
    manager: Annotated[
        str | list[str] | None, Meta(description="An address, or a list; else the computer")
    ] = None
    roster: Annotated[str | None, Meta(description="A CSV file of its players")] = None
    conference: Annotated[str | None, Meta(description="Such as East")] = None

    def __post_init__(self) -> None:
        self.code, self.name = club_code(self.code), club_name(self.name)


class LeagueFile(Settings, kw_only=True, forbid_unknown_fields=True):
    game: Annotated[str, Meta(description="The game that the league plays")]
    size: (
        Annotated[
            int,
            Meta(ge=MIN_CLUBS, le=MAX_CLUBS, description="Clubs in all; else those listed, or 8"),
        ]
        | None
    ) = None
    players: Annotated[
        str | list[str] | None, Meta(description="CSV of real stat lines, or a list of files")
    ] = None
    encoding: Annotated[
        str | None,
        Meta(description='That of any CSV file which is not Unicode; else "windows-1252"'),
    ] = None
    conferences: Annotated[
        list[str] | dict[str, list[str]],
        Meta(description='Their names, or each with its clubs: East = ["BOS", "NYK"]'),
    ] = field(default_factory=list)
    options: Annotated[dict[str, Any], Meta(description="The game's own options")] = field(
        default_factory=dict
    )
    clubs: Annotated[list[ClubEntry], Meta(description="One [[clubs]] table for each")] = field(
        default_factory=list
    )


class LeaguePlan(Struct):
    """A league ready to be created."""

    game: AnyGame
    settings: Settings
    setup: LeagueSetup
    managers: dict[str, list[str]]


def club_code(text: str) -> str:
    code = text.strip().upper()
    if not re.fullmatch(r"[A-Z][A-Z0-9]{1,3}", code):
        raise Refusal(
            f'The code "{text}" will not do. Use two to four letters or digits, like WOM.'
        )
    return code


def club_name(text: str) -> str:
    name = plain_text(text)
    if not (1 < len(name) <= CLUB_NAME_LENGTH and name.isprintable()):
        raise Refusal(
            f'The name "{name[:40]}" will not do. Use 2 to {CLUB_NAME_LENGTH} characters.'
        )
    return name


def presets() -> dict[str, str]:
    """The presets by name, each with the comment that heads its file."""
    files = sorted(PRESETS.glob("*.toml"), key=lambda file: file.stem)
    return {file.stem: file.read_text("utf-8").partition("\n")[0].lstrip("# ") for file in files}


def read_plan(source: str, size: int | None = None) -> LeaguePlan:
    """Read a preset by name, or a league file by path. `size` overrides the number of clubs."""
    path = PRESETS / f"{source}.toml" if source in presets() else Path(source)
    if not path.is_file():
        raise Refusal(
            f'"{source}" is neither a file nor a preset. The presets are {", ".join(presets())}.'
        )
    file = convert_table(with_dates_as_text(read_toml(path)), LeagueFile, path.name)
    try:
        game = game_named(file.game.strip().lower())
        _check_distinct(file.clubs)
        conferences = _conferences(file)
        if file.encoding:
            check_encoding(file.encoding)
        managers = {c.code: [*map(normal_address, _listed(c.manager))] for c in file.clubs}
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None
    options = convert_table(file.options, game.options_type, path.name, "options")
    if conferences and options.divisions > 1:
        raise Refusal(
            f"{path.name} has both conferences, which play each other, and divisions, which do "
            "not. Remove the conferences, or options.divisions."
        )
    count = file.size if size is None else size
    if count is not None and count < len(file.clubs):
        raise Refusal(f"{path.name} lists {len(file.clubs)} clubs. Ask for that many, or more.")
    total = (len(file.clubs) or DEFAULT_SIZE) if count is None else count
    if count is not None or not file.players:
        check_size(total, options)

    def upload(name: str) -> Upload:
        return Upload(name, read_bytes(path.parent / name), file.encoding)

    setup = LeagueSetup(
        options=options,
        clubs=with_generated([Club(club.code, club.name) for club in file.clubs], total),
        listed=len(file.clubs),
        count=count,
        rosters={club.code: upload(club.roster) for club in file.clubs if club.roster},
        players=[upload(name) for name in _listed(file.players)],
        conferences=conferences,
    )
    if not file.players:
        place_in_conferences(setup, setup.clubs)
    settings = Settings(**{key: getattr(file, key) for key in Settings.__struct_fields__})
    return LeaguePlan(game, settings, setup, {code: to for code, to in managers.items() if to})


def _conferences(file: LeagueFile) -> dict[str, list[str]]:
    """The conferences that the file names anywhere, each with the clubs that it puts there."""
    given = file.conferences
    pairs = list(given.items()) if isinstance(given, dict) else [(name, []) for name in given]
    pairs += [(club.conference, [club.code]) for club in file.clubs if club.conference]
    spellings: dict[str, str] = {}
    conferences: dict[str, list[str]] = {}
    for name, members in pairs:
        spelt = spellings.setdefault(name_key(name), club_name(name))
        conferences.setdefault(spelt, []).extend(members)
    if len(conferences) == 1 or len(conferences) > MAX_CONFERENCES:
        raise Refusal(
            f"it names {len(conferences)} conference(s). Name 2 to {MAX_CONFERENCES}, or none."
        )
    return conferences


def _listed(value: str | list[str] | None) -> list[str]:
    return [item for item in ([value] if isinstance(value, str) else value or []) if item]


def _check_distinct(clubs: list[ClubEntry]) -> None:
    for key, values in (
        ("code", [club.code for club in clubs]),
        ("name", [name_key(club.name) for club in clubs]),
    ):
        for value, times in Counter(values).items():
            if times > 1:
                raise Refusal(f'two clubs have the {key} "{value}". Give each its own.')
