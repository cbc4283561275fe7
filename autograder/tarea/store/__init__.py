"""The class folder: what it stores between runs, and how its files are written safely."""
