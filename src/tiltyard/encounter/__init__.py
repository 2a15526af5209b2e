"""An encounter: its checks, its starting places, and the party that it hands on."""
