"""What a manager's letter puts to him: his draft list, a signing, and tactics that he lacks."""

from collections.abc import Iterator

from gm.games.showdown import ai
from gm.games.showdown.orders.book import ShowdownOrderBook
from gm.games.showdown.orders.parse import order_of
from gm.games.showdown.orders.plan import Double, Guard, Instruction, Plan, Players, Sign
from gm.games.showdown.players.cards import Card
from gm.games.showdown.players.roster import by_strength
from gm.games.showdown.views.details import tired_starts
from gm.league import Cell, Decision, Importance, Market, Prospect, listing, surname

_SHOWN = 30
"""The strongest of a pool that may hold the whole league."""


def decisions(book: ShowdownOrderBook, club: str) -> Iterator[Decision]:
    view = ai.scouting(book.state, club)
    yield from _team_building(book, club, view)
    if view.opponents and not view.draft_week:
        yield from _tactics(book, club, view)


def _written(book: ShowdownOrderBook, club: str, *lines: Instruction) -> list[str]:
    return [book.format_order(club, order_of(line)) for line in lines]


def _team_building(book: ShowdownOrderBook, club: str, view: ai.Scouting) -> Iterator[Decision]:
    plan, cards = book.plan(club), book.state.cards
    for line in ai.team_building(view):
        written = _written(book, club, line)
        if isinstance(line, Sign) and not plan.signs:
            card = cards[line.player]
            going = listing([cards[number].name for number in line.cuts])
            room = f"{going} would go to make room" if going else "He fits under your cap"
            why = f"He would make your rotation stronger. {room}."
            yield Decision(f"Claim {card.name}", why, written, Importance.PRESSING)
        elif isinstance(line, Players):
            names = listing([surname(cards[number].name) for number in line.players])
            if line.keyword == "DRAFT" and not plan.wishes:
                why = f"{names} would suit your roster, in that order."
                yield Decision("Your draft list is due", why, written, Importance.URGENT)
            elif line.keyword == "PROTECT" and not plan.protected:
                why = f"{names} are your strongest. Everyone else goes into the draft."
                yield Decision("Choose whom to keep", why, written, Importance.URGENT)


def _tactics(book: ShowdownOrderBook, club: str, view: ai.Scouting) -> Iterator[Decision]:
    plan, cards = book.plan(club), book.state.cards
    if tired := tired_starts(book.rotation(club), view.options):
        yield Decision(
            "Freshen your rotation",
            f"{tired[0]} The computer would share the quarters out.",
            ["LINEUP AUTO"],
            Importance.PRESSING,
            replaces=tired[0],
        )
    advised = ai.game_plan(book.state.available(club), view.opponents, view.options)
    theirs = {card.id for card in view.opponents}
    guarding = any(isinstance(line.target, str) or line.target in theirs for line in plan.guards)
    for line in advised:
        if isinstance(line, Guard) and isinstance(line.target, int) and not guarding:
            stopper, star = cards[line.defender], cards[line.target]
            yield Decision(
                f"Put {surname(stopper.name)} on {star.name}",
                f"He is their best player, with Offence {star.offence}, and "
                f"{surname(stopper.name)} has Defence {stopper.defence}.",
                _written(book, club, line),
                Importance.USEFUL,
            )
    doubles = [line for line in advised if isinstance(line, Double)]
    if doubles and not plan.doubles:
        yield Decision(
            "Send two men at their scorers",
            "A second defender slows their main threat. This stands until you change it.",
            _written(book, club, *doubles),
            Importance.TIP,
        )


def market(book: ShowdownOrderBook, club: str) -> Market:
    view = ai.scouting(book.state, club)
    pool = sorted(view.market, key=by_strength(view.options))
    if view.draft_week:
        wanted = Plan(ai.draft_lists(view)).wishes
        pool.sort(key=lambda card: card.id not in wanted)
        prospects = [
            Prospect(card.id, _figures(card), f"DRAFT {card.id}", "Draft", card.id in wanted)
            for card in pool[:_SHOWN]
        ]
        how = "When your wishes run out, the computer finishes your roster."
    else:
        prospects = [_claim(card, view) for card in pool[:_SHOWN]]
        prospects.sort(key=lambda prospect: not prospect.improves)
        how = "A player whom you claim can play the week after. Add CUT and a number to make room."
    return Market(
        ["Pos", "Off", "Def", "QT", "Cost"],
        "",
        prospects,
        f"QT is the quarters that he can start before he tires. {how}",
    )


def _claim(card: Card, view: ai.Scouting) -> Prospect:
    """A free agent, with the cut that the computer would make for him if it wanted him."""
    wanted = ai.signing(ai.Scouting(view.options, view.own, [], [card], False))
    line = wanted[0] if wanted else Sign(card.id)
    return Prospect(card.id, _figures(card), line.words(str), "Sign", bool(wanted))


def _figures(card: Card) -> list[Cell]:
    return [card.position_text, card.offence, card.defence, card.quarters, card.cost]
