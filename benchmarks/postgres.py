"""A corner of a PostgreSQL database for one test or benchmark, so that it touches nothing else."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import NullPool, create_engine, make_url

URL_VARIABLE = "HARNESS_LAB_TEST_DATABASE_URL"


@contextmanager
def own_schema(address: str) -> Iterator[str]:
    """Yields the address of a new schema, and drops it afterwards."""
    url, name = make_url(address).set(drivername="postgresql+psycopg"), f"t{secrets.token_hex(8)}"
    engine = create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {name}")
        try:
            own = url.update_query_dict(
                {"options": f"-csearch_path={name}", "application_name": name}
            )
            yield own.render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP SCHEMA IF EXISTS {name} CASCADE")
