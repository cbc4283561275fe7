"""Settle an assignment's pins, and have them at hand: on this machine or in a container."""
