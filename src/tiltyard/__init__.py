"""Tiltyard: a combat engine for indie and homebrew tabletop games."""
