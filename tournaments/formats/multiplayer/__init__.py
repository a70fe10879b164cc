"""The parts of the `tables` format: its terms, its seating and its reports."""
