"""Well-known people whom the lists of fictional names could spell, and what to write instead.

The list is a model's recollection, with matches from lists of NBA and major league players.
Only the given name is changed, to one that is in no other list, so every other player keeps his
name and no two players come to share one.
"""

import re
from zlib import crc32

_FAMOUS = """
    Aaron Hickey, Aaron Keating, Andre Drummond, Andre Gomes, Andre Ingram, Andre Santos,
    Andre Thornton, Angus Young, Brodie Kemp, Bruno Soares, Callum Sinclair, Callum Wilkie,
    Cedric Soares, Cody Zeller, Corey Wagner, Curtis Rowe, Darcy Byrne, Darcy Fogarty, Dario Simic,
    Declan Donnelly, Dion Glover, Eddie Irvine, Eddie Maguire, Emeka Okafor, Felix Torres,
    Floyd Bannister, Glenn Abbott, Goran Dragic, Hank Fischer, Harvey Langford, Heath Bell,
    Heath Ledger, Hugh Jackman, Ivan Cleary, Jed Lowrie, Kai Wagner, Lachie Cowan, Lachie Fogarty,
    Lachie Weller, Lachie Young, Lars Ulrich, Leon Wagner, Levi Ashcroft, Lionel Chalmers,
    Lou Barlow, Lou Costello, Lou Thornton, Nat Fyffe, Nat Hickey, Noel Gallagher, Oscar Torres,
    Oscar Valdez, Owen Hargreaves, Owen Nolan, Paddy Ryder, Perry Moss, Perry Young,
    Rhys Mathieson, Rory Gallagher, Rory McIlroy, Rory Sloane, Theo Walcott, Toby Nankervis,
    Trent Thornton, Wally Joyner, Xavier Avery
"""
_SPARE_GIVEN = (
    "Alwyn",
    "Corin",
    "Hedley",
    "Ivo",
    "Jory",
    "Merrick",
    "Osric",
    "Tobiah",
    "Wilf",
    "Lorne",
    "Garth",
)


def _stand_in(name: str) -> str:
    return f"{_SPARE_GIVEN[crc32(name.encode()) % len(_SPARE_GIVEN)]} {name.split()[1]}"


STAND_INS = {name: _stand_in(name) for name in map(str.strip, _FAMOUS.split(","))}
_ANY_FAMOUS = re.compile(rf"\b(?:{'|'.join(STAND_INS)})\b")


def without_famous_names(text: str) -> str:
    return _ANY_FAMOUS.sub(lambda name: STAND_INS[name[0]], text)
