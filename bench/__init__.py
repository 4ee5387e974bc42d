"""Speed measurements. docs/speed.md gives the method."""
