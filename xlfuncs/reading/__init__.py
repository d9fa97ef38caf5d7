"""The one reader of people's tables. It proves a reading or asks, and knows nothing of poker."""
