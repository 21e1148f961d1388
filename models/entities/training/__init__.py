"""Reading labelled data, training a tagger on it, and scoring one."""
