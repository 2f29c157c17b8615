"""Where the real site is, and how to open Chromium on it."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright
from tiny_book import CHECKOUT

SITE = CHECKOUT / "build/site"
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
EDITIONS = ["", "zh/"]


@contextmanager
def chromium():
    options = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=options,
            chromium_sandbox=os.geteuid() != 0,
        )
