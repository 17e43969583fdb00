"""Tournaments: rounds of sealed sheets, each of which is played and rated as a league."""
