"""The policy for an Otter zip. Read `tests.py` for the vocabulary, and then `verdicts.py`."""
