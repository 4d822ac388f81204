"""The pages in a real browser, on a phone's screen and a laptop's.

It needs Chromium: on the PATH, or named by the environment variable CHROMIUM.
"""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from rpht_bench.report.build import build_experiment
from rpht_bench.reproduction.overview import Overview

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]

# Opens all that is folded, scrolls the page down and each table across, and lists what is amiss.
FAULTS = """async () => {
  const faults = [], width = document.documentElement.clientWidth;
  const box = element => element.getBoundingClientRect();
  const all = selector => [...document.querySelectorAll(selector)];
  all("details").forEach(details => details.open = true);
  for (const image of all("img")) {
    image.loading = "eager";
    await image.decode().catch(() => faults.push(`${image.src} does not load`));
    if (box(image).right > width || box(image).left < 0) faults.push(`${image.src} is cut`);
  }
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  for (const frame of all(".blocks .scroll")) {
    if (frame.scrollWidth > frame.clientWidth) faults.push("a printed table is not all in view");
  }
  all(".scroll").forEach(frame => frame.scrollLeft = frame.scrollWidth);
  for (const frame of all(".scroll")) {
    const labels = [...frame.querySelectorAll("tbody th[scope=row]:first-child")];
    if (labels.some(label => box(label).left < box(frame).left - 1)) faults.push("a label is lost");
    const stubs = [...frame.querySelectorAll("thead .stub")].map(stub => box(stub).right);
    if (frame.scrollLeft && Math.max(...stubs) > 0.7 * width) faults.push("labels hide a table");
  }
  scrollTo(0, document.documentElement.scrollHeight);
  for (const link of all("nav.site a")) {
    const {top, bottom, right} = box(link);
    if (top < 0 || bottom > 120 || right > width) faults.push(`${link.text} is out of view`);
  }
  return faults;
}"""
BRIGHTNESS = """() => ["backgroundColor", "color"].map(
  name => Number(getComputedStyle(document.body)[name].match(/\\d+/)[0]))"""


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH, or CHROMIUM")
def test_every_page_can_be_read_at_both_widths_and_in_the_dark(
    reproduction, store, around, tmp_path
):
    reproduction()
    methods = [f"a_method_with_a_very_long_name_{i}" for i in range(9)]
    results = store(
        "mine",
        {name: {m: around(5 + i) for i, m in enumerate(methods)} for name in ("d", "e" * 60)},
        examples={"d": {methods[0]: {"confusion": [[1] * 20] * 20}}},
        bundled=False,
    )
    results.provenance.datasets["d"].class_counts = {f"class {i}": 20 for i in range(20)}
    build_experiment(results)
    Overview(tmp_path).write_pages()
    paths = [results.folder / "report.html", *sorted(tmp_path.glob("*.html"))]
    assert len(paths) > 10

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page, faults = browser.new_page(offline=True), {}
        for path in paths:
            page.goto(path.as_uri())
            for width in (390, 1280):
                page.set_viewport_size({"width": width, "height": 800})
                if problems := page.evaluate(FAULTS):
                    faults[path.name, width] = sorted(set(problems))
            for scheme in ("dark", "light"):
                page.emulate_media(color_scheme=scheme)
                paper, ink = page.evaluate(BRIGHTNESS)
                assert ink - paper > 150 if scheme == "dark" else paper - ink > 150
        browser.close()
    assert faults == {}
