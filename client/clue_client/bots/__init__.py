"""Players that are programs: the three levels, and the class that your own bot extends."""

from clue_client.bots.bot import Bot
from clue_client.bots.driver import BotDriver
from clue_client.bots.hard import HardBot
from clue_client.bots.levels import decide
from clue_client.bots.loading import bot_name, load_bot
from clue_client.bots.program import BotFailed

__all__ = ["Bot", "BotDriver", "BotFailed", "HardBot", "bot_name", "decide", "load_bot"]
