"""When each answer was sent, which votes a reveal has sealed, and removed questions."""

import json

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("answers", sa.Column("sent", sa.BigInteger, nullable=False, server_default="0"))
    for table in ("rooms", "questions"):
        op.add_column(table, sa.Column("sealed", sa.Integer, nullable=False, server_default="0"))
    op.add_column(
        "questions", sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false())
    )
    _seal_what_was_revealed()


def _seal_what_was_revealed() -> None:
    """A room's own `sealed` stays 0 until its next step, so a vote that is open goes on."""
    connection = op.get_bind()
    rooms = sa.text("SELECT id, question, phase, history FROM rooms WHERE last_seat > 0")
    seal = sa.text("UPDATE questions SET sealed = 2 WHERE room = :room AND number = :number")
    for room, question, phase, history in connection.execute(rooms).all():
        positions = [*json.loads(history), (question, phase)]
        for number in {number for number, step in positions if step == "reveal"}:
            connection.execute(seal, {"room": room, "number": number})
