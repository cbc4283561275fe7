"""What a student's process may use, besides the time and memory that the options set."""

MEGABYTE = 2**20

FILE_BYTES = 64 * MEGABYTE
DISK_BYTES = 256 * MEGABYTE
DISK_ENTRIES = 5_000
OPEN_FILES = 64
THREADS = 256

# One message from the student's process: its structure, and its arrays.
MESSAGE_TEXT_BYTES = 4 * MEGABYTE
MESSAGE_ARRAY_BYTES = 64 * MEGABYTE
