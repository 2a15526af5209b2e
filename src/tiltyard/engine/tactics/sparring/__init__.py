"""What a game's actions and options do over several rounds, learned from bouts between copies."""
