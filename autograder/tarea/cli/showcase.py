"""demo and benchmark."""
