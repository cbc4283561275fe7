"""Find the cause of a wrong answer in its results, across all of a question's cases.

Read `causes.py` first, and then `standard.py`, which every general cause must meet.
"""
