"""Exact answers, from following every way that the dice can fall."""
