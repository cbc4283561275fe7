"""Find the notebook among the files that one student handed in, or say why there is none."""
