import mimetypes
from pathlib import Path

import pytest

from app import create_app


@pytest.mark.parametrize(
    ("extension", "mimetype"),
    [(".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")],
)
def test_a_static_file_has_its_type_whatever_the_system_says(extension, mimetype):
    mimetypes.add_type("text/plain", extension)
    app = create_app({"TESTING": True})
    file = next(Path(app.static_folder).rglob(f"*{extension}")).relative_to(app.static_folder)
    with app.test_client().get(f"/static/{file.as_posix()}") as response:
        assert response.mimetype == mimetype
