"""The `[options]` of a SPARF league."""

from typing import Annotated

from msgspec import Meta

from gm.league import Options, ReviewOption

MAX_ROSTER = 45
_MOST = 10_000_000


class SparfOptions(Options, kw_only=True, forbid_unknown_fields=True):
    coaches: Annotated[
        int, Meta(ge=1, le=20, description="Coaches at each club in the lowest division")
    ] = 8
    extra_coaches: Annotated[
        int, Meta(ge=0, le=5, description="Further coaches for each division above the lowest")
    ] = 1
    squad_size: Annotated[
        int, Meta(ge=18, le=MAX_ROSTER, description="Players in a generated squad")
    ] = 26
    min_roster: Annotated[
        int, Meta(ge=0, le=30, description="No cut or trade may leave a club with fewer players")
    ] = 22
    reserves: Annotated[
        int, Meta(ge=0, le=8, description="Players who may come on during a match")
    ] = 4
    match_plans: Annotated[bool, Meta(description="Allow SWAP, SUB and STYLE lines")] = True
    pins: Annotated[
        bool, Meta(description="Naming a position pins that player; the assistant picks the rest")
    ] = False
    tags: Annotated[
        int, Meta(ge=0, le=4, description="Opponents whom a side may shadow with TAG; 0 for none")
    ] = 0
    recruits: Annotated[
        bool, Meta(description="Give each club a free young player in the off-season")
    ] = True
    draft: Annotated[
        bool, Meta(description="End each season with a draft, in place of the free recruits")
    ] = False
    talent: Annotated[
        bool, Meta(description="Give each player a natural strength and a hidden ceiling")
    ] = False
    facilities: Annotated[
        bool, Meta(description="Let clubs BUILD coaching, medical care, an academy and a ground")
    ] = False
    trade_review: ReviewOption = False
    trade_market: Annotated[
        bool, Meta(description="Allow LIST; computer clubs make offers, and answer at once")
    ] = False
    fair_trades: Annotated[
        bool, Meta(description="A lopsided trade needs approval, and nobody trains by being traded")
    ] = False
    starting_balance: Annotated[
        int, Meta(ge=0, le=_MOST, description="Each club's dollars in a new league")
    ] = 100_000
    gate: Annotated[
        int, Meta(ge=0, le=_MOST, description="The average gate in the lowest division, in dollars")
    ] = 200_000
    extra_gate: Annotated[
        int, Meta(ge=0, le=_MOST, description="Added to the gate for each division above it")
    ] = 60_000
    overhead: Annotated[
        int, Meta(ge=0, le=_MOST, description="Dollars for a home match in the lowest division")
    ] = 20_000
    extra_overhead: Annotated[
        int, Meta(ge=0, le=_MOST, description="Added to the overhead for each division above it")
    ] = 10_000

    def coaches_in(self, division: int) -> int:
        return self.coaches + self.extra_coaches * (self.divisions - division)

    def gate_in(self, division: int) -> int:
        return self.gate + self.extra_gate * (self.divisions - division)

    def overhead_in(self, division: int) -> int:
        return self.overhead + self.extra_overhead * (self.divisions - division)
