import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from support.site import Site


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(os.environ["GECKODRIVER"]))


def webkit():
    return webdriver.WebKitGTK(service=WebKitService(shutil.which("WebKitWebDriver")))


@pytest.fixture(scope="session", params=[firefox, webkit])
def driver(request):
    with request.param() as started:
        started.set_window_size(1200, 1000)
        yield started


@pytest.fixture
def site():
    with Site() as served:
        yield served
