"""What each region of the page holds, as plain values for its template."""
