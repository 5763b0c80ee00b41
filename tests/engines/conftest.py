import os
import shutil

import pytest
from selenium import webdriver

from tests.browser.player import PHONE
from tests.engines.programs import geckodriver, mini_browser
from tests.server import serving

os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}
_QUIET_FIREFOX = (
    "datareporting.policy.dataSubmissionEnabled",
    "toolkit.telemetry.enabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture(scope="session")
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.enable_bidi = True
    for preference in _QUIET_FIREFOX:
        options.set_preference(preference, False)
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver())) as driver:
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=PHONE)
        yield driver


@pytest.fixture(scope="session")
def webkit(tmp_path_factory):
    # The toolbar would keep the window wider than a phone.
    config = tmp_path_factory.mktemp("webkit")
    (config / "gtk-3.0").mkdir()
    (config / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = mini_browser()
    options.add_argument("--automation")
    # With no graphics card, the compositor draws through Mesa's software driver, and sometimes crashes in it.
    environment = os.environ | {"XDG_CONFIG_HOME": str(config), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    with webdriver.WebKitGTK(options, service) as driver:
        driver.set_window_size(PHONE["width"], PHONE["height"] + 40)
        yield driver
