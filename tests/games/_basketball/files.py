"""Season files, as a statistics site would export them."""

from gm.league.rosters.csv_files import Upload

HEADER = "Rk,Player,Team,Pos,G,MP,FG,FGA,FG%,3P,3PA,FT,FTA,ORB,DRB,AST,STL,BLK,TOV,PF,PTS"
TOTALS = "80,2000,300,650,.462,50,150,100,130,80,280,180,60,40,110,160,750"


def row(name, club="AAA", position="PG", figures=TOTALS):
    return f"1,{name},{club},{position},{figures}"


def team(club, size=8):
    positions = ("PG", "SG", "SF", "PF", "C")
    return [row(f"Al {club.title()}{chr(97 + n)}", club, positions[n % 5]) for n in range(size)]


def sheet(*rows, header=HEADER, name="season.csv"):
    return Upload(name, "\n".join([header, *rows]).encode())
