"""Do SPARF's match stories repeat themselves?

    python -m benchmarks.sparf_stories [read]

It plays five seasons of eight computer clubs for each of four seeds. A sentence's pattern is what
is left when its names, numbers, statistics, times and places are blanked out. `read` prints one
club's third season instead.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean, stdev

from benchmarks.measure import Figures
from gm.games.sparf import GAME
from gm.games.sparf.options import SparfOptions
from gm.league import MatchView, PublicView, week
from gm.league.dice import season_key, secret_from_seed
from gm.league.game import LeagueSetup
from gm.league.rosters.fictional_names import with_generated

SEEDS, SEASONS = (1, 2, 3, 4), 5
_SCORE = re.compile(r"\d+\.\d+ \(\d+\)")
_NUMBER = r"\d+(?:st|nd|rd|th)?|one|two|three(?!-| votes)|four|five|six|seven|eight|nine"
_BLANKS = (
    (r"(?:early in|midway through|late in) the \w+ quarter|in extra time", "<time>"),
    (r"(?:three-)?(?:quarter|half) time", "<break>"),
    (
        r"the (?:left|right) pocket|the top of the goal square|\d+ metres(?: on the flank)?",
        "<spot>",
    ),
    (rf"\b(?:{_NUMBER}|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)\b", "<n>"),
    (r"<n> (?:goal|disposal|mark|hit-out|tackle)s?", "<figure>"),
    (r"<n> points?(?: ahead| down)?|(?<=from )level", "<points>"),
    (r"snapped a goal|goaled on the run|goaled with a free|marked and goaled", "<goaled>"),
    (r"A (?:goal|behind) to <player>|A rushed behind", "<score>"),
    (r"(<\w+>)(?:(?:, | and )\1)+", r"\1"),
    (r"<club> lost <player>(?:, while <club> lost <player>)", "<club> lost <player>"),
)


def weeks(seed: int) -> Iterator[PublicView]:
    secret = secret_from_seed(seed)
    founding = LeagueSetup(SparfOptions(pins=True, tags=2), with_generated([], 8))
    played = week.setup(GAME, founding, season_key(secret, 1))
    while (season := played.views.public.coming.season) <= SEASONS:
        played = week.play(GAME, played.snapshot, week.Inputs({}), season_key(secret, season))
        yield played.views.public


def patterns(match: MatchView, clubs: list[str]) -> set[str]:
    """The patterns of a story's sentences, but for the one that gives the score."""
    text = " ".join(match.story)
    names = [line.name for side in (match.home, match.away) for line in side.boxes[0].lines]
    for name in sorted(names, key=len, reverse=True):
        text = text.replace(name, "<player>")
    text = re.sub(f"(?:[Tt]he )?(?:{'|'.join(map(re.escape, clubs))})", "<club>", text)
    sentences = [one for one in re.split(r"(?<=\.) ", text) if not _SCORE.search(one)]
    for shape, blank in _BLANKS:
        sentences = [re.sub(shape, blank, sentence) for sentence in sentences]
    return set(sentences)


def measure() -> None:
    seasons: dict[tuple[int, int, str], list[set[str]]] = defaultdict(list)
    words = []
    for seed in SEEDS:
        for public in weeks(seed):
            for match in public.matches:
                found = patterns(match, [club.name for club in public.standings.clubs])
                words.append(len(" ".join(match.story).split()))
                for club in (match.fixture.home, match.fixture.away):
                    seasons[seed, public.standings.season, club].append(found)
    commonest = []
    for stories in seasons.values():
        pattern, count = Counter(each for story in stories for each in story).most_common(1)[0]
        commonest.append((100 * count / len(stories), pattern))
    shares = [share for share, _ in commonest]
    figures = Figures()
    error = stdev(shares) / len(shares) ** 0.5
    figures.add(f"% of a club's season with its commonest (s.e. {error:.1f})", fmean(shares))
    figures.add(f"The same at worst, of {len(shares)} seasons", max(shares), high=100 / 3)
    print(f"  {max(commonest)[1]}")
    figures.add("Words in a story", fmean(words))
    figures.finish()


def read() -> None:
    for public in weeks(SEEDS[0]):
        for match in public.matches:
            if public.standings.season == 3 and "WOM" in (match.fixture.home, match.fixture.away):
                print(f"== {public.standings.label}", *match.story, sep="\n", end="\n\n")


if __name__ == "__main__":
    if sys.argv[1:] == ["read"]:
        read()
    else:
        measure()
