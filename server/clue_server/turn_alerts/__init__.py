"""Turn alerts: the services that they may go to, and their delivery."""
