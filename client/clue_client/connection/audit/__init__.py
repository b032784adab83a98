"""The client's side of the audit: what it saw and sent, and the verdict on it."""
