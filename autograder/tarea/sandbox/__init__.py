"""Runs untrusted notebooks in confined processes. It knows nothing of grades."""
