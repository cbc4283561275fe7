"""From the files that one student handed in to their notebook, or the reason why not."""
