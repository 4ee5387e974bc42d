"""Sent inside the transaction of a write, so a receiver that raises takes the write back."""

from collections.abc import Callable

from django.dispatch import Signal

# With `item`, its draft as `content`, and `is_new`. Also `before`, which `listen` does not pass on:
# the draft as it was if only stages or steps were edited, and otherwise None.
draft_changed = Signal()
# With the live `row`, and the `revision` that publishes it, withdraws a language or unpublishes it.
live_moved = Signal()
# With the `items` that readers now see differently, after any moves.
public_changed = Signal()


def listen(signal: Signal, listener: Callable[..., None]) -> None:
    """Connects a plain function, which takes the signal's values in the order given above."""

    def receiver(signal: Signal, sender: object, before: object = None, **values: object) -> None:
        listener(*values.values())

    signal.connect(receiver, weak=False, dispatch_uid=listener)
