"""The tables that rules talk to. Each gets its dice and its choices in another way."""
