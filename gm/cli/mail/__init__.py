"""`gm mail`: take messages in, send the outbox, and see what came and went."""

from collections.abc import Callable

from gm.cli.common import group
from gm.cli.mail import incoming, log, outbox

app = group("Take mail in, send it, and see what came and went.")
_COMMANDS: tuple[Callable[..., None], ...] = (
    *(incoming.ingest, incoming.poll, outbox.send, outbox.requeue, outbox.drop),
    *(log.log, log.release, log.show, log.retry, log.dismiss),
)
for command in _COMMANDS:
    app.command()(command)
