"""The policy for an Otter zip: Otter's scores, though no hidden case runs before the notebook.

Read `tests.py` for the vocabulary, then `checking.py` and `verdicts.py`.
"""
