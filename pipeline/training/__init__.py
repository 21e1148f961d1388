"""What the train command runs."""
