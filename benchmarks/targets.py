"""Holds a benchmark's figures to their upper limits."""

from collections.abc import Sequence


def report(targets: Sequence[tuple[str, float, float]]) -> int:
    """Prints each name, figure and limit. Returns the exit status."""
    print()
    for name, figure, most in targets:
        print(f"{'met' if figure < most else 'MISSED':7}{name}: {figure:.1f}, under {most}")
    return int(any(figure >= most for _, figure, most in targets))
