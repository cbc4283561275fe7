"""Run a notebook with no kernel, in surroundings like its author's: to grade it, or to pack it."""
