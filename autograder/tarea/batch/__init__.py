"""A whole class, from its download into its folder."""
