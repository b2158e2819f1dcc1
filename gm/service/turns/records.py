"""How a played week is stored, and the digest that chains it to the weeks before."""

from datetime import datetime

import msgspec

from gm.league.bulletin import WORDING, Bulletin
from gm.league.game import AnyGame
from gm.league.week import Inputs, Played, digest
from gm.store.tables import League, Turn


def digest_of(turn: Turn, previous: str) -> str:
    """Covers the week's inputs, state, views and public record, and every week before it."""
    record = msgspec.json.encode([turn.season, turn.week, turn.rules_version, turn.bulletin.record])
    return digest(previous, record, turn.inputs, turn.state, turn.public_view, turn.club_views)


def turn_row(
    league: League,
    game: AnyGame,
    key: bytes,
    inputs: Inputs,
    played: Played,
    bulletin: Bulletin,
    previous_digest: str,
    closed_at: datetime,
) -> Turn:
    standings = played.views.public.standings
    turn = Turn(
        league_id=league.id,
        season=standings.season,
        week=standings.week,
        rules_version=game.rules_version,
        state_version=played.snapshot.version,
        key=key,
        closed_at=closed_at,
        bulletin=bulletin,
        inputs=msgspec.json.encode(inputs),
        state=played.snapshot.state,
        public_view=msgspec.json.encode(played.views.public),
        club_views=msgspec.json.encode(played.views.clubs),
    )
    bulletin.wording = WORDING
    turn.digest = bulletin.digest = digest_of(turn, previous_digest)
    return turn
