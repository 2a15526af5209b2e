"""The Lab page: a designer's questions, answered in other processes."""
