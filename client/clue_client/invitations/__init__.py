"""How others can reach a table: its invites, its link, the router and the tunnel."""
