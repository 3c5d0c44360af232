"""Who may do what: the teacher's key, a student's seat, CSRF tokens and rates."""
