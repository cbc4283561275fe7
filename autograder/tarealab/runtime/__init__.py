"""What the process that holds a student's code needs to call it and to read its errors."""
