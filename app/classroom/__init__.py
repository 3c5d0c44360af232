"""A class: students join a room and answer, and the teacher leads, projects and reads a report.

`round`, `results`, `spreadsheets` and `names` are plain logic, with no Flask or SQL.
"""
