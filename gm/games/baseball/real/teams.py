"""Real teams as squads of 25, and the league rates under which they score as their year did."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from statistics import fmean

from msgspec.structs import replace

from gm.games.baseball.orders.plan import best_lineup, best_rotation, take_the_field
from gm.games.baseball.players.cards import (
    BATTERS,
    POSITIONS,
    SQUAD_SIZE,
    USUAL_ERRORS,
    Batter,
    Customs,
    Events,
    RealUse,
    Squad,
)
from gm.games.baseball.real.tables import Note
from gm.games.baseball.real.year import Year
from gm.league import listing

FEWEST_BATTERS = 6
"""With fewer, or with no pitcher, a team is left out rather than made up with invented players."""
_STAR_POWER = 4
"""How steeply quality counts beside playing time, so that an injured star outranks a reserve."""
_RESERVES_USE = RealUse(0.2)
_TIRING = Events(1.02, 1, 1.02, 1.02, 1.02, 1.02, 1)
"""What tired pitchers add over a season, which real pitchers' figures already hold."""
_ADVANCES = Events(0.1, 0, 0.8, 2.1, 3.4, 1.8, 0)
_ENGINES_YIELD = 0.96
_USUAL_CORRECTION = 0.985
"""For files that do not count runs: the engine scores a little more than real teams do."""


@dataclass
class Roster:
    """Everyone who did most of his playing for a team, busiest first."""

    batters: list[str] = field(default_factory=list)
    pitchers: list[str] = field(default_factory=list)

    @property
    def can_play(self) -> bool:
        return len(self.batters) >= FEWEST_BATTERS and bool(self.pitchers)


def rosters(year: Year) -> dict[str, Roster]:
    teams: dict[str, Roster] = defaultdict(Roster)
    for key in sorted(year.names, key=lambda key: (year.names[key], key)):
        if year.bats(key):
            teams[year.team(key)].batters.append(key)
        if year.pitches(key):
            teams[year.team(key)].pitchers.append(key)
    for roster in teams.values():
        roster.batters.sort(key=lambda key: -year.batting[key].appearances)
        roster.pitchers.sort(key=lambda key: -year.pitching[key].appearances)
    return {team: teams[team] for team in sorted({*year.team_batting, *year.team_pitching})}


def _kept_batters(year: Year, keys: list[str]) -> list[str]:
    """The most valuable who can cover the field, a second catcher, and the best of the rest."""

    def worth(card: Batter) -> float:
        quality = card.rates.threat / year.rates.threat
        return year.batting[keys[card.id]].appearances * quality**_STAR_POWER

    cards = sorted((year.batter(n, key) for n, key in enumerate(keys)), key=worth, reverse=True)
    nine = take_the_field(cards, {})
    spare = [card.id for card in cards if card.id not in nine and "C" in card.positions][:1]
    kept = sorted(cards, key=lambda card: card.id not in (*nine, *spare))[:BATTERS]
    return [keys[n] for n in sorted(card.id for card in kept)]


def _kept_pitchers(year: Year, keys: list[str]) -> list[str]:
    """Those with most starts, for the rotation, and then the most valuable of the rest."""

    def worth(key: str) -> float:
        quality = year.rates.threat / year.pitcher(0, key).rates.threat
        return year.pitching[key].appearances * quality**_STAR_POWER

    by_starts = sorted(keys, key=lambda key: -year.pitching[key].counts["GS"])
    others = sorted(by_starts[year.rotation :], key=worth, reverse=True)
    return (by_starts[: year.rotation] + others)[: SQUAD_SIZE - BATTERS]


def real_squad(year: Year, team: str, roster: Roster, spares: Squad, note: Note) -> Squad:
    """The team's squad. It takes the numbers of `spares`, and their reserves if it lacks nine."""
    batters, pitchers = _kept_batters(year, roster.batters), _kept_pitchers(year, roster.pitchers)
    era = Customs(dh=year.has_dh(team), starters=year.rotation)
    squad = Squad([], [], errors=year.error_share(team), era=era)
    numbers, batting_as = iter(spares.names), {}
    for key in batters:
        batting_as[key] = number = next(numbers)
        squad.batters.append(year.batter(number, key))
        squad.real[number] = year.batters_use(key)
    invented = spares.batters[len(POSITIONS) :][: max(len(POSITIONS) - len(batters), 0)]
    for spare in invented:
        squad.batters.append(replace(spare, id=(number := next(numbers)), positions=()))
        squad.real[number] = _RESERVES_USE
    for key in pitchers:
        squad.pitchers.append(year.pitcher(number := next(numbers), key))
        squad.real[number] = replace(year.pitchers_use(key), bats_as=batting_as.get(key, 0))
    if invented:
        names = listing([card.name for card in invented])
        note("estimated", f"{team} has too few batters, so it gets the invented {names}.")
    if both := [year.names[key] for key in pitchers if key in batters]:
        note("joined", f"{team} has both a batter's and a pitcher's card for {listing(both)}.")
    kept = {*batters, *pitchers}
    if rest := [key for key in dict.fromkeys(roster.batters + roster.pitchers) if key not in kept]:
        note("left out", f"{team} has no room for {listing([year.names[key] for key in rest])}.")
    return squad


def _mean(weighted: Iterable[tuple[Events, float]]) -> list[float]:
    totals = [0.0] * len(Events._fields)
    for rates, weight in weighted:
        totals = [total + weight * rate for total, rate in zip(totals, rates, strict=True)]
    return [total / sum(totals) for total in totals]


def _at_bat(squad: Squad) -> Iterable[tuple[Events, float]]:
    """The rates of those who will bat, each with his share of a place in the order."""
    places = len(POSITIONS) - (not squad.customs.dh)
    if squad.customs.real_use:
        use = {card.id: squad.real[card.id].starts for card in squad.batters}
    else:
        use = {number: 1 for number, _ in best_lineup(squad)}
    for number, share in use.items():
        yield squad.batter(number).rates, places * share / (sum(use.values()) or 1)
    if not squad.customs.dh:
        for number in (rotation := best_rotation(squad)):
            yield squad.real[number].bats or squad.batters[-1].rates, 0.8 / len(rotation)


def _on_the_mound(squad: Squad) -> Iterable[tuple[Events, float]]:
    """The rates of those who will pitch, each with his share of the batters."""
    rotation, use = best_rotation(squad), {}
    for card in squad.pitchers:
        real = squad.real[card.id]
        starts = real.starts if squad.customs.real_use else (card.id in rotation) / len(rotation)
        use[card.id] = starts * card.stamina + real.relief + 0.01
    return [(card.rates, use[card.id] / sum(use.values())) for card in squad.pitchers]


def _scaled(rates: Events, factor: float) -> Events:
    """The rates, with every way of reaching base that many times as likely."""
    outs = (rates.strikeout, rates.other)
    walk, _, *hits, _ = (factor * rate for rate in rates)
    whole = walk + sum(hits) + sum(outs)
    return Events(*(rate / whole for rate in (walk, outs[0], *hits, outs[1])))


def runs_for_an_out(rates: Events, errors: float) -> float:
    """What the engine scores at these rates, in the form of David Smyth's Base Runs."""
    muffed = rates.other * errors / (100 - USUAL_ERRORS + errors)
    runners, outs = rates.on_base + muffed - rates.homer, 1 - rates.on_base - muffed
    advances = (
        sum(rate * worth for rate, worth in zip(rates, _ADVANCES, strict=True)) + 0.8 * muffed
    )
    return _ENGINES_YIELD * (runners * advances / (advances + outs) + rates.homer) / outs


def _target(year: Year, errors: float) -> Events:
    """The year's rates, moved a little if the engine would turn them into more or fewer runs."""
    real = year.runs_for_an_out
    if not real:
        return _scaled(year.rates, _USUAL_CORRECTION)
    choices = (_scaled(year.rates, 1 + step / 500) for step in range(-40, 41))
    return min(choices, key=lambda rates: abs(runs_for_an_out(rates, errors) - real))


def league_norm(year: Year, squads: Collection[Squad]) -> Events:
    """The rates that cards are measured against, set so that the league bats as its year did.

    Squads of 25 are better than whole teams, at bat and on the mound. An event's weight is batter
    times pitcher over this norm, so the norm is the squads' two means over the real rate.
    """
    batting = _mean(pair for squad in squads for pair in _at_bat(squad))
    pitching = _mean(pair for squad in squads for pair in _on_the_mound(squad))
    target = _target(year, fmean(squad.errors for squad in squads))
    parts = zip(batting, pitching, _TIRING, target, strict=True)
    norm = [max(bat * arm * tiring / real, 0.0001) for bat, arm, tiring, real in parts]
    return Events(*(round(rate / sum(norm), 5) for rate in norm))
