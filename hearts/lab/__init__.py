"""Experiments: simulations, tournaments, DataFrames and plots."""

from hearts.lab.comparison import Comparison, compare
from hearts.lab.reviews import review
from hearts.lab.simulation import simulate
from hearts.lab.tournaments import Tournament, tournament

__all__ = ["Comparison", "Tournament", "compare", "review", "simulate", "tournament"]
