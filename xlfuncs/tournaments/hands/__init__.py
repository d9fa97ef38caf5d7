"""Hand histories from PokerStars, GGPoker and Winamax, and a review of their all-ins."""
