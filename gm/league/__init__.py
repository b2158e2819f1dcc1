"""The framework that games are built on. The names imported here are all that a game may use.

It is pure: it has no clock, file, network, database or global state.
"""

from gm.errors import OrderError, Refusal
from gm.league.admin import adjusted_player, rename_player
from gm.league.competition.finals import GRAND_FINAL, FinalsSystem
from gm.league.competition.fixtures import Fixture
from gm.league.competition.season import Club, Competition, Options, Switch, first_season, is_on
from gm.league.decisions import Decision, Importance, Market, Prospect
from gm.league.dice import Dice, Stream
from gm.league.game import PREVIEW_MATCHES, Adjustment, AnyGame, Game, HeldTrade, LeagueSetup, Usage
from gm.league.move_by_move import InteractiveSession, MoveByMoveBook, MoveByMoveGame, MoveDue
from gm.league.orders.arguments import PlayerIndex, dollars, find_club, list_items, name_key
from gm.league.orders.book import (
    Control,
    Notice,
    OrderBook,
    Problem,
    SubmitResult,
    Suggestion,
    remembered,
)
from gm.league.orders.conditions import ALWAYS, Condition, Fact, split_condition
from gm.league.orders.lines import (
    FORM_WIDTH,
    Keywords,
    Line,
    join_wrapped,
    number_lines,
    plain_text,
    tidy_order,
    wrap_order,
)
from gm.league.orders.slots import Order, SlotOrderBook, Slots
from gm.league.phrasing.blanks import (
    club_in,
    converted,
    lazily,
    one_of,
    player_in,
    said_as,
    several,
    shaped,
)
from gm.league.phrasing.patterns import LIKELY, LOSES, Blank, Phrase
from gm.league.phrasing.phrasebook import (
    CANCEL_ALL,
    WITHDRAW,
    Phrasebook,
    Trial,
    gather_lists,
    slot_trial,
)
from gm.league.phrasing.plan_conditions import INNINGS, QUARTERS, condition_blanks
from gm.league.rosters.csv_files import CsvRow, Upload, cause_of, read_csv
from gm.league.rosters.draft import draft_picks
from gm.league.rosters.fictional_names import LONGEST_NAME, is_name, name_salt, player_name
from gm.league.rosters.founding_notes import FoundingNote, NoteKind
from gm.league.rosters.real_teams import chosen_clubs, team_of
from gm.league.simulate import read_side
from gm.league.state import State
from gm.league.stats import (
    LEADERS_SHOWN,
    ArchiveHints,
    BoxTotals,
    Tallies,
    TeamLine,
    Totals,
    rank_players,
)
from gm.league.text import (
    ORDINALS,
    The,
    count_of,
    listing,
    money,
    on_the_clock,
    opening,
    ordinal,
    plural,
    sentence,
    signed,
    spell_number,
    surname,
    the,
    times,
)
from gm.league.trades.advice import trade_answers
from gm.league.trades.book import TradingBook
from gm.league.trades.game import TradingGame
from gm.league.trades.lines import TRADE_KEYWORDS, short_sum, trade_usage
from gm.league.trades.offers import Leg, Offer, Parcel, TradingState, players_in
from gm.league.trades.rules import ReviewOption, TradeRules, TradesOption, trade_weeks
from gm.league.trades.views import OfferView
from gm.league.trades.week import TradeWeek
from gm.league.views import (
    Board,
    Box,
    Cell,
    ClubView,
    Fate,
    MatchView,
    Moment,
    News,
    Placing,
    PlayerCard,
    Preview,
    PublicView,
    SideView,
    StatLine,
    Table,
    Views,
    preview_of,
)
from gm.league.week_steps import NextSeason, Week
