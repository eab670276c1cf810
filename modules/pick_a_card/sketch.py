"""Pick a Card in a terminal."""

from stakehall.rules.shedding.sketch import sketch_table

sketch = sketch_table
