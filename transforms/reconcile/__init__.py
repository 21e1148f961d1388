"""After the CRF: make its mentions agree with each other and with the conjunctions.

`step.py` has the order.
"""
