"""What the hall stores."""
