"""Does scouting pay in SPARF, and does the best choice depend on the opponent?

    python -m benchmarks.sparf_scouting [worth] [opponents] [speed]

`worth` takes every match of three seasons of computer clubs, for each of four seeds, and replays
it from each side: once picked blind, and once with tags, style and lineup chosen from the scouting
report. The opponent plays as it really did, with its changes of lineup and its own tags.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean, stdev

from msgspec import structs

from benchmarks.measure import Figures, cpu_seconds, run_parts
from gm.games.sparf import GAME
from gm.games.sparf.ai import manager
from gm.games.sparf.ai.manager import Briefing
from gm.games.sparf.ai.stand_ins import brief
from gm.games.sparf.engine.match import play_match
from gm.games.sparf.engine.positions import FACES
from gm.games.sparf.engine.record import Side, Tag
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.plan import PlanLine
from gm.games.sparf.players.training import train
from gm.games.sparf.season.week import side_of
from gm.games.sparf.simulate import side_from
from gm.league import week
from gm.league.dice import Dice, season_key, secret_from_seed
from gm.league.game import LeagueSetup
from gm.league.rosters.fictional_names import with_generated

DICE = Dice.from_seed(20)
SEEDS, SEASONS, REPLAYS = (1, 2, 3, 4), 3, 6
TRIAL = 1500


def books(seed: int) -> Iterator[SparfOrderBook]:
    """The order book of each week with matches, before anyone has given an order."""
    secret = secret_from_seed(seed)
    founding = LeagueSetup(SparfOptions(pins=True, tags=2), with_generated([], 8))
    played = week.setup(GAME, founding, season_key(secret, 1))
    while (season := played.views.public.coming.season) <= SEASONS:
        key = season_key(secret, season)
        if played.views.public.coming.fixtures:
            yield week.open_book(GAME, played.snapshot, week.Inputs({}), key)
        played = week.play(GAME, played.snapshot, week.Inputs({}), key)


def picked(book: SparfOrderBook, club: str, briefing: Briefing, *, tags: bool) -> Side:
    """The side that the computer's own lines put on the field."""
    lineup = manager.pick_lineup(briefing)
    book.replay(club, ["CANCEL ALL", *manager.lineup_lines(lineup, str)])
    book.give(club, manager.plan_lines(briefing, list(lineup.values())))
    book.give(club, manager.tag_lines(briefing, lineup, str) if tags else [])
    return side_of(book.state, club, book.instructions(club).routine)[0]


def margin(side: Side, rival: Side, *purpose: str | int) -> int:
    result = play_match(side, rival, DICE.stream(*purpose), neutral=True)
    return result.home.score - result.away.score


def error(values: Sequence[float]) -> float:
    return stdev(values) / len(values) ** 0.5


def worth(figures: Figures) -> None:
    gains: dict[str, list[float]] = {"Style and lineup": [], "Tags, style and lineup": []}
    tags = []
    for seed in SEEDS:
        for book in books(seed):
            league, sides = book.state, {}
            for club in league.teams:
                scouted = brief(book, club, [])
                blind = structs.replace(scouted, opponent={}, rivals={})
                sides[club] = (
                    picked(book, club, blind, tags=False),
                    picked(book, club, scouted, tags=False),
                    picked(book, club, scouted, tags=True),
                )
                book.give(club, manager.training_lines(scouted, sides[club][2].lineup, str))
                train(league.teams[club].players, book.sessions(club))
            for fixture in league.competition.fixtures():
                for club in (fixture.home, fixture.away):
                    rival = sides[fixture.opponent(club)][2]
                    base, *others = (
                        fmean(
                            margin(side, rival, seed, league.now, club, n) for n in range(REPLAYS)
                        )
                        for side in sides[club]
                    )
                    for values, other in zip(gains.values(), others, strict=True):
                        values.append(other - base)
                    tags.append(len(sides[club][2].tags))
    for (name, values), least in zip(gains.items(), (None, 5), strict=True):
        figures.add(f"{name}, in points (s.e. {error(values):.1f})", fmean(values), least)
    figures.add(f"Tags a side, over {len(tags)} sides", fmean(tags))


def with_star(position: str) -> Side:
    rival = side_from("skill=40", "VIS", "Visitors", 201)
    rival.lineup[position].change((40, 10, 0, 40))
    return rival


def opponents(figures: Figures) -> None:
    """One side of skill 40, with a stopper in the pocket, tries five plans on five opponents."""
    plain = side_from("skill=40", "HOM", "Hosts", 101)
    stopper = plain.lineup["LBP"]
    stopper.change((-5, -5, 10, -5))
    rivals = {
        "balanced": side_from("skill=40,scramble=70,mark=25", "VIS", "Visitors", 201),
        "long": side_from("skill=40,mark=10,defense=65", "VIS", "Visitors", 201),
        "short": side_from("skill=40,mark=65,defense=15", "VIS", "Visitors", 201),
        "tag CHF": with_star("CHF"),
        "tag RUCK": with_star("RUCK"),
    }
    for best, rival in rivals.items():
        margins = {}
        for plan in rivals:
            if position := plan.partition(" ")[2]:
                tag = Tag(rival.lineup[position].id, stopper.id, FACES[position])
                side = structs.replace(plain, tags=[tag])
            else:
                side = structs.replace(plain, plan=[PlanLine("STYLE", style=plan)])
            margins[plan] = [margin(side, rival, best, n) for n in range(TRIAL)]
        print("  " + ", ".join(f"{plan} {fmean(found):+.1f}" for plan, found in margins.items()))
        runner_up = max((found for plan, found in margins.items() if plan != best), key=fmean)
        edges = [one - other for one, other in zip(margins[best], runner_up, strict=True)]
        figures.add(f"Edge of {best} where it suits (s.e. {error(edges):.1f})", fmean(edges), 0.5)


def speed(figures: Figures) -> None:
    plain = side_from("", "HOM", "Hosts", 101), side_from("", "VIS", "Visitors", 201)
    tagging = [
        structs.replace(
            side, tags=[Tag(other.lineup[at].id, side.lineup[by].id) for at, by in pairs]
        )
        for side, other, pairs in (
            (*plain, (("CHF", "LBP"), ("RUCK", "RUCK"))),
            (*plain[::-1], (("FF", "FB"), ("ROVER", "RBP"))),
        )
    ]

    def seconds(pair: Sequence[Side]) -> float:
        return cpu_seconds(lambda: [margin(pair[0], pair[1], "speed", n) for n in range(50)])

    without, tagged = map(
        min, zip(*((seconds(plain), seconds(tagging)) for _ in range(30)), strict=True)
    )
    figures.add("CPU for a match with four tags, over one with none", tagged / without, high=1.05)


if __name__ == "__main__":
    run_parts(worth, opponents, speed)
