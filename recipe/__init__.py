"""The steps that built the shipped weights. They are not installed with the package."""
