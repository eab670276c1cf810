"""What the services ask of one another, and what they announce."""
