"""The policy around `tarealab.rule`: time budgets, the second run's plan, and feedback.

It starts no process. `otter` has the policy for an Otter zip.
"""
