"""Filling in the gradebook files of Canvas and Moodle."""
