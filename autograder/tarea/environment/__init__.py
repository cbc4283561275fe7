"""Resolve an assignment's pins, and build them into a container where one is needed."""
