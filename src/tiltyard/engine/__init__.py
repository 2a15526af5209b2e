"""What every game is written against: state, fighters, turns, tables and tactics."""
