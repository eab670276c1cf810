"""Reading settings, module configs and texts as people really save and type them."""

from stakehall.config.errors import ConfigError, Problem, suggestion
from stakehall.config.files import Tree, misnamed, read_tree
from stakehall.config.layers import Layer, merge, validate
from stakehall.config.values import (
    STORED,
    Duration,
    Flag,
    Percent,
    Seconds,
    Section,
    Whole,
    Word,
    listed,
    one_of,
    read_duration,
    spell_duration,
)

__all__ = [
    "STORED",
    "ConfigError",
    "Duration",
    "Flag",
    "Layer",
    "Percent",
    "Problem",
    "Seconds",
    "Section",
    "Tree",
    "Whole",
    "Word",
    "listed",
    "merge",
    "misnamed",
    "one_of",
    "read_duration",
    "read_tree",
    "spell_duration",
    "suggestion",
    "validate",
]
