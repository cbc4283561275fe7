"""The rule's runs and places, as confined processes."""
