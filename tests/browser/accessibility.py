from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_axe = Axe()


def violations(page, within=None):
    """What axe finds wrong with the page as it stands, as rule and element."""
    options = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "iframes": False}
    found = _axe.run(page, context=within, options=options).response["violations"]
    return [(rule["id"], node["target"]) for rule in found for node in rule["nodes"]]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > window.innerWidth")
