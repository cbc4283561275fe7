"""The demo and the benchmark, which grade a synthetic class for real."""
