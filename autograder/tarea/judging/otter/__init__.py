"""The policy for Otter's and nbgrader's tests. Read `tests.py`, and then `policy.py`."""
