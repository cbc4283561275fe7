"""What runs inside the student's process."""
