"""The Home page: samples, saved fights and the user's files."""
