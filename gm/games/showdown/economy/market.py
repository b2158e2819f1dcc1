"""How players change clubs: the draft, weekly signings and cuts, and a new season's rosters."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gm.games._basketball.stat_lines import POSITIONS
from gm.games.showdown import ai
from gm.games.showdown.orders.plan import Plan, Sign
from gm.games.showdown.players.cards import Card, journeyman
from gm.games.showdown.players.roster import MOST, can_complete, fault, trim_roster, uncovered
from gm.games.showdown.state import ShowdownState
from gm.league import Fate, News, The, draft_picks, listing, player_name, surname, the


def describe_card(card: Card) -> str:
    return f"{card.name} ({card.position_text}, {card.cost})"


class Market:
    """A week's moves, with the news that they make and what each club is told of its orders."""

    def __init__(self, state: ShowdownState) -> None:
        self.state = state
        self.options = state.options
        self.names = state.club_names()
        self.news: list[News] = []
        self.fates: defaultdict[str, list[Fate]] = defaultdict(list)
        self.picks: list[tuple[int, str, Card]] = []
        """The draft: round, club and player."""
        self._replaced: list[int] = []

    def _announce(self, section: str, club: str, text: str, player: int | None = None) -> None:
        self.news.append(News(section, f"{The(self.names[club])} {text}.", club, player))

    def make_legal(self) -> None:
        """Fit every roster to the league's limits, as a season starts.

        Before a draft only journeymen fill the gaps, so that no club gets an early pick.
        """
        short = []
        for club in self.state.priority:
            cards = self.state.roster(club)
            if fault(cards, self.options):
                kept = trim_roster(cards, self.options)
                self.state.clubs[club].roster = [card.id for card in kept]
                short.append(club)
                if released := [describe_card(card) for card in cards if card not in kept]:
                    self._announce("Cuts", club, f"released {listing(released)} to fit the limits")
        for club in short:
            while fault(roster := self.state.roster(club), self.options):
                pool = [] if self.state.draft_week else self.state.free_agents()
                card = ai.pick(roster, pool, self.options) or self._journeyman(roster)
                self.state.clubs[club].roster.append(card.id)
                self._announce(
                    "Signings", club, f"filled a gap with {describe_card(card)}", card.id
                )

    def _journeyman(self, roster: Sequence[Card]) -> Card:
        """Make a cheap player to fill a roster's gap until the season ends."""
        state = self.state
        thinnest = min(POSITIONS, key=lambda place: sum(place in c.positions for c in roster))
        position = [*uncovered(roster, self.options), thinnest][0]
        while True:
            card = journeyman(state.next_id, player_name(state.next_id, state.salt), position)
            state.next_id += 1
            if can_complete([*roster, card], self.options):
                state.cards[card.id] = replace(card, last_season=state.competition.season)
                return state.cards[card.id]

    def draft(self, plans: Mapping[str, Plan]) -> None:
        """Each club keeps its protected players. The rest are picked in turn, back and forth."""
        state = self.state
        for club in state.priority:
            self._protect(club, plans[club].protected)
        picks = draft_picks(
            state.priority,
            MOST,
            state.free_agents(),
            {club: plans[club].wishes for club in state.priority},
            fits=lambda club, card: can_complete([*state.roster(club), card], self.options),
            choose=self._choice,
        )
        for number, _, club, card in picks:
            state.clubs[club].roster.append(card.id)
            self.picks.append((number, club, card))
        for club in state.priority:
            self._tell_draft(club, plans[club].wishes)

    def _protect(self, club: str, named: Sequence[int]) -> None:
        """Keep a club's protected players: exactly those named, or with none named its best."""
        kept = [self.state.cards[number] for number in named]
        kept = kept or ai.keepers(self.state.roster(club), self.options)
        self.state.clubs[club].roster = [card.id for card in kept]
        if kept:
            whose = "" if named else ", chosen by the computer"
            kept_names = listing([surname(card.name) for card in kept])
            self.fates[club].append(Fate("PROTECT", f"You kept {kept_names}{whose}."))

    def _choice(self, club: str, pool: list[Card]) -> Card | None:
        """The computer's pick, for a club with no wish left."""
        roster = self.state.roster(club)
        card = ai.pick(roster, pool, self.options)
        return self._journeyman(roster) if not card and fault(roster, self.options) else card

    def _tell_draft(self, club: str, wishes: Sequence[int]) -> None:
        rounds = {card.id: number for number, _, card in self.picks}
        owners = self.state.owners()
        own = [card for _, picker, card in self.picks if picker == club]
        for number in wishes:
            owner = owners.get(number)
            if owner is None:
                outcome = "Not picked: he no longer fitted your roster or the cap."
            elif number not in rounds:
                outcome = f"Protected by {the(self.names[owner])}."
            else:
                who = "Yours" if owner == club else f"Went to {the(self.names[owner])}"
                outcome = f"{who} in round {rounds[number]}."
            name = surname(self.state.cards[number].name)
            self.fates[club].append(Fate(f"DRAFT {name}", outcome, owner == club))
        if extra := [describe_card(card) for card in own if card.id not in wishes]:
            self.fates[club].append(Fate("DRAFT", f"The computer picked {listing(extra)}."))
        if own:
            picked = listing([card.name for card in own])
            self._announce("Draft", club, f"picked, in order, {picked}")

    def moves(self, plans: Mapping[str, Plan], order: Sequence[str]) -> None:
        """Cuts, then signings: one for each club in `order`, then another, while any are left."""
        for club in order:
            for number in plans[club].cuts:
                self._cut(club, self.state.cards[number])
        wishes = {club: list(plans[club].signs) for club in order}
        for _ in range(self.options.signings):
            for club in order:
                while wishes[club] and not self._sign(club, wishes[club].pop(0)):
                    pass
        for club in order:
            limit = f"Not tried: a club signs at most {self.options.signings} a week."
            self.fates[club] += [Fate(self._words(sign), limit, False) for sign in wishes[club]]

    def _words(self, sign: Sign) -> str:
        return sign.words(lambda number: surname(self.state.cards[number].name))

    def _cut(self, club: str, card: Card) -> None:
        order = f"CUT {surname(card.name)}"
        if why := fault([own for own in self.state.roster(club) if own != card], self.options):
            self.fates[club].append(Fate(order, f"Not done: it would have left {why}.", False))
            return
        self.state.clubs[club].roster.remove(card.id)
        self.fates[club].append(Fate(order, "Released."))
        self._announce("Cuts", club, f"released {describe_card(card)}", card.id)

    def _sign(self, club: str, sign: Sign) -> bool:
        state, card = self.state, self.state.cards[sign.player]
        going = [own for own in state.roster(club) if own.id in sign.cuts]
        roster = [own for own in state.roster(club) if own not in going] + [card]
        refusal = None
        if owner := state.owners().get(card.id):
            refusal = f"{The(self.names[owner])} signed him first."
        elif any(cut in self._replaced for cut in sign.cuts):
            refusal = "Not tried: an earlier signing took the same place."
        elif why := fault(roster, self.options):
            refusal = f"Not done: it would have left {why}."
        self.fates[club].append(Fate(self._words(sign), refusal or "Signed.", not refusal))
        if refusal:
            return False
        state.clubs[club].roster = [own.id for own in roster]
        self._replaced += sign.cuts
        released = f", and released {listing([own.name for own in going])}" if going else ""
        self._announce("Signings", club, f"signed {describe_card(card)}{released}", card.id)
        return True
