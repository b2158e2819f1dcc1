"""The week's views. Nothing exact about a player or a balance goes into the public one."""

from collections.abc import Iterator

from gm.games.sparf import stats
from gm.games.sparf.economy.market import FARM_PRICE
from gm.games.sparf.orders.lineup import FULL_SIDE, select
from gm.games.sparf.players.player import BRACKETS, SKILLS, bracket_range
from gm.games.sparf.players.training import WORN_OUT
from gm.games.sparf.season.journal import Journal, weeks
from gm.games.sparf.state import SparfState, Team
from gm.games.sparf.views import dynasty, outlook
from gm.games.sparf.views.details import (
    Casualty,
    ClubDetail,
    Incoming,
    MarketEntry,
    PublicDetail,
    Scouted,
)
from gm.league import (
    Cell,
    ClubView,
    PlayerCard,
    PublicView,
    TradeWeek,
    Views,
    listing,
    money,
    surname,
)


def publish(state: SparfState, public: PublicView, journal: Journal, trades: TradeWeek) -> Views:
    """Add SPARF's own parts to the week's views, and start each ledger afresh."""
    lots = outlook.market_list(state)
    public.detail = PublicDetail(
        scouting=journal.scouting,
        market=lots,
        injured=[
            Casualty(code, player.id, player.name, player.no_training, player.no_playing)
            for code, team in state.teams.items()
            for player in team.players
            if player.no_playing
        ],
        gates=journal.gates,
        trade_weeks=trades.rules.weeks_open,
        brackets={name: bracket_range(name) for name in BRACKETS},
        talents=dynasty.public_talents(state),
        draft=dynasty.draft_board(state),
    )
    public.players, public.news = _cards(state, journal, lots), journal.news
    season_over = public.standings.season_over
    if season_over:
        public.records = stats.record_book(state)
    clubs = {
        team.code: _club_view(state, team, journal, trades, season_over)
        for team in (*journal.wound_up, *state.teams.values())
    }
    for team in state.teams.values():
        team.ledger = []
    return Views(public, clubs)


def _facts(known: Scouted | None, age: int) -> dict[str, Cell]:
    if known is None:
        return {"Age": age}
    return {
        "Age": age,
        "Mark": known.mark,
        "Scramble": known.scramble,
        "Defense": known.defense,
        "Kick": known.kick,
    }


def _cards(state: SparfState, journal: Journal, lots: list[MarketEntry]) -> list[PlayerCard]:
    seen = {player.id: player for side in journal.scouting.values() for player in side}
    cards = []
    for code, team in state.teams.items():
        for player in (*team.players, *team.arrivals):
            facts = _facts(seen.get(player.id), player.age)
            if player.no_playing:
                facts["Injured"] = weeks(player.no_playing)
            cards.append(PlayerCard(player.id, player.name, code, facts))
    for lot in lots:
        facts = _facts(lot.player, lot.player.age) | {"Asking": money(lot.asking)}
        cards.append(PlayerCard(lot.player.id, lot.player.name, None, facts))
    for player in state.draft_class:
        facts = _facts(outlook.scouted(player), player.age) | {"Listed for": "the draft"}
        cards.append(PlayerCard(player.id, player.name, None, facts))
    for card in cards:
        if known := state.talents.get(card.id):
            card.facts["Strength"] = SKILLS[known.strength]
            card.facts["Potential"] = f"about {known.potential}"
    return cards


def _club_view(
    state: SparfState, team: Team, journal: Journal, trades: TradeWeek, season_over: bool
) -> ClubView:
    club_journal, staying = journal[team.code], team.code in state.teams
    selection = select(team.players, team.routine, state.options)
    lineup = outlook.lineup_view(state, team.code, selection, team.routine)
    detail = ClubDetail(
        squad=[outlook.squad_row(p, *journal.changes.get(p.id, ())) for p in team.players],
        training=club_journal.sessions,
        notes=club_journal.notes,
        opening_balance=team.balance - sum(entry.amount for entry in team.ledger),
        ledger=team.ledger,
        balance=team.balance,
        popularity=team.popularity,
        coaches=state.coaches(team.code) if staying else 0,
        farm=[outlook.squad_row(player) for player in team.farm],
        farm_price=FARM_PRICE,
        farm_strength=team.farm_strength,
        arrivals=[Incoming(player.id, player.name, player.age) for player in team.arrivals],
        offers=trades.offer_views(team.code),
        lineup=lineup,
        off_season=club_journal.off_season,
        records={title: stats.placing(feat) for title, feat in team.records.items() if season_over},
        talents=dynasty.talents(state, team.farm),
        facilities=dynasty.facility_views(state, team),
    )
    attention = [*_attention(state, team, trades), *club_journal.attention] if staying else []
    return ClubView(team.code, attention, club_journal.fates + trades.fates[team.code], detail)


def _attention(state: SparfState, team: Team, trades: TradeWeek) -> Iterator[str]:
    """What the manager should see to, most urgent first, less the order book's warnings."""
    fit = sum([not player.no_playing for player in team.players])
    if fit <= FULL_SIDE:
        yield f"Fit players are down to {fit}. Your farm club can send more for the week after."
    yield from trades.attention(team.code)
    for lot in state.market:
        if team.code in lot.run_off:
            yield (
                f"You are in a run-off for {lot.player.name} ({lot.player.id}). Your bid of "
                f"{money(lot.tied_at)} stands unless you raise it."
            )
    if tired := [surname(p.name) for p in team.players if p.fatigue >= WORN_OUT]:
        yield f"At fatigue {WORN_OUT} or more, and likely to be injured: {listing(tired)}."
    if team.balance < 0:
        yield f"You are overdrawn by {money(-team.balance)}, and cannot buy until that is made up."
