"""Forms made from a record's annotations, so that any system's sheet can be filled in."""
