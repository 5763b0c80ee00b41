"""The compiled parts of choosing and proving a deal, on the positions and card masks of version 1 of the daily bot.

None of them calls the bot's search: Python does, since linking it in would compile it a second time.
"""

from pathlib import Path

from daily.bots import compiling

kernel = compiling.cached_kernel(Path(compiling.__file__).parent, Path(__file__).parent)
