"""Rooms, their questions, students and answers."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "settings",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "rooms",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("opened", sa.Date, nullable=False),
        sa.Column("self_paced", sa.Boolean, nullable=False),
        sa.Column("asks_number", sa.Boolean, nullable=False),
        sa.Column("locked", sa.Boolean, nullable=False),
        sa.Column("question", sa.Integer, nullable=False),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("steps", sa.Integer, nullable=False),
        sa.Column("edits", sa.Integer, nullable=False),
        sa.Column("last_seat", sa.Integer, nullable=False),
        sa.Column("history", sa.Text, nullable=False),
        sa.Column("serial", sa.Integer, nullable=False),
        sa.UniqueConstraint("code", name="one_room_a_code"),
    )
    op.create_table(
        "questions",
        sa.Column("room", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("follows", sa.Integer),
        sa.Column("chapter", sa.Integer, nullable=False),
        sa.Column("check_id", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["room"], ["rooms.id"], ondelete="CASCADE"),
    )
    op.create_table(
        "students",
        sa.Column("room", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("number", sa.Text, nullable=False),
        sa.Column("browser", sa.Text, nullable=False),
        sa.UniqueConstraint("room", "browser", name="one_seat_a_browser"),
        sa.ForeignKeyConstraint(["room"], ["rooms.id"], ondelete="CASCADE"),
    )
    op.create_table(
        "variants",
        sa.Column("room", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("question", sa.Integer, primary_key=True),
        sa.Column("document", sa.Text, nullable=False),
        _belongs_to_a_student(),
    )
    op.create_table(
        "answers",
        sa.Column("room", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("question", sa.Integer, primary_key=True),
        sa.Column("vote", sa.Integer, primary_key=True),
        sa.Column("given", sa.Text, nullable=False),
        sa.Column("choice", sa.Text, nullable=False),
        sa.Column("is_right", sa.Boolean, nullable=False),
        _belongs_to_a_student(),
    )
    op.create_index("answers_by_question", "answers", ["room", "question"])


def _belongs_to_a_student() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["room", "seat"], ["students.room", "students.seat"], ondelete="CASCADE"
    )
