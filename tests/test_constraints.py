"""`constraints.txt` pins what the requirements allow."""

import runpy
from importlib.metadata import distributions
from itertools import product
from types import SimpleNamespace

from packaging.specifiers import SpecifierSet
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


def test_every_pin_installs_on_the_oldest_python_that_the_lab_takes():
    """Debian 12 has 3.11.2."""
    pins = wheels.pins()
    pinned = [
        each for each in distributions() if pins.get(canonicalize_name(each.name)) == each.version
    ]
    needs = {each.name: each.metadata.get("Requires-Python", "") for each in pinned}
    assert needs and not {name for name in needs if "3.11.0" not in SpecifierSet(needs[name])}
