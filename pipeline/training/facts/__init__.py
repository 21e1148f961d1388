"""Train and score the facts model on labelled positions and relations."""
