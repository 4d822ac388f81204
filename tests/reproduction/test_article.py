"""The written findings are true of the reference, and are withheld where they are not."""

import re
from dataclasses import replace
from html import unescape

import pytest

from rpht_bench.paths import REFERENCE
from rpht_bench.reproduction.answers import answer_claims, by_headline
from rpht_bench.reproduction.article import UnsupportedError, write_findings
from rpht_bench.reproduction.printed_report import PrintedReport
from rpht_bench.reproduction.result_sets import gather
from rpht_bench.results.folder import read_all

pytestmark = pytest.mark.slow

NUMBER = r"\d+(?:\.\d+)?"


@pytest.fixture(scope="module")
def context():
    setups, _ = gather(read_all(REFERENCE).values())
    claims = answer_claims(setups)
    return {
        "setups": setups,
        "claims": claims,
        "groups": by_headline(claims),
        "counts": PrintedReport(setups).counts,
        "links": {page.name: page.name for page in REFERENCE.glob("*.html")},
    }


def with_scaled_runs(setups, setup, experiment, method, column, factor):
    """Copy the setups, with one method's values in one experiment multiplied by a factor."""
    results = setups[setup].experiments[experiment]
    runs = results.runs.copy()
    runs.loc[runs.method == method, column] *= factor
    experiments = setups[setup].experiments | {experiment: replace(results, runs=runs)}
    return setups | {setup: replace(setups[setup], experiments=experiments)}


def test_the_reference_bears_out_every_statement(context):
    """If this fails, reword the statement that it names in findings.md.jinja, and the README."""
    assert "Three findings" in write_findings(context)


def test_a_changed_verdict_is_refused(context):
    setups = with_scaled_runs(context["setups"], "strengthened", "suite", "cbp", "error_pct", 10)
    with pytest.raises(UnsupportedError, match="rphs-beats-cbp has the suite verdict"):
        write_findings(context | {"setups": setups, "claims": answer_claims(setups)})


@pytest.mark.parametrize(
    ("change", "statement"),
    [
        (("faithful", "vowel", "rphs-mcgd", "agrees_1nn_pct", 0.5), "nearest neighbour"),
        (("strengthened", "spam", "cbp", "error_pct", 4), "weak training"),
    ],
)
def test_a_changed_direction_is_refused(context, change, statement):
    with pytest.raises(UnsupportedError, match=statement):
        write_findings(context | {"setups": with_scaled_runs(context["setups"], *change)})


def numbers_at(address):
    """Return the numbers that a reader sees in the shipped element that a link leads to."""
    page, _, anchor = address.partition("#")
    html = (REFERENCE / (page or "index.html")).read_text("utf-8")
    start = html.rindex("<", 0, html.index(f'id="{anchor}"'))
    element = re.match(r"<(\w+).*?</\1>", html[start:], re.DOTALL)
    unfolded = re.sub(r"</summary>.*?</details>", " ", element[0], flags=re.DOTALL)
    return set(re.findall(NUMBER, unescape(re.sub(r"<[^>]*>", " ", unfolded))))


def test_each_link_of_the_shipped_page_lands_on_the_numbers_that_it_quotes():
    html = (REFERENCE / "index.html").read_text("utf-8")
    findings = html[html.index('id="three-findings"') : html.index("</article>")]
    quotes = re.findall(r'<a href="([^"]*#[^"]*)">([^<]*\d[^<]*)</a>', findings)
    assert len(quotes) > 10
    for address, row in re.findall(r'<tr><th scope="row"><a href="(.*?)">(.*?)</tr>', html, re.S):
        quotes.append((address, re.sub(r"<[^>]*>", " ", row.partition("</th>")[2])))
    for address, text in quotes:
        assert set(re.findall(NUMBER, unescape(text))) <= numbers_at(address), text


def test_each_link_of_a_shipped_table_lands_on_its_value():
    chapters = "".join(page.read_text("utf-8") for page in REFERENCE.glob("chapter-*.html"))
    links = re.findall(rf'<a href="(printed.html#[^"]*)">({NUMBER})', chapters)
    assert len(links) > 100
    for address, value in links:
        rounding = 10.0 ** -len(value.partition(".")[2])  # a table rounds a mean as it does its sd
        assert any(abs(float(value) - float(n)) < rounding for n in numbers_at(address)), address
