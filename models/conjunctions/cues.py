"""Closed classes of words, such as verbs that show their subject's number."""

from gazetteers.wordlists import read_list

CUES = {line.entry: line.marks[0] for line in read_list("rules/conjunction_cues")}
