"""Telling whether two names are one site or venue."""

import re
from functools import lru_cache

from xlfuncs.reading.vocabulary import key

# A network goes by its skins' names and its countries' too: ACR is WPN, PokerStars.fr PokerStars.
_NETWORKS = {
    "pokerstars": "pokerstars.*|stars|ps",
    "ggpoker": "gg|gg(poker|network).*|natural8|pokerok",
    "wpn": "wpn|winning(poker.*)?|acr(poker)?|americascardroom|blackchip(poker)?|yapoker",
    "winamax": "winamax.*|wina",
    "888poker": "888.*|pacific(poker)?",
    "bodog": "(bodog|bovada|ignition)(poker|casino)?|paiwangluo",
    "coinpoker": "coin(poker)?",
    "partypoker": "party(poker.*)?",
    "": "online|internet|enligne|enlinea",
}


@lru_cache(maxsize=4096)
def site_key(name: str) -> str:
    """One word for each site or venue; empty if the name does not say which it is."""
    plain = key(name)
    return next((site for site, names in _NETWORKS.items() if re.fullmatch(names, plain)), plain)
