"""The chunk CRF, its encoders, the conjunction classifier, their training and shipped weights."""
