"""The marking app, which shows a graded class in a browser on this machine only."""
