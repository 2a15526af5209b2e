"""What a viewer is shown of a live fight."""
