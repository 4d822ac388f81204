from datetime import datetime, timedelta

import numpy as np
import pytest

from rpht_bench.errors import InputError

MOMENTS = [datetime(2023, 1, 2, 1, 5) + timedelta(days=47 * n, hours=n * 2) for n in range(12)]
PARTS = [[each.year, each.month, each.weekday(), each.hour] for each in MOMENTS]


def table(cells):
    return ["seen,kind", *(f'"{cell}",{"ab"[n % 2]}' for n, cell in enumerate(cells))]


@pytest.mark.parametrize(
    "spelling",
    [
        *["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%Y年%m月%d日", "%Y-%b-%d"],
        *["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%d/%m/%y", "%m/%d/%y", "%d.%m.%y"],
        *["%d %B %Y", "%d-%b-%y", "%d%b%Y", "%B %d, %Y", "%b %d %Y", "%A, %dth %B %Y"],
        *["%Y_%m_%d", "%Y. %m. %d.", "%dth of %B %Y"],
    ],
)
def test_a_date_gives_its_year_month_and_weekday(read, spelling):
    data = read(table(each.strftime(spelling) for each in MOMENTS))
    assert data.features == ("seen (year)", "seen (month)", "seen (weekday)")
    assert data.X.tolist() == [parts[:3] for parts in PARTS]


@pytest.mark.parametrize(
    "spelling",
    [
        *["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M:%S.%fZ", "%Y-%m-%dT%H:%M:%S+09:00", "%Y%m%dT%H%M%S"],
        *["%m/%d/%Y %I:%M %p", "%d.%m.%Y, %H:%M", "%a, %d %b %Y %H:%M:%S GMT"],
        *["%Y%m%d%H%M%S", "%Y%m%d %H:%M", "%Y-%m-%d %H", "%Y:%m:%d %H:%M:%S", "%H:%M %d/%m/%Y"],
        *["%d%b%Y:%H:%M:%S", "%d/%b/%Y:%H:%M:%S +0100", "%m/%d/%y %I%p", "%d/%m/%Y %H.%M.%S"],
        "%a %b %d %H:%M:%S -0500 %Y",
    ],
)
def test_a_time_adds_the_hour_on_the_local_clock(read, spelling):
    assert read(table(each.strftime(spelling) for each in MOMENTS)).X.tolist() == PARTS


@pytest.mark.parametrize("spelling", ["%H:%M", "%I:%M:%S %p"])
def test_a_time_alone_gives_the_hour(read, spelling):
    data = read(table(each.strftime(spelling) for each in MOMENTS))
    assert data.X.tolist() == [parts[3:] for parts in PARTS]


@pytest.mark.parametrize("spelling", ["%Y-%m", "%m/%Y", "%b %Y", "%b-%y", "%Y-%b"])
def test_a_month_is_a_date(read, spelling):
    data = read(table(each.strftime(spelling) for each in MOMENTS))
    assert data.X[:, :2].tolist() == [parts[:2] for parts in PARTS]


def test_spellings_may_be_mixed(read):
    spellings = ["%Y/%m/%d", "%d/%m/%Y", "%d %b %Y"] * 4
    data = read(table(map(datetime.strftime, MOMENTS, spellings)))
    assert data.X.tolist() == [parts[:3] for parts in PARTS]


def test_an_order_that_no_date_shows_is_noted_and_can_be_given(read):
    lines = table(f"01/{month:02}/2024" for month in range(1, 13))
    guessed = read(lines)
    assert guessed.X[:, 1].tolist() == [1] * 12
    assert any("--day-first overrides" in note for note in guessed.notes)
    assert read(lines, day_first=True).X[:, 1].tolist() == list(range(1, 13))


def test_both_orders_in_one_column_are_refused(read):
    with pytest.raises(InputError, match=r"line 3.*'03/25/2024'.*other order than '25/03/2024'"):
        read(table(["25/03/2024", "03/25/2024"] * 6))


def test_a_stray_word_among_dates_is_a_gap_with_a_note(read):
    data = read(table(["soon", "", *MOMENTS[2:]]))
    assert np.isnan(data.X[:2]).all()
    assert "No dates, so missing in seen: 'soon'." in data.notes


def test_a_note_shows_how_a_date_was_read(read):
    notes = read(table(each.strftime("%d/%m/%y") for each in MOMENTS)).notes
    assert (
        "Dates in seen ('02/01/23' is 2023-01-02) become features: year, month, weekday." in notes
    )


@pytest.mark.parametrize(
    "cells",
    [
        ["1.2.3", "1.2.10"],
        ["10-14", "5-9"],
        ["May", "June"],
        ["14-Oct", "9-May"],
        ["DEC-3100", "MAR-4200"],
        ["1200 May Street", "1600 June Road"],
        ["10.10.10.10", "10.10.10.12"],
    ],
)
def test_what_only_resembles_a_date_is_a_category(read, cells):
    assert set(read(table(cells * 6)).categories[0]) == set(cells)
