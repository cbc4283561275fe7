"""The instructor's marks: the sheets they are typed in and the ledger that keeps them."""
