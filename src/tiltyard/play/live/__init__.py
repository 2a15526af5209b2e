"""Running a fight with people: prompts, the tape, edits and history."""
