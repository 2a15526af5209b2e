"""Exact distributions of dice expressions."""
