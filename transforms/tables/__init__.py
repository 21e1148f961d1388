"""The output tables. Each is declared in a module of its own, and listed in `schemas.py`."""
