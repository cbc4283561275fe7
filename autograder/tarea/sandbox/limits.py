"""What a student's process may use, besides the time and memory that the options set."""

MEGABYTE = 2**20

FILE_BYTES = 64 * MEGABYTE
DISK_BYTES = 256 * MEGABYTE
DISK_ENTRIES = 5_000
OPEN_FILES = 64
THREADS = 256
STATEMENTS = 10_000
# Of an Otter zip's, in one statement. Later ones do nothing, so a loop around one runs out of time.
CHECKS = 100

# One message from the student's process: its structure, and its arrays.
MESSAGE_TEXT_BYTES = 4 * MEGABYTE
MESSAGE_ARRAY_BYTES = 64 * MEGABYTE
