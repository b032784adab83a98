"""The server, which referees games. It has no public interface: run it with `clue serve`."""
