"""The sentences of a deal's chat text, which the command, the deal sheet and the page share."""

from xlfuncs.translation import N_

# In the order of the engine's methods, and of its payers of a save.
TITLES = {
    "icm": N_("Deal by ICM"),
    "chips": N_("Deal by chip chop"),
    "capped": N_("Deal by capped chop"),
    "even": N_("Deal by even split"),
}
SAVES = {
    "first": N_("Save: place {place} gets {amount}, off first prize."),
    "all": N_("Save: place {place} gets {amount}, off all the prizes."),
    "pockets": N_(
        "Save: place {place} gets {amount}, for which each player first puts in {share}."
    ),
}
