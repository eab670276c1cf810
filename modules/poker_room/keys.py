"""The keys of config.yml."""

from typing import Annotated, Self

from pydantic import Field, ValidationInfo, model_validator

from stakehall.config import STORED
from stakehall.engine import Duration, Flag, RoomRules, Whole

MAX_CHIPS = 10**12

Chips = Annotated[Whole, Field(ge=1, le=MAX_CHIPS)]


class CashRules(RoomRules):
    starting_stack: Chips
    max_buy_in: Annotated[Whole, Field(ge=0, le=MAX_CHIPS)]
    free_rebuy: Flag
    free_rebuys_a_day: Annotated[Whole, Field(ge=0, le=100)] = 3
    small_blind: Chips
    big_blind: Chips
    blinds_by_players: Flag
    max_big_blind: Chips
    turn_time: Duration
    missed_turns: Annotated[Whole, Field(ge=1, le=100)]
    away_limit: Duration
    disconnect_grace: Duration = 15_000
    reconnect_time: Duration
    hand_pause: Duration
    runout_pause: Duration
    kick_block: Duration
    bots_allowed: Flag
    bots_add_by_players: Flag
    bot_winnings_a_day: Annotated[Whole, Field(ge=0, le=MAX_CHIPS)] = 0
    bot_styles_enabled: Flag
    rabbit_enabled: Flag
    rabbit_sound: Flag
    rabbit_time: Duration
    hand_meter_enabled: Flag
    table_info_enabled: Flag
    equity_samples: Annotated[Whole, Field(ge=100, le=10_000)]
    meter_samples: Annotated[Whole, Field(ge=50, le=5000)]

    @model_validator(mode="after")
    def _blinds_in_order(self) -> Self:
        if self.small_blind >= self.big_blind:
            raise ValueError(f"small_blind: {self.small_blind} is not below big_blind, {self.big_blind}")
        if self.big_blind > self.max_big_blind:
            raise ValueError(f"big_blind: {self.big_blind} is above max_big_blind, {self.max_big_blind}")
        return self

    @model_validator(mode="after")
    def _stacks_cover_a_blind(self, info: ValidationInfo) -> Self:
        for key, chips in ("starting_stack", self.starting_stack), ("max_buy_in", self.max_buy_in):
            if 0 < chips < self.big_blind and info.context != STORED:
                raise ValueError(f"{key}: {chips} is below big_blind, {self.big_blind}; write at least that")
        return self
