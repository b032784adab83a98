"""What a host's computer runs: the server, its bots, the page's server, router and tunnel."""
