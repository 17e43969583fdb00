"""What `doctrine bench` measures."""
