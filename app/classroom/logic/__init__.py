"""A class's plain logic, with no Flask or SQL."""
