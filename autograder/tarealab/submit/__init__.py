"""Check a saved notebook afresh, and pack it for handing in."""
