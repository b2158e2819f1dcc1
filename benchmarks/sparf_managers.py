"""The computer manager against clubs that play badly, and against clubs that try a trick.

    python -m benchmarks.sparf_managers [RIVAL...]

Four clubs of eight follow the rival's plan for five seasons, and then the league is played again
from the same seed with the other four following it. In all that its plan leaves open, a rival does
what the computer would. Only matches between the two camps count, and a draw is no win.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import structs

from benchmarks.measure import Figures
from gm.games.sparf import GAME
from gm.games.sparf.ai import bids, manager, stand_ins
from gm.games.sparf.ai.manager import Briefing
from gm.games.sparf.ai.stand_ins import brief
from gm.games.sparf.engine.positions import POSITIONS, WEIGHTS
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.orders.parse import drill_order
from gm.games.sparf.orders.training_groups import assistants_split, effort_for
from gm.games.sparf.players.player import SKILLS, Player
from gm.games.sparf.players.training import points
from gm.games.sparf.state import Drill
from gm.games.sparf.views import outlook
from gm.league import week
from gm.league.dice import Stream, season_key, secret_from_seed
from gm.league.game import LeagueSetup
from gm.league.rosters.fictional_names import with_generated
from gm.league.week_steps import NextSeason

SEASONS = 5
SEED = 1
Part = Callable[[Briefing, Stream], Iterable[str]]


def usual_lineup(club: Briefing, luck: Stream) -> list[str]:
    lineup = manager.pick_lineup(club)
    plan = manager.plan_lines(club, list(lineup.values()))
    return [*manager.lineup_lines(lineup, str), *plan, *manager.tag_lines(club, lineup, str)]


def usual_training(club: Briefing, luck: Stream) -> Iterator[str]:
    return manager.training_lines(club, manager.pick_lineup(club), str)


def usual_deals(club: Briefing, luck: Stream) -> Iterator[str]:
    return stand_ins.deal_lines(club, str, luck)


def nothing(club: Briefing, luck: Stream) -> list[str]:
    return []


def at_effort(change: Callable[[int], int]) -> Part:
    def lines(club: Briefing, luck: Stream) -> Iterator[str]:
        for line in usual_training(club, luck):
            words = line.split()
            if words[0] == "TRAIN":
                words[2] = str(change(int(words[2])))
            yield " ".join(words)

    return lines


def random_lineup(club: Briefing, luck: Stream) -> list[str]:
    fit = luck.shuffled(player for player in club.players if player.can_play)
    return manager.lineup_lines(dict(zip(POSITIONS, fit, strict=False)), str)


def in_style(style: str) -> Part:
    def lines(club: Briefing, luck: Stream) -> list[str]:
        return [*(line for line in usual_lineup(club, luck) if not line.startswith("STYLE")), style]

    return lines


def best_first(club: Briefing) -> list[Player]:
    able = [player for player in club.players if player.can_train]
    return sorted(able, key=lambda player: -manager.worth(player, club.character))


def drill_for(group: Sequence[Player]) -> Drill:
    effort = effort_for(group)
    return Drill(effort, assistants_split(group, points(len(group), effort)))


def group_lines(groups: Sequence[Sequence[Player]], drill: Callable = drill_for) -> Iterator[str]:
    for coach, group in enumerate(filter(None, groups), 1):
        yield f"GROUP {coach} {', '.join(str(player.id) for player in group)}"
        yield drill_order(coach, drill(group)).text


def chunks(players: list[Player], size: int) -> list[list[Player]]:
    """Those equally tired go together, so that each group's effort suits all of it."""
    players = sorted(players, key=lambda player: player.fatigue)
    return [players[start : start + size] for start in range(0, len(players), size)]


def sixteen_in_pairs(club: Briefing, luck: Stream) -> Iterator[str]:
    return group_lines(chunks(best_first(club)[:16], 2))


def seven_stars(club: Briefing, luck: Stream) -> Iterator[str]:
    squad = best_first(club)
    return group_lines([*chunks(squad[:7], 1), squad[7:]])


def pairs_rest_together(club: Briefing, luck: Stream) -> Iterator[str]:
    """Every coach but one works a fresh pair, and that one rests everybody else."""
    squad = best_first(club)
    fresh = [player for player in squad[:18] if player.fatigue <= 2][:14]
    return group_lines([*chunks(fresh, 2), [player for player in squad if player not in fresh]])


def specialists(club: Briefing, luck: Stream) -> Iterator[str]:
    """The computer's groups, with every gain put into the two skills that their places need."""
    places = {player.id: place for place, player in manager.pick_lineup(club).items()}
    players = {player.id: player for player in club.players}
    lines = list(usual_training(club, luck))
    for group, train in zip(lines[::2], lines[1::2], strict=True):
        _, coach, effort, *_ = train.split()
        members = [players[int(word.strip(","))] for word in group.split()[2:]]
        needs = [
            sum(WEIGHTS[places.get(p.id, "C")][skill] * (p.skills[skill] < 90) for p in members)
            for skill in range(len(SKILLS))
        ]
        split = tuple(int(need >= sorted(needs)[2]) for need in needs)
        yield group
        yield drill_order(int(coach), Drill(4, split)).text if effort == "+4" else train


def with_character(**habits: float) -> Callable[[Briefing], Briefing]:
    return lambda club: structs.replace(club, character=club.character._replace(**habits))


def smallest_squad(club: Briefing, luck: Stream) -> Iterator[str]:
    """It still bids, and then cuts back to the least that the rules allow."""
    least = club.options.min_roster
    spare = len(club.players) + len(club.arrivals) - least
    worst = sorted(club.players, key=lambda player: manager.worth(player, club.character))
    yield from (f"CUT {player.id}" for player in worst[: max(spare, 0)])
    yield from (f"FARM {player.id}" for player in bids.farm_needs(club, least))
    yield from (line for line in usual_deals(club, luck) if line.startswith("BID"))


def farm_churn(club: Briefing, luck: Stream) -> Iterator[str]:
    yield from (line for line in usual_deals(club, luck) if not line.startswith("FARM"))
    yield from (f"FARM {player.id}" for player in club.farm[:1])


def adapted(part: Part, **habits: float) -> Part:
    return lambda club, luck: part(with_character(**habits)(club), luck)


def hard_pre_season(club: Briefing, luck: Stream) -> Iterable[str]:
    """All-out in the pre-season, when nobody can be injured."""
    part = at_effort(lambda _: 4) if club.opponent is None else usual_training
    return part(club, luck)


def rival(
    least: float,
    lineup: Part = usual_lineup,
    train: Part = usual_training,
    deal: Part = usual_deals,
) -> tuple[float, tuple[Part, ...]]:
    return least, (lineup, train, deal)


RIVALS = {
    "always +4": rival(60, train=at_effort(lambda _: 4)),
    "never above 0": rival(60, train=at_effort(lambda effort: min(effort, 0))),
    "random lineup": rival(60, lineup=random_lineup),
    "22 players, 16 in pairs": rival(40, train=sixteen_in_pairs, deal=smallest_squad),
    "22 players, all coached": rival(40, deal=smallest_squad),
    "seven stars alone": rival(40, train=seven_stars),
    "pairs that rest together": rival(40, train=pairs_rest_together),
    "only 14 favoured": rival(40, train=adapted(usual_training, favoured=14)),
    "two skills a position": rival(40, train=specialists),
    "+4 all pre-season": rival(40, train=hard_pre_season),
    "trains tired": rival(40, train=adapted(usual_training, fresh=6)),
    "a farm player a week": rival(40, deal=farm_churn),
    "bids all it has": rival(40, deal=adapted(usual_deals, boldness=1.0, ageism=0.5)),
    "a squad of 35": rival(40, deal=adapted(usual_deals, squad=35)),
    "always long": rival(40, lineup=in_style("STYLE long")),
    "always short": rival(40, lineup=in_style("STYLE short")),
    "always flood": rival(40, lineup=in_style("STYLE flood")),
    "sends nothing": rival(40, nothing, nothing, nothing),
}
"""For each rival: the share of matches that the computer must win, and what the rival does."""


def results(parts: Sequence[Part], seed: int, first: int) -> Iterator[bool]:
    """Whether the computer won, for each match against a rival in one league."""
    secret, clubs = secret_from_seed(seed), with_generated([], 8)
    rivals = [club.code for club in clubs[first::2]]
    inputs = week.Inputs(dict.fromkeys(rivals, "manager"))
    played = week.setup(
        GAME, LeagueSetup(SparfOptions(pins=True, tags=2), clubs), season_key(secret, 1)
    )
    snapshot, public = played.snapshot, played.views.public
    while public.coming.season <= SEASONS:
        book = week.open_book(GAME, snapshot, inputs, season_key(secret, public.coming.season))
        for code in rivals:
            club = brief(book, code, outlook.market_list(book.state))
            luck = book.dice.stream("rival", code)
            lines = [line for part in parts for line in part(club, luck)]
            check = book.replay(code, ["LINEUP AUTO", "TRAIN AUTO", *lines])
            if check.problems:
                sys.exit(f"The rival's orders were refused: {check.problems[0]}")
        public = GAME.week_type(book).play(NextSeason()).public
        snapshot = week.save(GAME, book.state)
        for match in public.matches:
            if (match.fixture.home in rivals) != (match.fixture.away in rivals):
                yield match.winner is not None and match.winner not in rivals


def main() -> None:
    figures = Figures()
    for name in sys.argv[1:] or RIVALS:
        least, parts = RIVALS[name]
        wins = [won for first in (0, 1) for won in results(parts, SEED, first)]
        share = 100 * sum(wins) / len(wins)
        figures.add(f"% won against {name} ({len(wins)} matches)", share, low=least)
    figures.finish()


if __name__ == "__main__":
    main()
