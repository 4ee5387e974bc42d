"""The door for agents: the Model Context Protocol at /mcp.

The SDK takes a second to import, so the rest of the site imports nothing from here but `view`.
"""
