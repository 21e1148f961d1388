"""What the store raises. Each message is for the user."""


class OutputRefused(Exception):
    """A run may not use this output as it was asked to. No row has been changed."""
