"""Playing many fights, here or in other processes, and adding them up."""
