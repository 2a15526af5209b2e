"""Values as people type them, the records made of them, and their faults."""
