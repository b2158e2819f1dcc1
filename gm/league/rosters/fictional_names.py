"""Fictional names for players and clubs. Any likeness to a real person is chance."""

from collections.abc import Sequence
from zlib import crc32

from gm.league.competition.season import Club
from gm.league.dice import Dice
from gm.league.rosters.famous_names import STAND_INS

LONGEST_NAME = 60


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
    Abbott Abruzzo Acheson Achterberg Adair Adeyemi Agnew Ahern Aitken Albanesi Alcock Aldous
    Allard Amato Ames Anand Anstey Antonelli Aoki Applegate Archibald Arkell Armitage Arnott Askew
    Atherton Auld Avery Ayres Babic Bagshaw Baird Bairstow Balfour Bannister Baptiste Barlow
    Barresi Bartlett Basile Batchelor Baxter Beaumont Beecher Begley Bell Bellamy Benedek Berrigan
    Bertolini Bevan Bianchi Bickerton Binns Birrell Bishop Bjornsen Blakey Blundell Boateng Bodnar
    Bolger Bonner Boucher Bowden Bracken Brandt Brannigan Breen Brophy Bruzzese Buchan Budge
    Bunting Burgoyne Burrage Butera Byrne Cadogan Cahill Calabro Calloway Camilleri Cantwell
    Capaldi Carmody Carrick Caruana Cassar Castellan Cavell Chalmers Chandra Chaudhry Cheng
    Chisholm Choi Clarkin Cleary Clohesy Coakley Coburn Coghlan Cole Colquhoun Conroy Corrigan
    Cosgrove Costello Cotter Coulson Cowan Crewe Crimmins Crozier Cullinan Curnow Cusack Dacosta
    Daley Dalgleish Dang Danvers Darmody Davenport Deakin Delahunt Delaney Demetriou Dempster
    Desai Devlin Dhillon Diallo Dimmock Dineen Dobbin Dolan Donnelly Doukas Dowling Dragic Draper
    Driscoll Drummond Duggan Dunn Dunstan Duval Dwyer Dyson Eastman Ebert Eckhart Eddy Egan Ellery
    Elphick Emmerson Engel Ennis Erdogan Escobar Esposito Everett Ewing Eze Fagan Fahey Fairbairn
    Falconer Falzon Farouk Farrugia Feeney Fenech Fennell Ferraro Fielding Finnegan Fiore Fischer
    Fitzgibbon Flanagan Fogarty Fontaine Forde Foulkes Fraterman Frawley Fujita Fyffe Gaffney
    Galea Gallagher Gannon Garrick Garvey Gatenby Gauci Geary Georgiou Gibbs Gilchrist Giordano
    Gleeson Glover Gomes Goodall Gorman Gough Grech Greig Grimaldi Grogan Gunawan Guthrie Hackett
    Haddad Haines Hale Halloran Hamid Hanlon Hanrahan Harding Hargreaves Harkin Hashemi Hassan
    Hawke Healy Heffernan Hendricks Hennessy Herzog Hickey Hoang Hoare Hogan Holt Horgan Horvat
    Howlett Hruska Hume Hussain Huxtable Hyland Iannello Ibarra Illingworth Inglis Ingram Iqbal
    Irvine Isaacs Ishikawa Ivanov Jablonski Jackman Jacobs Jansen Jardine Jarvis Jelic Jellicoe
    Jessup Jolliffe Jovanovic Joyner Jurgens Kaminski Kane Kapoor Karalis Katsaros Kavanagh
    Kearney Keating Kellett Kemp Keogh Kerrigan Khoury Kiely Kilpatrick Kinsella Knox Koch Kostas
    Kovac Kowalski Kruger Kumar Kuzma Lacey Laidlaw Lamont Lanigan Lanza Larkin Latham Lavelle
    Lawler Leahy Ledger Lehmann Lennox Leota Lester Lim Lindqvist Linehan Lofts Lombardi Lonergan
    Loughlin Lowe Lowrie Lucic Lumsden Lyall Macaulay Mackie Maddern Madigan Maguire Mahoney
    Mallia Malouf Mancini Mannix Marangos Marchetti Markovic Mathieson Maxted McAdoo McBain
    McCaffrey McCrae McEvoy McGuane McIlroy McKellar McNab McQuade McTavish Meagher Meier Mendoza
    Mensah Mercuri Merriman Mifsud Milne Minogue Moffat Molloy Monaghan Moretti Moss Mudge Muir
    Mulcahy Munro Murnane Nagle Naidoo Nakamura Nankervis Napier Nash Navarro Neilson Nevin
    Newbold Ngata Nikolic Nolan Noonan Norquay Novak Nowak Nugent Nuttall O'Dwyer O'Grady O'Hara
    O'Keefe O'Leary O'Rourke O'Sullivan O'Toole Oakes Ogden Ogilvie Okafor Oliveira Olsen Orr
    Orsini Ortega Osei Osmond Ozturk Packer Pagano Palermo Palfrey Panetta Pappas Parata Pascoe
    Patel Pavlic Peake Penhale Pereira Petrakis Petrov Phelan Pike Pirelli Plunkett Podesta
    Polglase Poulos Pratt Prendergast Pryor Puglisi Purcell Quach Quayle Quigley Quill Quintero
    Quirk Radic Rafferty Raftery Rahman Ramsden Rankin Ravenscroft Reardon Redpath Reinke Renouf
    Ricci Riordan Rizzo Roche Romano Rosewarne Rossiter Rourke Rowe Rudd Rundle Russo Ryder Saad
    Sabatini Salib Sallis Sandoval Santos Saxon Scanlon Schubert Scully Seddon Serrano Shanahan
    Sharma Sheehan Sherrin Silvani Simic Sinclair Skehan Slattery Sloane Soares Somers Sorensen
    Spargo Spiteri Stack Stavrou Steele Stojanov Strachan Suzuki Swain Sweeney Szabo Taggart
    Takeda Tamblyn Tanaka Tangey Tassone Teague Temple Thackeray Tierney Tobin Tomasi Toohey
    Toomey Torres Tran Tranter Tregear Treloar Trevino Trimble Truscott Tuala Tulloch Tuohy
    Tyrrell Udall Ulrich Underhill Uren Urquhart Usher Vaccaro Valdez Valente Vance Varga Vassallo
    Veitch Vella Verrall Vickery Vidal Vogel Voss Vukovic Waddell Wagner Walcott Walsh Wanless
    Warrick Waugh Weir Weller Whelan Wilkie Winslow Wirth Wojcik Wong Woolcock Wray Wyatt Xenos
    Xuereb Yardley Yates Yeo Yilmaz Young Youngblood Zahra Zammit Zanetti Zeller Ziegler Zielinski
    Zito Zubrin
""")
_STEMS = _words("Ash Bram Cald Cran Dray Elm Farn Had Kirk Lang Pem Roth Thorn Wake")
_ENDINGS = _words("bury combe croft dale ford ley ton wick")
_SURNAMES = tuple(dict.fromkeys((*_FAMILY, *(stem + end for stem in _STEMS for end in _ENDINGS))))

_CLUBS = _words("""
    Wombats Koalas Dingoes Emus Galahs Quokkas Taipans Numbats Brolgas Echidnas Goannas Jabirus
    Lyrebirds Marlins Bilbies Cassowaries Ospreys Pelicans Rosellas Stingrays Thylacines Wallaroos
    Yabbies Firetails Herons Ibises Kestrels Penguins Sandpipers Currawongs Barracudas Cockatoos
    Dugongs Falcons Geckos Harriers Kookaburras Lorikeets Magpies Petrels Platypuses Possums
    Redbacks Shearwaters Terns Turtles Wagtails Whipbirds
""")
_PRIME_STRIDES = (307, 331, 353, 379, 401, 431, 457, 487)


def player_name(number: int, salt: int) -> str:
    """The name of a league's player, from his number and a salt drawn at its creation.

    No list of used names is needed: the first 95,000 numbers all differ in name, and any 600
    in a row differ in surname.
    """
    stride = _PRIME_STRIDES[salt % len(_PRIME_STRIDES)]
    lap, place = divmod(number, len(_SURNAMES))
    family = (place * stride + salt) % len(_SURNAMES)
    given = (lap + crc32(f"{family} {salt}".encode())) % len(_GIVEN)
    name = f"{_GIVEN[given]} {_SURNAMES[family]}"
    return STAND_INS.get(name, name)


def is_name(text: str) -> bool:
    """Whether a game master may call a player this."""
    return any(letter.isalpha() for letter in text) and len(text) <= LONGEST_NAME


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
