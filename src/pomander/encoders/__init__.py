"""Models: download, graph, run, cache."""
