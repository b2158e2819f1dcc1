"""Fictional names for players and clubs. Any likeness to a real person is chance."""

from collections.abc import Sequence
from zlib import crc32

from gm.league.competition import Club
from gm.league.dice import Dice


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_GIVEN = _words("""
    Aaron Abe Adrian Aidan Alby Alec Amir Andre Angus Anton Archie Ari Arlo Barney Basil Bede
    Benny Bodhi Boyd Bram Brodie Bruno Callum Carlo Cedric Clancy Clem Cody Colm Con Corey Curtis
    Dale Damir Dario Darcy Declan Denny Des Dinesh Dion Dougal Eamon Eddie Eli Emeka Emil Enzo
    Errol Ewan Felix Fergus Finn Floyd Fraser Gil Glenn Goran Gus Hamish Hank Harvey Heath Hiro
    Hugh Idris Ivan Jarrah Jasper Jed Jonah Jude Kai Kasim Keir Kenji Kip Kofi Lachie Lars Leon
    Levi Lionel Lou Luca Mal Manu Marco Mateo Merv Milo Minh Monty Murray Nat Ned Niall Nico Noel
    Ollie Omar Oscar Otis Owen Paddy Perry Piet Quinn Rafi Ravi Reg Remy Rhys Rocco Rory Rufus
    Russ Sami Saul Seth Sid Stavros Stu Tariq Tate Theo Toby Tomas Trent Vern Vic Wade Wally Wes
    Xavier Yusuf Zac Zeke
""")
_FAMILY = _words("""
    Abbott Abruzzo Achterberg Adeyemi Ames Anand Antonelli Aoki Arkell Babic Bairstow Baptiste
    Bell Beaumont Bellamy Bertolini Birrell Bjornsen Blakey Boateng Bonner Bracken Brannigan
    Burrage Cadogan Calloway Caruana Castellan Chaudhry Cheng Clohesy Coakley Cole Corrigan
    Cosgrove Crewe Dacosta Dalgleish Danvers Delahunt Demetriou Devlin Diallo Dimmock Donnelly
    Dragic Dunn Duval Eckhart Egan Ellery Emmerson Escobar Eze Fairbairn Falzon Farrugia Fennell
    Ferraro Finnegan Fontaine Fujita Gallagher Garrick Gatenby Georgiou Gilchrist Goodall Grimaldi
    Gunawan Haddad Hale Halloran Hanrahan Harding Hashemi Hendricks Hoang Horvat Huxtable Ibarra
    Ingram Iqbal Ivanov Jablonski Jansen Jardine Jellicoe Joyner Kaminski Karalis Kavanagh Keogh
    Khoury Kinsella Kovac Kruger Lacey Lanigan Larkin Lavelle Leota Lindqvist Lombardi Lowe
    Maddern Mahoney Malouf Marchetti McAdoo McCrae McGuane McTavish Mendoza Mensah Merriman Molloy
    Moss Mulcahy Nakamura Nankervis Nash Navarro Newbold Nikolic Novak Nugent O'Dwyer O'Keefe
    O'Rourke O'Sullivan Oakes Okafor Olsen Orr Ortega Osei Pagano Palfrey Pappas Pascoe Penhale
    Petrakis Pike Polglase Prendergast Purcell Quayle Quigley Quintero Rafferty Rahman Ravenscroft
    Renouf Ricci Rosewarne Rourke Rudd Sabatini Salib Sandoval Scanlon Schubert Serrano Sheehan
    Silvani Sorensen Spargo Stavrou Sweeney Szabo Takeda Tamblyn Tangey Teague Thackeray Toomey
    Tran Tregear Trevino Tuala Tulloch Uren Usher Vaccaro Valdez Vance Varga Vella Verrall Vukovic
    Waddell Walcott Wanless Weir Whelan Winslow Wojcik Wray Xuereb Yardley Yeo Yilmaz Youngblood
    Zammit Zanetti Zeller Zielinski Zubrin
""")
_STEMS = _words("""
    Ash Ains Bram Brad Cald Carl Chad Cran Dray Dun Elm Fair Farn Gar Glad Had Hart Haw Hol Ken
    Kirk Lang Lind Mar Mel Nor Oak Pem Pick Rad Red Roth Sand Shel Stan Thorn Wake Whit Win Yar
""")
_ENDINGS = _words("bury by combe croft dale field ford ham hurst ley more ton well wick wood worth")
_SURNAMES = tuple(dict.fromkeys((*_FAMILY, *(stem + end for stem in _STEMS for end in _ENDINGS))))

_CLUBS = _words("""
    Wombats Koalas Dingoes Emus Galahs Quokkas Taipans Numbats Brolgas Echidnas Goannas Jabirus
    Lyrebirds Marlins Bilbies Cassowaries Ospreys Pelicans Rosellas Stingrays Thylacines Wallaroos
    Yabbies Firetails Herons Ibises Kestrels Penguins Sandpipers Currawongs
""")
_PRIME_STRIDES = (307, 331, 353, 379, 401, 431, 457, 487)


def player_name(number: int, salt: int) -> str:
    """The name of a league's player, from his number and a salt drawn at the founding.

    No list of used names is needed: the first 117,000 numbers all differ in name, and any 800
    in a row differ in surname.
    """
    stride = _PRIME_STRIDES[salt % len(_PRIME_STRIDES)]
    lap, place = divmod(number, len(_SURNAMES))
    family = (place * stride + salt) % len(_SURNAMES)
    given = (lap + crc32(f"{family} {salt}".encode())) % len(_GIVEN)
    return f"{_GIVEN[given]} {_SURNAMES[family]}"


def name_salt(dice: Dice) -> int:
    return dice.stream("names").below(1_000_000)


def with_generated(clubs: Sequence[Club], count: int) -> list[Club]:
    """These clubs, then made-up ones until there are `count`."""
    taken = {club.code for club in clubs} | {club.name.casefold() for club in clubs}
    spare = [
        Club(name[:3].upper(), name)
        for name in _CLUBS
        if name[:3].upper() not in taken and name.casefold() not in taken
    ]
    return [*clubs, *spare[: max(count - len(clubs), 0)]]
