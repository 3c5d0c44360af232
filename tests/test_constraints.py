"""`constraints.txt` pins what the requirements allow."""

import runpy
from itertools import product
from types import SimpleNamespace

from packaging.utils import canonicalize_name

from benchmarks.real_server import ROOT

wheels = SimpleNamespace(**runpy.run_path(str(ROOT / ".ci/wheels.py")))


def test_every_package_that_any_laptop_needs_is_pinned_within_its_range():
    required = set(wheels.listed("requirements.txt"))
    for laptop in product(wheels.PLATFORMS, wheels.PYTHONS):
        required.update(wheels.needed(*laptop))
    pins = wheels.pins()
    assert "markupsafe" in {canonicalize_name(each.name) for each in required}
    for each in required:
        assert pins[canonicalize_name(each.name)] in each.specifier, each
