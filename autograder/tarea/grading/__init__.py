"""From one submission to one result, and from many to many."""
