"""What a student's process may use, besides the time and memory that the options set."""

from dataclasses import dataclass

MEGABYTE = 2**20

FILE_BYTES = 64 * MEGABYTE
DISK_BYTES = 256 * MEGABYTE
DISK_ENTRIES = 5_000
OPEN_FILES = 64
THREADS = 256

# These limit one message from the student's process: its JSON, and its arrays.
MESSAGE_TEXT_BYTES = 4 * MEGABYTE
MESSAGE_ARRAY_BYTES = 64 * MEGABYTE


@dataclass
class Usage:
    """The most that a notebook has taken: time for one statement or call, and memory."""

    seconds: float = 0.0
    bytes: int = 0
