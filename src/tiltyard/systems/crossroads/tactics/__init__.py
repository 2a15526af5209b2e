"""How the game is played when no person chooses."""
