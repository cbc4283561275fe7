"""The author's commands: build, audit and new."""
