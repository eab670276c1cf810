"""What the services' cores are built from. Nothing here does I/O, reads a clock or draws a seed."""
