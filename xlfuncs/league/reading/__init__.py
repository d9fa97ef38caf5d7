"""Reading a league's files: sheet -> regions -> a long table each -> nights -> one season."""
