"""League standings from results in any layout."""
