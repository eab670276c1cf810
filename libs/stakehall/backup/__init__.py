"""Everything that a hall stores, to one file and back."""
