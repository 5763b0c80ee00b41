"""Take the README's two pictures: ``.venv/bin/python -m scripts.screenshots``."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.player import CARDS, DESKTOP, PHONE, launch, play_deal, tap
from tests.server import serving

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def main() -> None:
    with tempfile.TemporaryDirectory() as data, serving(Path(data)) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for name, viewport, scale in (("phone", PHONE, 2), ("desktop", DESKTOP, 1)):
            page = browser.new_page(viewport=viewport, device_scale_factor=scale, timezone_id="UTC")
            page.context.add_cookies([{"name": "preferences", "value": "speed-instant.tips-off", "url": server.url}])
            page.goto(server.url)
            play_deal(page, bid=4, cards=1)
            while page.locator(".middle .played").count() < 2 and page.locator(".hand button").count() > 5:
                tap(page, CARDS)
            page.mouse.move(0, 0)
            page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")


if __name__ == "__main__":
    main()
