"""Many mirrored pairs on a `concurrent.futures` executor: local processes, or a Dask cluster."""
