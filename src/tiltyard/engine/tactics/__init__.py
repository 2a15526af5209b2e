"""The choices that no person makes."""
