"""What one running server holds, and the gate before it."""
