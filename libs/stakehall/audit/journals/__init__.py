"""Reading a hall's journals as of one moment, and checking them against their marks and one another."""
