"""Cuts, the farm club, auctions and the weekly list."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import structs

from gm.games.sparf.economy.facilities import ACADEMY_FARM_SKILL
from gm.games.sparf.economy.finance import FEE, pay, reputation
from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.players.player import Brackets, Player, estimated_skill
from gm.games.sparf.players.squads import newcomer
from gm.games.sparf.season.journal import Journal, label
from gm.games.sparf.state import Instructions, Listing, SparfState, Team
from gm.league import Dice, News, Stream, The, listing, money, surname, the

STEP = 1000
"""Bids are whole thousands, and the winner pays one step over the next."""
WEEKS_LISTED = 4
FARM_PRICE, FARM_OFFERS = 20_000, 3
FARM_DRAIN, FARM_RECOVERY = 25, 5
"""What a draw takes from the farm's strength of 100, and what a week without one gives back."""
FARM_TURNOVER = 3
"""Every so many weeks, the player longest on offer makes way for a new one."""


@lru_cache(maxsize=4096)
def asking_price(brackets: Brackets) -> int:
    """His price from public knowledge: $13k for an average player, $51k for a terrific one."""
    skill = estimated_skill(brackets)
    return max(round(skill * skill / 40), 2) * STEP


def put_on_market(state: SparfState, player: Player, cut_by: str | None = None) -> None:
    state.market.append(Listing(player, asking_price(player.brackets), WEEKS_LISTED, cut_by))


def make_cuts(state: SparfState, team: Team, cuts: list[Player], journal: Journal) -> list[Player]:
    """Release a club's cut players. Gives those who went, for the next list."""
    gone = []
    for player in cuts:
        order = f"CUT {surname(player.name)}"
        if team.player(player.id) is None:
            journal[team.code].failed(order, "he had already left, so there was no fee")
        elif team.size <= state.options.min_roster:
            least = state.options.min_roster
            journal[team.code].failed(order, f"it would have left you under {least} players")
        else:
            team.release(player)
            state.bar(player.id, team.code)
            pay(state, team, -FEE, f"Fee for cutting {player.name}")
            journal[team.code].done(order, f"released, for a fee of {money(FEE)}")
            text = f"{The(state.name(team.code))} cut {label(player)}."
            journal.news.append(News("Cuts", text, team.code, player.id))
            gone.append(player)
    return gone


def draw_on_farm(state: SparfState, team: Team, wanted: list[int], journal: Journal) -> bool:
    """Sign the players wanted from the farm club. Gives whether anyone was signed."""
    offered = {player.id: player for player in team.farm}
    for player in [offered[number] for number in wanted]:
        order = f"FARM {surname(player.name)}"
        if team.size >= MAX_ROSTER:
            journal[team.code].failed(order, f"your roster was full, at {MAX_ROSTER}")
        elif team.balance < FARM_PRICE + FEE:
            cause = f"he costs {money(FARM_PRICE + FEE)}, and you had {money(team.balance)}"
            journal[team.code].failed(order, cause)
        else:
            team.farm.remove(player)
            team.farm_strength = max(team.farm_strength - FARM_DRAIN, 0)
            team.players.append(player)
            _charge(state, team, player, FARM_PRICE)
            journal[team.code].done(order, f"signed for {money(FARM_PRICE)}, and ready now")
            text = f"{The(state.name(team.code))} called up {label(player)} from their farm club."
            journal.news.append(News("Signings", text, team.code, player.id))
    return len(team.farm) < len(offered)


def _charge(state: SparfState, team: Team, player: Player, price: int) -> None:
    pay(state, team, -price, f"Signing {player.name}")
    pay(state, team, -FEE, f"Fee for signing {player.name}")


def farm_player(state: SparfState, team: Team, luck: Stream) -> Player:
    """A new farm player: about skill 24 from a rested farm, and 12 from a drained one."""
    skill = 12 + 0.12 * team.farm_strength + ACADEMY_FARM_SKILL * team.level("academy")
    return newcomer(state, luck.bell(skill, 2), 0, luck)


def tend_farm(state: SparfState, team: Team, drawn: bool, dice: Dice) -> None:
    if not drawn:
        team.farm_strength = min(team.farm_strength + FARM_RECOVERY, 100)
    if len(team.farm) == FARM_OFFERS and (state.now + 1) % FARM_TURNOVER == 0:
        del team.farm[0]
    if len(team.farm) < FARM_OFFERS:
        team.farm.append(farm_player(state, team, dice.stream("farm", team.code)))


class Auctions:
    """One week's auctions. A bid is the most that a club will pay."""

    def __init__(
        self, state: SparfState, orders: Mapping[str, Instructions], journal: Journal, luck: Stream
    ) -> None:
        self.state = state
        self.journal = journal
        self.luck = luck
        self.bids: dict[int, dict[str, int]] = {}
        for club, instructions in orders.items():
            for number, amount in instructions.bids.items():
                self.bids.setdefault(number, {})[club] = amount

    def settle(self) -> None:
        """Settle the auctions, dearest first, so that a club's money goes where it bid the most."""
        wanted = [lot for lot in self.state.market if lot.player.id in self.bids]
        wanted.sort(key=lambda lot: (-max(self._live(lot).values(), default=0), -lot.asking))
        for lot in wanted:
            self._settle(lot)

    def _live(self, lot: Listing) -> dict[str, int]:
        """The bids that still count, each shrunk to what its club can pay with the fee."""
        live = {}
        for club, amount in self.bids[lot.player.id].items():
            team = self.state.teams[club]
            bid = min(amount, (team.balance - FEE) // STEP * STEP)
            if bid >= lot.floor and team.size < MAX_ROSTER:
                live[club] = bid
        return live

    def _order(self, lot: Listing, club: str) -> str:
        return f"BID {lot.player.id} {money(self.bids[lot.player.id][club])}"

    def _settle(self, lot: Listing) -> None:
        live = self._live(lot)
        for club in self.bids[lot.player.id]:
            if club not in live:
                self._drop_out(lot, club)
        if not live:
            lot.run_off = []
            return
        top, *others = sorted(live.values(), reverse=True)
        leaders = [club for club, bid in live.items() if bid == top]
        if len(leaders) > 1 and not lot.run_off:
            self._call_run_off(lot, live, leaders)
        else:
            price = min(others[0] + STEP, top) if others else lot.floor
            self._sell(lot, live, self._neediest(leaders), price)

    def _drop_out(self, lot: Listing, club: str) -> None:
        team = self.state.teams[club]
        cause = f"you had {money(team.balance)}, and needed {money(lot.floor + FEE)}"
        if team.size >= MAX_ROSTER:
            cause = f"your roster was full, at {MAX_ROSTER}"
        self.journal[club].failed(self._order(lot, club), f"dropped out: {cause}")

    def _neediest(self, clubs: list[str]) -> str:
        """The lowest on the ladder; between clubs that are level there, the luck of the draw."""
        competition = self.state.competition

        def height(club: str) -> tuple[int, int, float]:
            row = competition.standings[club]
            return (-competition.club(club).division, row.points, row.percentage)

        return min(self.luck.shuffled(clubs), key=height)

    def _call_run_off(self, lot: Listing, live: dict[str, int], leaders: list[str]) -> None:
        lot.run_off, lot.tied_at = leaders, live[leaders[0]]
        tie = f"tied at {money(lot.tied_at)}"
        for club, bid in live.items():
            outcome = f"outbid for {lot.player.name}: others {tie}"
            if club in leaders:
                outcome = f"{tie} for {lot.player.name}, so there is a run-off next week"
            outcome += self._shrunk(lot, club, bid)
            self.journal[club].failed(self._order(lot, club), outcome)
        names = listing([the(self.state.name(club)) for club in leaders])
        text = f"A run-off for {label(lot.player)}: {names} {tie}."
        self.journal.news.append(News("Run-offs", text, None, lot.player.id))

    def _shrunk(self, lot: Listing, club: str, bid: int) -> str:
        whole = bid == self.bids[lot.player.id][club]
        return "" if whole else f" (your bid shrank to the {money(bid)} that you could pay)"

    def _arrival(self) -> str:
        competition = self.state.competition
        week = competition.week + 2
        if week > competition.last_week:
            return f"week {week - competition.last_week} of next season"
        return structs.replace(competition, week=week).label

    def _sell(self, lot: Listing, live: dict[str, int], winner: str, price: int) -> None:
        state, player = self.state, lot.player
        sale = f"{player.name} went to {the(state.name(winner))} for {money(price)}"
        for club, bid in live.items():
            order, shrunk = self._order(lot, club), self._shrunk(lot, club, bid)
            if club == winner:
                outcome = (
                    f"won {player.name} for {money(price)}; he is yours from {self._arrival()}"
                )
                self.journal[club].done(order, outcome + shrunk)
            else:
                cause = "lost the tie-break" if bid == live[winner] else "outbid"
                self.journal[club].failed(order, f"{cause}: {sale}{shrunk}")
        state.market.remove(lot)
        state.teams[winner].arrivals.append(player)
        _charge(state, state.teams[winner], player, price)
        text = f"{The(state.name(winner))} signed {label(player)} for {money(price)}."
        self.journal.news.append(News("Signings", text, winner, player.id))


def age_list(state: SparfState) -> None:
    """Drop those unsold for four weeks from the market, unless they are in a run-off."""
    for lot in state.market:
        lot.weeks_left = max(lot.weeks_left - 1, 1 if lot.run_off else 0)
        lot.asking = asking_price(lot.player.brackets)
    state.market = [lot for lot in state.market if lot.weeks_left]


def list_newcomers(state: SparfState, luck: Stream) -> None:
    """List a few new players, better in a stronger league, so that money keeps its use."""
    teams = state.teams.values()
    standard = sum(reputation(team.scouted) for team in teams) / len(teams)
    for _ in range(max(2, round(len(teams) / 3))):
        skill = luck.bell(16 + 0.3 * standard, 6)
        age = luck.weighted((0, 1, 2, 3, 4), (3, 3, 2, 1, 1))
        put_on_market(state, newcomer(state, skill, age, luck))
