"""The ways a student's process is confined on Linux, and the proof that they hold."""
