"""What a write tells those who listen: our own derived data, and the operator's apps."""

from collections.abc import Callable

from django.db import transaction
from django.dispatch import Signal

# These are sent inside the transaction, so a receiver that raises takes the write back.

# With `item`, its draft as `content`, and `is_new`. Also `before`, which `listen` does not pass on:
# the draft as it was if only stages or steps were edited, and otherwise None.
draft_changed = Signal()
# With the live `row`, and the `revision` that publishes it, withdraws a language or unpublishes it.
live_moved = Signal()
# With the `items` that readers now see differently, after any moves.
public_changed = Signal()
# With `item`, `actor` and `ready`, just before its mark of ready for review is set or taken away.
mark_changing = Signal()

# These are sent once it has committed, and so never for a preview, a dry run or a refusal.

# With `item`, and the `revision` that readers now get.
published = Signal()
# With `item`, and the `revision` that records it. Also for one language that is withdrawn.
unpublished = Signal()
# With `item`, `actor`, and `ready`, which is False if the draft was taken back or sent back.
handed_over = Signal()


def send_after_commit(signal: Signal, item: object, **values: object) -> None:
    """What a receiver raises is logged, since the write stands."""
    if signal.has_listeners(type(item)):
        transaction.on_commit(lambda: signal.send_robust(type(item), item=item, **values))


def listen(signal: Signal, listener: Callable[..., None]) -> None:
    """Connects a plain function, which takes the signal's values in the order given above."""

    def receiver(signal: Signal, sender: object, before: object = None, **values: object) -> None:
        listener(*values.values())

    signal.connect(receiver, weak=False, dispatch_uid=listener)
