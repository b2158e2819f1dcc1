"""Checking a league's stored history by playing it again."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from gm.games import game_named
from gm.league.dice import commitment, season_key
from gm.league.game import AnyGame
from gm.league.rosters.famous_names import without_famous_names
from gm.league.views import PublicView
from gm.league.week import Inputs, Snapshot, load, play
from gm.service.home import Progress
from gm.service.outbound.stored_reports import public_view
from gm.service.turns.records import digest_of
from gm.store import queries
from gm.store.database import Database
from gm.store.tables import League, OrderLogEntry, Turn


@dataclass
class Verdict:
    slug: str
    replayed: int = 0
    older_rules: int = 0
    """Weeks played under other rules: their digests were checked, but they were not replayed."""
    older_rules_until: str | None = None
    """The last of those, such as "season 1, week 3"."""
    redacted: int = 0
    """Weeks that `gm forget` changed, so that their reports' digests no longer vouch for them."""
    digest: str = ""
    season: int | None = None
    week: int | None = None
    difference: str | None = None
    """What is wrong with that week, the first that differs."""


def slugs_in(database: Database) -> list[str]:
    with database.session(write=False) as db:
        return [league.slug for league in queries.all_leagues(db)]


def verify(database: Database, slug: str, progress: Progress | None = None) -> Verdict:
    """Replay a league from its stored inputs."""
    with database.session(write=False) as db:
        return verify_league(db, slug, progress)


def verify_league(db: Session, slug: str, progress: Progress | None = None) -> Verdict:
    """Replay it as this session sees it."""
    league = queries.league_named(db, slug)
    query = select(Turn.id, Turn.season, Turn.week).filter_by(league_id=league.id)
    places = db.execute(query.order_by(Turn.season, Turn.week)).all()
    game, verdict = game_named(league.game), Verdict(league.slug)
    previous: Turn | None = None
    for done, (turn_id, season, week) in enumerate(places, 1):
        try:
            turn = db.get_one(Turn, turn_id, options=[undefer("*")])
            log = queries.of_week(db, OrderLogEntry, league.id, season, week)
            difference = next(_differences(league, game, previous, turn, log), None)
        except Exception as error:  # Damaged data can fail in any way, and that is the finding.
            difference = f"its stored data cannot be read or played ({error})"
        if difference:
            verdict.season, verdict.week, verdict.difference = season, week, difference
            break
        if previous and turn.rules_version == game.rules_version:
            verdict.replayed += 1
        elif previous:
            verdict.older_rules += 1
            verdict.older_rules_until = f"season {season}, week {week}"
        verdict.redacted += turn.redacted_digest is not None
        verdict.digest, previous = turn.digest, turn
        if progress:
            progress(done, len(places))
    else:
        _check_the_end(league, previous, verdict)
    return verdict


def _check_the_end(league: League, last: Turn | None, verdict: Verdict) -> None:
    """The last stored week must lead to the open one, or in a referee's export to its season."""
    coming = last and public_view(last).coming
    reached = (coming.season, coming.week) if coming else (1, 0)
    if reached != (league.season, league.week if league.secret else 1):
        verdict.season, verdict.week = reached
        verdict.difference = "it was played, but is missing from the history"


def _differences(
    league: League, game: AnyGame, previous: Turn | None, turn: Turn, log: list[OrderLogEntry]
) -> Iterator[str]:
    if league.secret and turn.key != season_key(league.secret, turn.season):
        yield "its key is not the league's key for that season"
    if previous and previous.season == turn.season and previous.key != turn.key:
        yield "its key is not the one that the season began with"
    if turn.week <= 1 and turn.bulletin.commitment != commitment(turn.key):
        yield "its key is not the one that its report committed to"
    inputs = msgspec.json.decode(turn.inputs, type=Inputs)
    played_orders = sorted((entry.number, entry.club, entry.record) for entry in inputs.entries)
    if played_orders != [(order.number, order.club, order.record) for order in log]:
        yield "the orders that it played are not those in the log"
    if previous and turn.rules_version == game.rules_version:
        before = Snapshot(previous.state_version, previous.state)
        played = play(game, before, inputs, turn.key)
        if _scores(played.views.public) != _scores(public_view(turn)):
            yield "its results are not those that its inputs give"
        if not _same_state(game, played.snapshot, Snapshot(turn.state_version, turn.state)):
            yield "the state that it left is not the one that its inputs give"
    expected = digest_of(turn, previous.digest if previous else "")
    if expected != (turn.redacted_digest or turn.digest) or turn.digest != turn.bulletin.digest:
        yield "its stored data does not match the digest that its report gave"


def _same_state(game: AnyGame, played: Snapshot, stored: Snapshot) -> bool:
    """Whether they agree, but for a famous name that an earlier release gave to a new player."""

    def renamed(snapshot: Snapshot) -> object:
        state = without_famous_names(snapshot.state.decode()).encode()
        return load(game, msgspec.structs.replace(snapshot, state=state))

    return load(game, played) == load(game, stored) or renamed(played) == renamed(stored)


def _scores(view: PublicView) -> list[tuple[str, int, int]]:
    return [(match.fixture.key, match.home.score, match.away.score) for match in view.matches]
