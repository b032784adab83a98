"""What the referee and its clients agree on. Private: programs import `clue_client`."""
