"""Grade one submission inside a Gradescope container."""
