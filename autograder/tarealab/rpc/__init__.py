"""How a test reaches an answer: data and tables cross by value, and all else is behind a handle."""
