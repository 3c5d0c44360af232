import pytest

from app import create_app
from tests.app.visitor import Visitor


@pytest.fixture(scope="session")
def app():
    """Shared, as templates take a while to compile. A test that stores things makes its own."""
    return create_app({"TESTING": True})


@pytest.fixture
def client(app):
    """Flask's own test client, for JSON, headers and redirects."""
    return app.test_client()


@pytest.fixture
def visitor(app):
    return Visitor(app)
