"""The typed, immutable records that travel through the flow.

Offsets are code points of `Document.text`.
"""
