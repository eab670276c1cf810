"""A load driver. It may share its cores with the hall, so it does as little as it can for each move."""
