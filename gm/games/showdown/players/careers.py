"""Fictional players come and go, at a rate that keeps the league's talent level."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm.games._basketball.fictional import SQUAD_SIZE, fictional_squad
from gm.games._basketball.stat_lines import SeasonLine
from gm.games.showdown.economy.market import describe_card
from gm.games.showdown.players.cards import Card, card_from
from gm.games.showdown.players.roster import by_strength
from gm.games.showdown.state import ShowdownState
from gm.league import News, Stream, The, listing, player_name

SEASONS = 8
_SPARE_A_CLUB = 2
_CLUBS_A_CALL_UP = 10
_ANY_ROLE = range(SQUAD_SIZE)
_NO_STAR = range(2, SQUAD_SIZE)
_ROTATION = range(2, 8)


def veterans(state: ShowdownState, lines: Sequence[SeasonLine], luck: Stream) -> list[Card]:
    """Add players who are at every stage of their careers."""
    season = state.competition.season
    for line in lines:
        state.cards[line.id] = replace(card_from(line), last_season=season + luck.below(SEASONS))
    return [state.cards[line.id] for line in lines]


def _newcomer(state: ShowdownState, luck: Stream, roles: range) -> SeasonLine:
    line = fictional_squad(luck, 0, 0)[luck.choice(roles)]
    number, state.next_id = state.next_id, state.next_id + 1
    return replace(line, id=number, name=player_name(number, state.salt))


def _add(state: ShowdownState, line: SeasonLine, seasons: int) -> Card:
    last = state.competition.season + seasons - 1
    state.cards[line.id] = replace(card_from(line), last_season=last)
    return state.cards[line.id]


def first_free_agents(state: ShowdownState, luck: Stream) -> None:
    count = _SPARE_A_CLUB * len(state.clubs)
    veterans(state, [_newcomer(state, luck, _NO_STAR) for _ in range(count)], luck)


def expansion_squad(state: ShowdownState, luck: Stream) -> list[Card]:
    lines = fictional_squad(luck, state.next_id, state.salt)
    state.next_id += SQUAD_SIZE
    return veterans(state, lines, luck)


def call_ups(state: ShowdownState, luck: Stream) -> list[News]:
    """The week's new free agents, who stay until the season ends."""
    count = max(len(state.clubs) // _CLUBS_A_CALL_UP, 1)
    cards = [_add(state, _newcomer(state, luck, _ROTATION), 1) for _ in range(count)]
    return [
        News(
            "Call-ups", f"{describe_card(card)}, number {card.id}, is a free agent.", None, card.id
        )
        for card in cards
    ]


def retirements(state: ShowdownState) -> list[News]:
    """Remove the players whose last season is over. Call it once the new season is open."""
    going = [
        card for card in state.cards.values() if 0 < card.last_season < state.competition.season
    ]
    news = []
    for code, club in state.clubs.items():
        if own := [card.name for card in going if card.id in club.roster]:
            text = f"{The(state.club_names()[code])} say goodbye to {listing(own)}."
            news.append(News("Retirements", text, code))
        club.roster = [card.id for card in state.roster(code) if card not in going]
    for card in going:
        del state.cards[card.id]
    return news


def rookies(state: ShowdownState, luck: Stream) -> list[News]:
    """Add as many rookies as bring the league back to its size."""
    count = (SQUAD_SIZE + _SPARE_A_CLUB) * len(state.clubs) - len(state.cards)
    cards = [_add(state, _newcomer(state, luck, _ANY_ROLE), SEASONS) for _ in range(count)]
    best = [describe_card(card) for card in sorted(cards, key=by_strength(state.options))[:3]]
    return [News("Rookies", f"The new class is headed by {listing(best)}.")] if best else []
