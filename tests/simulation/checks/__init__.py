"""What must hold in every run, whatever the faults."""
