"""`doctrine mcp`: an agent sits the exam, or takes a seat in a match, through tools."""
