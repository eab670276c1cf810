"""What the services of Stakehall share. docs/python.md lists the public names."""
