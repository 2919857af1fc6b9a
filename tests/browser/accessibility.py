"""Checks a page with axe-core."""

from axe_playwright_python.sync_playwright import Axe

_SERIOUS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes[0].html]);
}"""


def serious_violations(page, **options):
    """Loading axe-core and carrying back its whole report take longer than its checks do."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {Axe().axe_script}\n}}")
    return page.evaluate(_SERIOUS, options)
