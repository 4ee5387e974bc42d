"""Text that is fit for an XML document."""

import re

# Escaping does not help with these: XML 1.0 has no way to write them at all.
FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """The text without the characters that XML 1.0 forbids. It still needs escaping."""
    return FORBIDDEN.sub("", text)
