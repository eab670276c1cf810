"""What is particular to rooms, which are endless matches: their policy, and the calls about them."""
