"""What every game is written against: tables, fight state, maps and sheets."""
