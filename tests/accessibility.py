"""Checks a page in Chromium with axe-core, which `make test-system` installs from npm."""

import sys
from pathlib import Path

AXE = Path(sys.prefix) / "node_modules/axe-core/axe.min.js"


def serious_faults(page):
    """Each serious or critical fault in a Playwright page as it stands, and where it is."""
    assert AXE.exists(), f"{AXE} is missing. `make test-system` installs it."
    page.evaluate(AXE.read_text(encoding="utf-8"))
    # Preloading would fetch the style sheets, which a page opened from a folder may not do.
    found = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
    return [
        f"{fault['id']}: {node['html'][:160]}: {node['failureSummary']}"
        for fault in found["violations"]
        for node in fault["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
