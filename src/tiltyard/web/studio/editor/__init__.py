"""The encounter editor, made from a system's own models."""
