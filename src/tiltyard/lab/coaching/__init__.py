"""The coach: it searches for a better plan for one team."""
