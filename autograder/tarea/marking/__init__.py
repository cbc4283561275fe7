"""The instructor's marks: the sheets that they are typed in, and the ledger that keeps them."""
