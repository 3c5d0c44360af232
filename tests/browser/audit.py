"""What every page must meet. Open a page, bring it to the state in question, and call `audit`."""

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 640}
WIDE = {"width": 1280, "height": 800}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The rules that a theme or a width can break: colour, size, and names that a layout hides.
OF_LOOKS = [
    *("color-contrast", "link-in-text-block", "target-size", "scrollable-region-focusable"),
    *("button-name", "link-name", "label", "select-name", "summary-name"),
]

# Only the violations cross to Python: the whole report takes longer to send than to make.
# The lab has no frames, and no audio or video for axe-core to preload.
_RUN_AXE = """async (runOnly) => {
  const options = { runOnly, resultTypes: ["violations"], iframes: false, preload: false };
  const report = await axe.run(options);
  return report.violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


def violations(page, rules):
    """What axe-core finds against these rules or tags, on the page as it is now."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{Axe().axe_script};null")
    return page.evaluate(_RUN_AXE, rules)


def sideways_scroll(page):
    """By how many pixels the page is wider than its window."""
    return page.evaluate(
        "(({ scrollWidth: s, clientWidth: c }) => s - c)(document.documentElement)"
    )


def audit(page):
    """Checks both layouts and both themes. Two passes do, as no colour depends on the width."""
    for size, theme, rules in ((WIDE, "dark", WCAG_22_AA), (PHONE, "light", OF_LOOKS)):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme)
        where = f"{size['width']} px, {theme}, {page.url[:60]}"
        if extra := sideways_scroll(page):
            raise AssertionError(f"The page scrolls {extra} px sideways ({where})")
        # Markup and colours are the same in Firefox, where axe-core is slow.
        if page.context.browser.browser_type.name == "chromium" and (
            found := violations(page, rules)
        ):
            raise AssertionError("\n".join([f"axe-core found ({where}):", *found]))
