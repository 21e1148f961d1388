"""The steps of the flow as plain functions, their records, and the PTransforms around them."""
