"""Experiments: simulations, tournaments, DataFrames and plots."""

from hearts.lab.simulation import simulate

__all__ = ["simulate"]
