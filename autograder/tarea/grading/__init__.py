"""From a submission to its result, one at a time, on several cores or on a cluster."""
