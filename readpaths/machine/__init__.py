"""First drafts from a translation service. It stores nothing, and gives no damaged text."""

from readpaths.machine.client import Stopped, within_a_request
from readpaths.machine.drafting import Drafted, drafts, is_set_up
