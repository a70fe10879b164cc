"""The sortable, paged lists of an event, drawn by django-tables2."""
