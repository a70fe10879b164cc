"""The dice table's pages."""
