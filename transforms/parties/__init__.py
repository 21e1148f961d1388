"""One identity for each company and person in an output. `linking.py` has the order of the steps.

    reference   a name in a document: a row of `party_links`
    node        the references that are one party for sure, judging by each one's own document
    party       a cluster of nodes, which evidence has joined

References stay in DuckDB, which finds the nodes that are worth comparing. Python decides.
"""
