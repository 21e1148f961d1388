"""Thin PTransforms around the steps. Between the two ends, every element is a `Unit`."""
