"""Commands, planning, the Beam graph and the Python API."""
