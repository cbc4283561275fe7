"""The class folder: what it remembers, and how a file gets into it whole."""
