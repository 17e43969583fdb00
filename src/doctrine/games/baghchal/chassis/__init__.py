"""Two evaluations for the shared search: the sheet's, and a learned network."""
