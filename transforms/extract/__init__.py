"""Turn a file's bytes into documents: text, pages and word boxes.

In the text, a line break ends a line, and a blank line parts blocks that no name may cross.
"""
