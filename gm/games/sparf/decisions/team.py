"""The side, its training and its tactics, as the assistant puts them to a manager."""

from collections.abc import Iterator

from gm.games.sparf.ai import manager
from gm.games.sparf.ai.manager import Briefing, worth
from gm.games.sparf.decisions.market import ASSISTANT
from gm.games.sparf.engine.match_ups import best_style, style_gains
from gm.games.sparf.engine.positions import NAMES, rating
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.plan import STYLES
from gm.games.sparf.orders.warnings import name_groups
from gm.games.sparf.orders.wear import wearing_groups
from gm.league import Decision, Importance, listing, plural, surname

MUCH_BETTER = 6
"""Points of rating by which a man out of the side must beat one in it, to be mentioned."""
_SOON = 2
_FEWEST_COACHES = 4
_SMALLEST_FRINGE = 5
_USEFUL_GAIN = 3
"""Points of margin."""


def left_out(book: SparfOrderBook, club: str, briefing: Briefing) -> Iterator[Decision]:
    """A much better fit player is out of the side, because the manager has named another."""
    if briefing.opponent is None:
        return
    side, routine = book.selection(club).lineup, book.instructions(club).routine
    playing = {player.id for player in side.values()}
    named = {at: rating(side[at], at) for at in routine.lineup if at in side}
    gaps = [
        (rating(player, position) - to_beat, position, player)
        for player in briefing.players
        if player.can_play and player.id not in playing and player.id not in routine.rests
        for position, to_beat in named.items()
    ]
    if not gaps:
        return
    gap, position, player = max(gaps, key=lambda entry: entry[0])
    if gap >= MUCH_BETTER:
        yield Decision(
            f"{player.name} is out of the side",
            f"He is fit, and much better at {NAMES[position]} than "
            f"{surname(side[position].name)}: {rating(player, position):.0f} against "
            f"{rating(side[position], position):.0f} on the skills that it needs.",
            [f"{position} {book.reader(club).own.short(player.id)}"],
            Importance.URGENT,
            otherwise=["LINEUP AUTO"],
        )


def worn_out(book: SparfOrderBook, club: str, briefing: Briefing) -> Iterator[Decision]:
    """The manager's own standing drills are about to wear a group out."""
    routine = book.instructions(club).routine
    wearing = [one for one in wearing_groups(book.state, club, routine) if one.weeks <= _SOON]
    if wearing:
        yield Decision(
            "Ease off in training",
            f"Your drills are wearing out {name_groups([one.coach for one in wearing])}, and tired "
            "players play worse and get hurt. A cycle works a group hard only while it is fresh.",
            [one.cycle for one in wearing],
            Importance.PRESSING,
            replaces="tired players get hurt. To ease off",
        )


def fringe_group(book: SparfOrderBook, club: str, briefing: Briefing) -> Iterator[Decision]:
    """Give the fringe players one coach, which leaves the best in small groups."""
    coach, routine = briefing.coaches, book.instructions(club).routine
    if coach < _FEWEST_COACHES or routine.others or routine.drills or set(routine.groups) - {coach}:
        return
    squad = sorted(briefing.players, key=lambda player: -worth(player, ASSISTANT))
    fringe = sorted(player.id for player in squad[ASSISTANT.favoured :])
    grouped = routine.groups.get(coach, [])
    changes = len(set(fringe) ^ set(grouped))
    if len(fringe) >= _SMALLEST_FRINGE and changes > 2:
        yield Decision(
            "Your fringe has changed" if grouped else "Give your best more coaching",
            f"With your {len(fringe)} fringe players under one coach, your best train in smaller "
            "groups and learn faster.",
            [f"GROUP {coach} {', '.join(map(book.reader(club).own.short, fringe))}"],
            Importance.USEFUL,
        )


def own_style(book: SparfOrderBook, club: str, briefing: Briefing) -> Iterator[Decision]:
    if briefing.opponent is None or briefing.rivals or book.instructions(club).routine.plan:
        return
    for line in manager.plan_lines(briefing, list(book.selection(club).lineup.values())):
        style = line.split()[1]
        yield Decision(f"Your side suits the {style} game", STYLES[style], [line], Importance.TIP)


def worthwhile_tags(book: SparfOrderBook, club: str, briefing: Briefing) -> Iterator[Decision]:
    match_ups = book.lineup_view(club).match_ups
    if worth_it := [match_up for match_up in match_ups if match_up.order]:
        gain = sum(match_up.gain for match_up in worth_it)
        pairs = [f"{surname(one.name)} on their {NAMES[one.theirs.position]}" for one in worth_it]
        yield Decision(
            f"Shut down {listing([surname(one.theirs.name) for one in worth_it])}",
            f"Putting {listing(pairs)} should be worth about {plural(gain, 'point')} this week.",
            [match_up.order for match_up in worth_it],
            Importance.USEFUL if gain >= _USEFUL_GAIN else Importance.TIP,
        )


def style_for_opponent(book: SparfOrderBook, club: str, briefing: Briefing) -> Iterator[Decision]:
    """Offered only where the new line would replace no more of a plan than a bare style."""
    plan, side = book.instructions(club).routine.plan, book.selection(club).lineup
    bare = all(line.verb == "STYLE" and not line.condition.tests for line in plan)
    if not (briefing.options.match_plans and briefing.rivals and side and bare):
        return
    gains, style = style_gains(side, briefing.rivals), best_style(side, briefing.rivals)
    now = gains.get(plan[0].style if plan else "balanced")
    if now is not None and (gain := round(gains[style] - now)) >= 2:
        yield Decision(
            f"The {style} game suits this match",
            f"Against their last side it should be worth about {plural(gain, 'point')}. A style "
            "stands until you change it.",
            [f"STYLE {style}"],
            Importance.USEFUL if gain >= _USEFUL_GAIN else Importance.TIP,
        )
