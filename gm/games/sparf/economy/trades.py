"""Trades: offered, answered, perhaps held for review, and completed whole or not at all."""

from collections.abc import Collection, Mapping

from gm.games.sparf.economy.finance import FEE, pay
from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.season.journal import Journal, label, weeks
from gm.games.sparf.state import Instructions, Offer, SparfState, Team
from gm.league import News, The, listing, money, the

WEEKS_OPEN = 2

Leg = tuple[Team, Team, tuple[int, ...], tuple[int, ...], int]
"""One club's side of a trade: itself, the other, whom it gives, whom it gets, what it pays."""


def _legs(league: SparfState, offer: Offer) -> tuple[Leg, Leg]:
    proposer, answerer = league.teams[offer.club], league.teams[offer.to]
    return (
        (proposer, answerer, offer.give, offer.get, offer.cash),
        (answerer, proposer, offer.get, offer.give, -offer.cash),
    )


def parcel(team: Team, players: tuple[int, ...], cash: int) -> str:
    """What a club hands over, in words."""
    names = {player.id: player.name for player in team.players}
    items = [f"{names.get(n) or team.departed.get(n, 'player')} ({n})" for n in players]
    return listing([*items, money(cash)] if cash > 0 else items) or "nothing"


def in_words(league: SparfState, offer: Offer) -> str:
    gives, gets = (parcel(team, out, cash) for team, _, out, _, cash in _legs(league, offer))
    return (
        f"{The(league.name(offer.club))} give {gives} to {the(league.name(offer.to))} for {gets}."
    )


def weeks_left(league: SparfState, offer: Offer) -> int:
    """The deadlines that an unanswered offer will still see."""
    return min(offer.made + WEEKS_OPEN - league.now, league.options.trade_weeks(league.competition))


def player_obstacle(league: SparfState, offer: Offer) -> str | None:
    """Why these players cannot change clubs. It draws on nothing secret."""
    for team, other, out, back, _ in _legs(league, offer):
        name = league.name(team.code)
        for number in out:
            player = team.player(number)
            if player is None:
                return f"{parcel(team, (number,), 0)} is no longer with {the(name)}"
            if wait := league.weeks_barred(number, other.code):
                old_club = league.name(other.code)
                return f"{label(player)} cannot return to {the(old_club)} for another {weeks(wait)}"
        size = team.size - len(out) + len(back)
        if size > MAX_ROSTER:
            return f"{the(name)} would have more than {MAX_ROSTER} players"
        if size < min(team.size, league.options.min_roster):
            return f"{the(name)} would have fewer than {league.options.min_roster} players"
    return None


def can_pay(team: Team, cash: int) -> bool:
    """Whether a club can afford a trade. None may overdraw it, but the overdrawn may sell."""
    return cash + FEE <= max(team.balance, 0)


def _obstacle(league: SparfState, offer: Offer) -> str | None:
    poor = [team for team, _, _, _, cash in _legs(league, offer) if not can_pay(team, cash)]
    unpaid = f"{the(league.name(poor[0].code))} could not pay" if poor else None
    return player_obstacle(league, offer) or unpaid


def _tell(league: SparfState, offer: Offer, journal: Journal, outcome: str, *, done: bool) -> None:
    for club, order in (
        (offer.club, f"TRADE {offer.to} (offer {offer.number})"),
        (offer.to, f"ACCEPT {offer.number}"),
    ):
        (journal[club].done if done else journal[club].failed)(order, outcome)
    if not done and offer in league.held:
        text = (
            f"Agreed trade {offer.number} fell through: {outcome.removeprefix('fell through: ')}."
        )
        journal.news.append(News("Trades", text, offer.club))


def _answered(
    league: SparfState, orders: Mapping[str, Instructions], journal: Journal
) -> list[Offer]:
    """Those accepted. The rejected end here, and the unanswered wait or lapse."""
    accepted, league.offers = [], []
    offers = [offer for instructions in orders.values() for offer in instructions.offers]
    for offer in sorted(offers, key=lambda offer: offer.number):
        order = f"TRADE {offer.to} (offer {offer.number})"
        answer = orders[offer.to].answers.get(offer.number)
        if answer:
            accepted.append(offer)
        elif answer is not None:
            reason = journal.objections.get(offer.number)
            outcome = (
                f"{the(league.name(offer.to))} rejected it{f', as {reason}' if reason else ''}"
            )
            journal[offer.club].failed(order, outcome)
            journal[offer.to].done(f"REJECT {offer.number}", "the offer is closed")
        elif weeks_left(league, offer) > 1:
            league.offers.append(offer)
            journal[offer.club].failed(order, "not answered yet; it is open for one more week")
        else:
            journal[offer.club].failed(order, "lapsed without an answer")
    return accepted


def agree(league: SparfState, orders: Mapping[str, Instructions], journal: Journal) -> list[Offer]:
    """The trades that stand as the week begins, oldest first. Their players train alone."""
    for offer in league.vetoed:
        _tell(league, offer, journal, "vetoed by the game master", done=False)
    league.vetoed = []
    standing = []
    spoken_for = {number: "cut" for each in orders.values() for number in each.cuts}
    for offer in (*league.held, *_answered(league, orders, journal)):
        players = offer.give + offer.get
        clash = next(
            (f"player {n} is being {spoken_for[n]}" for n in players if n in spoken_for), ""
        )
        if obstacle := clash or _obstacle(league, offer):
            _tell(league, offer, journal, f"fell through: {obstacle}", done=False)
        else:
            standing.append(offer)
            spoken_for |= dict.fromkeys(players, f"traded under offer {offer.number}")
    return standing


def players_in(offers: Collection[Offer]) -> set[int]:
    return {number for offer in offers for number in offer.give + offer.get}


def complete(league: SparfState, agreed: list[Offer], journal: Journal) -> None:
    """Carry out the agreed trades, checking each again, as the week may have changed things."""
    held = []
    for offer in agreed:
        if obstacle := _obstacle(league, offer):
            _tell(league, offer, journal, f"fell through: {obstacle}", done=False)
        elif league.options.trade_review and offer not in league.held:
            held.append(offer)
            review = "completes next week unless the game master vetoes it"
            _tell(league, offer, journal, f"agreed; it {review}", done=True)
            text = f"Agreed trade {offer.number} {review}. {in_words(league, offer)}"
            journal.news.append(News("Trades", text, offer.club, for_review=True))
        else:
            _exchange(league, offer, journal)
    league.held = held


def _exchange(league: SparfState, offer: Offer, journal: Journal) -> None:
    terms = in_words(league, offer)
    for team, other, out, _, cash in _legs(league, offer):
        for player in [player for player in team.players if player.id in out]:
            team.release(player)
            other.players.append(player)
            league.bar(player.id, team.code)
        pay(league, team, -cash, f"Cash in the trade with {the(league.name(other.code))}")
        pay(league, team, -FEE, f"Fee for the trade with {the(league.name(other.code))}")
    _tell(league, offer, journal, f"completed. {terms.removesuffix('.')}", done=True)
    journal.news.append(News("Trades", terms, offer.club))


def drop_stale_offers(league: SparfState, journal: Journal) -> None:
    """End the offers that the week has made impossible, so that no form repeats them."""
    for offer in list(league.offers):
        if obstacle := player_obstacle(league, offer):
            league.offers.remove(offer)
            order = f"TRADE {offer.to} (offer {offer.number})"
            club_journal = journal[offer.club]
            club_journal.fates = [fate for fate in club_journal.fates if fate.order != order]
            club_journal.failed(order, f"lapsed without an answer: {obstacle}")
