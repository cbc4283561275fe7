"""The marking app: a graded class in the browser, on this machine alone."""
