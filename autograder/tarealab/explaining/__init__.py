"""Find the cause of a wrong answer in its results, across all of a question's cases.

Read `causes.py` first. A cause is named only when every failing case agrees with it.
"""
