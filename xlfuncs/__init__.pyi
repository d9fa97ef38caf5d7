# Built by scripts/build_docs.py.
# isort: skip_file

from xlfuncs.errors import XlfuncsError
from xlfuncs.dataframes import add_icm
from xlfuncs.functions.ruin import bankroll_needed
from xlfuncs.functions.ruin import bankroll_var
from xlfuncs.functions.bounties import bounty_call_equity
from xlfuncs.functions.bounties import bounty_value
from xlfuncs.functions.icm import chip_ev
from xlfuncs.functions.field import field_stacks
from xlfuncs.functions.bubble import icm_bubble_factor
from xlfuncs.functions.bubble import icm_call_equity
from xlfuncs.functions.deals import icm_deal
from xlfuncs.functions.icm import icm_place_prob
from xlfuncs.functions.bubble import icm_risk_premium
from xlfuncs.functions.side_deals import icm_save
from xlfuncs.functions.icm import icm_value
from xlfuncs.functions.kelly import kelly_fraction
from xlfuncs.functions.kelly import kelly_outcomes
from xlfuncs.functions.side_deals import last_longer
from xlfuncs.dataframes import league_standings
from xlfuncs.functions.push_fold import push_fold
from xlfuncs.functions.push_fold import push_fold_hand
from xlfuncs.functions.ranges import range_equity
from xlfuncs.functions.ranges import range_grid
from xlfuncs.functions.ranges import range_share
from xlfuncs.functions.ranges import range_text
from xlfuncs.functions.ruin import ruin_prob
from xlfuncs.functions.ruin import ruin_prob_history
from xlfuncs.functions.ruin import ruin_prob_normal
from xlfuncs.functions.ruin import ruin_prob_sim
from xlfuncs.functions.settling import settle_up
from xlfuncs.functions.outlook import tournament_outlook

__version__: str

__all__ = [
    "XlfuncsError",
    "add_icm",
    "bankroll_needed",
    "bankroll_var",
    "bounty_call_equity",
    "bounty_value",
    "chip_ev",
    "field_stacks",
    "icm_bubble_factor",
    "icm_call_equity",
    "icm_deal",
    "icm_place_prob",
    "icm_risk_premium",
    "icm_save",
    "icm_value",
    "kelly_fraction",
    "kelly_outcomes",
    "last_longer",
    "league_standings",
    "push_fold",
    "push_fold_hand",
    "range_equity",
    "range_grid",
    "range_share",
    "range_text",
    "ruin_prob",
    "ruin_prob_history",
    "ruin_prob_normal",
    "ruin_prob_sim",
    "settle_up",
    "tournament_outlook",
]
