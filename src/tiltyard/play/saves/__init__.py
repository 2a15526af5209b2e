"""What a saved fight holds, and how it is kept."""
