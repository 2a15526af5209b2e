"""Where fighters stand: on a grid, in range bands, or all in reach of each other."""
