"""A test file's cases, and how one of them runs against an answer."""
