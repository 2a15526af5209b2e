"""One reader for each kind of file, and the TOML writer."""
