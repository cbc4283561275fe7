"""The sandbox, which runs untrusted notebooks in confined processes and knows nothing of grades."""
