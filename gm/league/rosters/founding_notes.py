"""What a game tells the game master about how it read his files."""

from typing import Literal

from msgspec import Struct

NoteKind = Literal["warning", "estimated", "joined", "left out"]


class FoundingNote(Struct, frozen=True):
    """One thing that founding doubted, estimated, joined or left out, as a whole sentence."""

    kind: NoteKind
    text: str
