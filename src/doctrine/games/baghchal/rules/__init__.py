"""The rules of baghchal."""
