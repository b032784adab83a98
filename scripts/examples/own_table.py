"""Open a table, and play it against two of the server's bots: python own_table.py INVITE"""

import asyncio
import sys

from clue_client import AddBot, Bot, Configure, OptionChanges, Start, Suggested, open_table


async def main(server):
    async with open_table(server, "Ann") as table:
        await table.send(Configure(OptionChanges(bot_seconds=0)))
        await table.send(AddBot("easy"))
        await table.send(AddBot("normal"))
        await table.send(Start())
        audit = await table.play(Bot())
        suggestions = [event for event in table.view.events if isinstance(event, Suggested)]
        print(f"{len(suggestions)} suggestions. The sheet says {table.sheet.solution}.")
        print(audit.summary)


asyncio.run(main(sys.argv[1]))
