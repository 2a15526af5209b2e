"""The questions that simulation answers."""
