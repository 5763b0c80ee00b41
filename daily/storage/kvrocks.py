"""What Apache Kvrocks, a store on disk that speaks Redis's protocol, needs beyond Redis's client."""

from typing import Any

from redis import Redis

from daily.storage.together import Sharing


class Kvrocks(Sharing, Redis):
    """Runs each script as a transaction.

    Kvrocks lets no other command in during a script, but it saves each of the script's writes separately, so a crash
    or a full disk could leave half of them. A transaction's writes are saved as one, with one wait for the disk.
    """

    def execute_command(self, *args: Any, **options: Any) -> Any:
        if args[0] not in ("EVAL", "EVALSHA"):
            return super().execute_command(*args, **options)
        # Written out, so that it can share a round trip with other work.
        pipeline = self.pipeline(transaction=False)
        for command in (("MULTI",), args, ("EXEC",)):
            pipeline.execute_command(*command)
        (reply,) = pipeline.execute()[-1]
        if isinstance(reply, Exception):
            raise reply
        return reply
