"""`python -m app.cli` is `harness-lab` in a checkout."""

from . import main

if __name__ == "__main__":
    main(prog_name="harness-lab")
