"""All the policy that decides a grade. It starts no process: it asks for runs, and reads them.

Read `runs.py` for the vocabulary, then `questions.py` and `search.py`.
"""
