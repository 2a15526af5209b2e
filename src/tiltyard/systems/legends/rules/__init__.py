"""The game's rules, by topic."""
