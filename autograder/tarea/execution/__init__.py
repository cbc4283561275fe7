"""Attempts carried out for real: each run is a process from the sandbox."""
