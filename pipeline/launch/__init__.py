"""All that the launcher does around the graph: options, checks, planning and the summary."""
