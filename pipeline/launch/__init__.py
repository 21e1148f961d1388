"""All that the launcher does before and after the graph runs: options, checks, planning, tidying and the summary."""
