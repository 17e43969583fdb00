"""The exam inside other tools: Inspect AI, trainers, and clients of MCP."""
