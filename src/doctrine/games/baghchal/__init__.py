"""Bagh-Chal: four tigers against twenty sheep."""
