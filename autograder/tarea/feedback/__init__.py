"""From grades to the records that are stored and shown, without what must stay hidden."""
