"""What is particular to matches: their policy, and the calls about them."""
