"""The output folder's whole protocol: state, commits, lock, merging, migration and reading."""
