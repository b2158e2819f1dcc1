"""The SPARF match engine: is it like real football, do choices matter, and is it quick?

    python -m benchmarks.sparf_engine [realism] [choices] [styles] [speed] [weights]

With no argument it runs the first four. `weights` fits positions.WEIGHTS afresh and prints it.

The real figures are of the VFL/AFL home-and-away rounds of 1987-95, computed from Adam Kareen's
AFL-Data-Analysis (github.com/akareen/AFL-Data-Analysis, MIT), which draws on afltables.com.
"""

from collections.abc import Iterator
from statistics import correlation, fmean, pstdev

from benchmarks.measure import Figures, cpu_seconds, run_parts, yardstick
from gm.games.sparf.engine.match import play_match
from gm.games.sparf.engine.positions import POSITIONS, WEIGHTS
from gm.games.sparf.engine.record import MatchResult, Side, SideResult
from gm.games.sparf.orders.plan import STYLES
from gm.games.sparf.players.player import SKILLS, Player
from gm.games.sparf.simulate import side_from
from gm.games.sparf.story.match_story import write_story
from gm.games.sparf.story.telling import Telling
from gm.games.sparf.views.boxscore import match_view
from gm.league.competition.fixtures import Fixture
from gm.league.dice import Dice

DICE = Dice.from_seed(1991)
MATCHES = 3000
TRIAL = 1500
"""Matches behind each comparison, whose margin then has a standard error of about one point."""


def sides(home: str, away: str) -> tuple[Side, Side]:
    return side_from(home, "HOM", "Hosts", 101), side_from(away, "VIS", "Visitors", 201)


def played(home: str, away: str, count: int, *, neutral: bool = True) -> Iterator[MatchResult]:
    pair = sides(home, away)
    return (play_match(*pair, DICE.stream(home, away, n), neutral=neutral) for n in range(count))


def margin(result: MatchResult) -> int:
    return result.home.score - result.away.score


def worth(spec: str) -> float:
    """The mean margin against a plain side of skill 25, on neutral ground."""
    return fmean(map(margin, played(spec, "", TRIAL)))


def quarter_leads(result: MatchResult) -> list[int]:
    pairs = zip(result.home.periods, result.away.periods, strict=True)
    return [6 * (home[0] - away[0]) + home[1] - away[1] for home, away in pairs]


def total(teams: list[SideResult], figure: str) -> float:
    return fmean(sum(getattr(line, figure) for line in team.players) for team in teams)


def realism(figures: Figures) -> None:
    results = list(played("", "", MATCHES, neutral=False))
    teams = [team for result in results for team in result.sides]
    margins = [margin(result) for result in results]
    goals, behinds = fmean(t.goals for t in teams), fmean(t.behinds for t in teams)
    figures.add("Points (real 99.6)", fmean(team.score for team in teams), 94, 105)
    figures.add("Goals / scoring shots (.521)", goals / (goals + behinds), 0.5, 0.55)
    for name, figure, low, high in (
        ("Kicks (200)", "kicks", 180, 220),
        ("Handballs (108)", "handballs", 92, 124),
        ("Marks (68)", "marks", 58, 78),
        ("Tackles (26)", "tackles", 20, 32),
        ("Clean hit-outs (19)", "hitouts", 14, 26),
        ("Frees (25)", "frees", 19, 31),
        ("Injuries (the rules: 1/3)", "stretchered", 0.3, 0.37),
    ):
        figures.add(name, total(teams, figure), low, high)
    top = fmean(max(line.goals for line in team.players) for team in teams)
    figures.add("Top scorer's goals (4.4)", top, 3.7, 5)
    figures.add("Home margin (9)", fmean(margins), 6, 12)
    figures.add("Its standard deviation (39.6)", pstdev(margins), 34, 44)
    figures.add("Draws, % (0.9)", 100 * margins.count(0) / MATCHES, 0.4, 1.8)
    worn = played("age=2,fatigue=4", "age=2,fatigue=4", TRIAL)
    injuries = total([team for result in worn for team in result.sides], "stretchered")
    figures.add("Injuries at age 2 with fatigue 4", injuries, 4 * 0.3, 4 * 0.37)
    for skill in (12, 60):
        level = played(f"skill={skill}", f"skill={skill}", TRIAL // 3)
        points = fmean(team.score for result in level for team in result.sides)
        figures.add(f"Points between sides of skill {skill}", points, 82, 125)
    finer_points(figures, results, teams)


def finer_points(figures: Figures, results: list[MatchResult], teams: list[SideResult]) -> None:
    """Each must be within 15% of the real figure."""
    behinds = fmean(team.behinds for team in teams)
    leads = [quarter_leads(result) for result in results]
    for name, real, value in (
        ("SD of a side's points", 27.8, pstdev(team.score for team in teams)),
        ("SD of its kicks", 20.9, pstdev(sum(p.kicks for p in t.players) for t in teams)),
        ("Rushed share of behinds", 0.149, 1 - total(teams, "behinds") / behinds),
        ("Goalkickers", 7.5, fmean(sum(p.goals > 0 for p in t.players) for t in teams)),
        ("Most disposals", 29.6, fmean(max(p.disposals for p in t.players) for t in teams)),
        ("Home wins", 0.583, fmean(lead[3] > 0 for lead in leads)),
        *(
            (f"Leader after Q{n + 1} wins", real, fmean(q[n] * q[3] > 0 for q in leads if q[n]))
            for n, real in enumerate((0.694, 0.787, 0.865))
        ),
    ):
        figures.add(f"{name} ({real})", value, round(0.85 * real, 3), round(1.15 * real, 3))
    fixed = fmean(line.fatigue_gain <= 1 for team in teams for line in team.players[:15])
    mobile = fmean(1 <= line.fatigue_gain <= 3 for team in teams for line in team.players[15:18])
    figures.add("Fixed players who gain 0 or 1 fatigue", fixed, 0.8)
    figures.add("Followers who gain 1 to 3", mobile, 0.8)


def specialist(number: int, position: str) -> Player:
    """Skills that average 25, shaped by football sense and not by the engine's own weights."""
    if position == "RUCK":
        skills = (55, 20, 10, 15)
    elif position in ("LW", "C", "RW", "ROVER", "RUCKROVER"):
        skills = (10, 45, 20, 25)
    elif position in POSITIONS[:6]:
        skills = (35, 20, 5, 40)
    else:
        skills = (25, 15, 50, 10)
    return Player(number, f"Player {number}", 0, 0, *skills)


def placed_against_shuffled(trial: int) -> int:
    luck = DICE.stream("specialists", trial)
    placed = {key: specialist(101 + n, key) for n, key in enumerate(POSITIONS)}
    others = luck.shuffled(specialist(201 + n, key) for n, key in enumerate(POSITIONS))
    shuffled = dict(zip(POSITIONS, others, strict=True))
    pair = Side("HOM", "Placed", placed), Side("VIS", "Shuffled", shuffled)
    return margin(play_match(*pair, luck, neutral=True))


def choices(figures: Figures) -> None:
    figures.add("+5 in every skill, in points", worth("skill=30"), 14, 32)
    values = {skill: worth(f"{skill}=40") for skill in SKILLS}
    for skill, value in values.items():
        figures.add(f"+15 {skill}", value, 8)
    figures.add("Best skill over worst", max(values.values()) / min(values.values()), high=2.4)
    figures.add("Cost of fatigue 8", -worth("fatigue=8"), 8)
    placed = fmean(placed_against_shuffled(trial) for trial in range(TRIAL))
    figures.add("Specialists in place, over the same shuffled", placed, 3)


def styles(figures: Figures) -> None:
    """Each style must beat the other three somewhere, which also shows that none always does."""
    even = {
        style: [quarter_leads(result) for result in played(f"style={style}", "", MATCHES)]
        for style in STYLES
    }
    margins = {style: fmean(leads[3] for leads in even[style]) for style in STYLES}
    best_by(figures, "balanced", "an even side, in points", margins)
    for best, who, spec in (
        ("long", "strong marks", "mark=50,scramble=15,kick=15"),
        ("short", "quick, clean kicks", "mark=10,scramble=40,kick=40"),
    ):
        best_by(figures, best, who, {style: worth(f"{spec},style={style}") for style in STYLES})
    held = {style: 100 * fmean(map(quarters_held, even[style])) for style in STYLES}
    best_by(figures, "flood", "holding 18 points for a quarter, %", held)


def quarters_held(leads: list[int]) -> float:
    return fmean(after - before > -18 for before, after in zip([0, *leads], leads, strict=False))


def best_by(figures: Figures, best: str, who: str, values: dict[str, float]) -> None:
    print("  " + ", ".join(f"{style} {value:.1f}" for style, value in values.items()))
    runner_up = max(value for style, value in values.items() if style != best)
    figures.add(f"Edge of {best}: {who}", values[best] - runner_up, 0.5)


def speed(figures: Figures) -> None:
    """Each is the best of ten short runs, as the yardstick is the best of its own."""
    pair, fixture = sides("", ""), Fixture("HOM", "VIS")

    def matches() -> None:
        for number in range(30):
            play_match(*pair, DICE.stream("speed", number))

    def round_with_views() -> None:
        for number in range(9):
            result = play_match(*pair, DICE.stream("speed", number))
            match_view(fixture, result, DICE.stream("story", number))
            write_story(Telling(fixture, result, number), DICE.stream("result", number))

    runs = [(yardstick(), cpu_seconds(matches), cpu_seconds(round_with_views)) for _ in range(10)]
    yard, thirty, nine = map(min, zip(*runs, strict=True))
    figures.add("Matches a yardstick, with events and box scores", 30 * yard / thirty, 26)
    figures.add("Yardsticks for nine matches with their stories", nine / yard, high=0.45)


def weights(figures: Figures, matches: int = 30_000, swing: int = 20) -> None:
    """Toss a coin for each skill of each player, 5 or 45, and see how the margin follows it."""
    pair = sides("", "")
    sums = {position: [0.0] * len(SKILLS) for position in POSITIONS}
    for number in range(matches):
        luck = DICE.stream("weights", number)
        for side in pair:
            for player in side.lineup.values():
                for skill in SKILLS:
                    setattr(player, skill, 25 + luck.choice((-swing, swing)))
        lead = margin(play_match(*pair, luck, neutral=True))
        for side, sign in zip(pair, (1, -1), strict=True):
            for position, player in side.lineup.items():
                for index, skill in enumerate(player.skills):
                    sums[position][index] += sign * lead * (skill - 25)
    fitted, used = [], []
    for position in POSITIONS:
        twin = {"L": "R", "R": "L"}.get(position[0], "") + position[1:]
        rows = zip(sums[position], sums.get(twin, sums[position]), strict=True)
        row = tuple(round((own + other) / (4 * matches * swing**2), 3) for own, other in rows)
        if twin not in WEIGHTS or position[0] == "L":
            print(f'    "{position}": {row},')
        fitted += row
        used += WEIGHTS[position]
    figures.add("Correlation of WEIGHTS with this fit", correlation(fitted, used), 0.95)


if __name__ == "__main__":
    run_parts(realism, choices, styles, speed, on_request=[weights])
