"""A class: students join a room and answer, and the teacher leads, projects and reads a report."""
