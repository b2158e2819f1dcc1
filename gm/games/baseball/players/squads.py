"""A new league's clubs and their 25 players: from the game master's files, or else fictional."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from gm.games.baseball.orders.plan import take_the_field
from gm.games.baseball.players.cards import (
    BATTERS,
    LEAST_STAMINA,
    POSITIONS,
    RELIEVERS,
    SQUAD_SIZE,
    STARTERS,
    USUAL,
    Batter,
    Catching,
    Events,
    Pitcher,
    Squad,
    nearest_whole,
    read_steal,
    running_ratings,
    shares,
)
from gm.games.baseball.players.fictional import fictional_squad
from gm.games.baseball.players.lahman import Season, Year, read_year
from gm.league import Club, Dice, LeagueSetup, Refusal, chosen_clubs, name_salt, team_of

FIRST_ID = 101
_LEAST_RATE = 0.0001
"""Weights are divided by the league's rates, so none may be nothing."""


@dataclass
class Squads:
    clubs: list[Club]
    squads: dict[str, Squad]
    norm: Events
    next_id: int
    salt: int


def _events(counts: Mapping[str, int], doubles: float, triples: float) -> Events:
    """A season's counts as outcomes. A batter hit by a pitch counts as walked."""
    walks, singles = counts["BB"] + counts["HBP"], counts["H"] - counts["HR"] - doubles - triples
    other = counts["PA"] - walks - counts["H"] - counts["SO"]
    return Events(walks, counts["SO"], singles, doubles, triples, counts["HR"], other)


def _batted(counts: Mapping[str, int]) -> Events:
    return _events(counts, counts["2B"], counts["3B"])


def _batter(number: int, key: str, year: Year, norm: Events) -> Batter:
    season = year.batting[key]
    counts, events, usual = season.counts, _batted(season.counts), Catching()
    on_first = events.single + events.walk
    steal, run = running_ratings(counts["SB"], counts["CS"], on_first)
    if row := season.row_with("steal"):
        if (given := read_steal(row.text("steal"))) is None:
            raise row.refusal(f'steal is "{row.text("steal")}". Write it like *4-6/11 (17-12).')
        steal = given
    unplaced = ("DH",) if year.positions else ()
    return Batter(
        id=number,
        name=year.names[key],
        positions=year.positions.get(key) or unplaced,
        rates=shares(events, norm),
        steal=steal,
        run=season.rating("run", run),
        arm=season.rating("outfield_arm", 0),
        catching=Catching(
            season.rating("catcher_arm", usual.arm),
            season.rating("catcher_rating", usual.rating),
            season.rating("T", usual.throwing),
            season.rating("PB", usual.passed_ball),
        ),
    )


def _pitcher(number: int, name: str, season: Season, norm: Events, *, starter: bool) -> Pitcher:
    """A pitcher's card. The files lack his doubles and triples, so he has the league's share."""
    counts = season.counts
    in_the_park = (counts["H"] - counts["HR"]) / (norm.single + norm.double + norm.triple)
    events = _events(counts, in_the_park * norm.double, in_the_park * norm.triple)
    stamina = max(nearest_whole(counts["PA"] / max(counts["G"], 1)), LEAST_STAMINA)
    return Pitcher(number, name, starter, shares(events, norm), stamina, season.rating("hold", 0))


def _rosters(year: Year) -> dict[str, tuple[list[str], list[str]]]:
    """Each team's batters and pitchers, busiest first.

    A player is whichever he did more of, and belongs to the team that he did most of it for.
    """
    teams: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for key in sorted(year.names):
        batted, pitched = (table.get(key, Season()) for table in (year.batting, year.pitching))
        pitches = pitched.appearances > batted.appearances
        if (season := pitched if pitches else batted).appearances:
            batters, pitchers = teams[max(sorted(season.teams), key=season.teams.__getitem__)]
            (pitchers if pitches else batters).append(key)
    for batters, pitchers in teams.values():
        batters.sort(key=lambda key: -year.batting[key].appearances)
        pitchers.sort(key=lambda key: -year.pitching[key].appearances)
    return dict(sorted(teams.items()))


def _league_rates(year: Year, teams: Iterable[tuple[list[str], list[str]]]) -> Events:
    """The league's batting rates, taken from each team's nine busiest batters.

    The regulars play every game here, so the rates of a whole real league, with its reserves and
    its pitchers at bat, would make scoring too easy.
    """
    totals: Counter[str] = Counter()
    for batters, _ in teams:
        for key in batters[: len(POSITIONS)]:
            totals.update(year.batting[key].counts)
    return Events(*(max(rate, _LEAST_RATE) for rate in shares(_batted(totals), USUAL)))


def _thirteen(cards: list[Batter]) -> list[Batter]:
    """The busiest who can cover the field, a second catcher, and then the busiest of the rest."""
    nine = take_the_field(cards, {})
    spare = [card.id for card in cards if card.id not in nine and "C" in card.positions][:1]
    kept = sorted(cards, key=lambda card: card.id not in (*nine, *spare))[:BATTERS]
    return [card for card in cards if card in kept]


def _real_squad(team: str, keys: tuple[list[str], list[str]], year: Year, start: Squads) -> Squad:
    batters, pitchers = keys
    if len(batters) < len(POSITIONS) or len(pitchers) < STARTERS:
        raise Refusal(
            f"{team} has {len(batters)} batter(s) and {len(pitchers)} pitcher(s), and a club needs "
            f"{len(POSITIONS)} and {STARTERS}. Add rows for it, check how its teamID is "
            "spelt, or list the other teams as [[clubs]] and give their number as size."
        )
    cards = _thirteen([_batter(n, key, year, start.norm) for n, key in enumerate(batters)])
    squad = Squad([replace(card, id=n) for n, card in enumerate(cards, start.next_id)], [])
    by_starts = sorted(pitchers, key=lambda key: -year.pitching[key].counts["GS"])
    by_games = sorted(by_starts[STARTERS:], key=lambda key: -year.pitching[key].counts["G"])
    for place, key in enumerate(by_starts[:STARTERS] + by_games[:RELIEVERS]):
        number, season = start.next_id + len(cards) + place, year.pitching[key]
        squad.pitchers.append(
            _pitcher(number, year.names[key], season, start.norm, starter=place < STARTERS)
        )
    return squad


def opening_squads(setup: LeagueSetup, dice: Dice) -> Squads:
    """Real teams where the files have them, and fictional squads for any other clubs."""
    if setup.rosters:
        raise Refusal(
            "A baseball club takes no roster file. Put its players, with its code as their teamID, "
            'in the league\'s own: players = ["Batting.csv", "Pitching.csv"].'
        )
    start = Squads(list(setup.clubs), {}, USUAL, FIRST_ID, name_salt(dice))
    year = Year({}, {}, {}, {}, {})
    if setup.players:
        year = read_year(setup.players, setup.options.year)
    teams = _rosters(year)
    if setup.players:
        start.norm = _league_rates(year, teams.values())
        start.clubs = chosen_clubs(setup, teams)
    for place, club in enumerate(start.clubs):
        if team := team_of(club, teams):
            start.squads[club.code] = _real_squad(team, teams.pop(team), year, start)
            if place >= setup.listed:
                club.name = year.team_names.get(team, club.name)
        else:
            luck = dice.stream("squad", club.code)
            start.squads[club.code] = fictional_squad(luck, start.next_id, start.salt, start.norm)
        start.next_id += SQUAD_SIZE
    return start
