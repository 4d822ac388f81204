from datetime import datetime, timedelta

import numpy as np
import pytest

from rpht_bench.errors import InputError
from rpht_bench.tabular import read_like

MOMENTS = [datetime(2023, 1, 2, 1, 5) + timedelta(days=47 * n, hours=n * 2) for n in range(12)]
EPOCH = datetime(1970, 1, 1)
PARTS = [[(m - EPOCH).days, m.year, m.month, m.day, m.weekday()] for m in MOMENTS]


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
def test_a_date_gives_its_count_of_days_and_its_calendar_parts(read, spelling):
    data = read(table(moment.strftime(spelling) for moment in MOMENTS))
    assert data.features == tuple(
        f"seen ({p})" for p in ("days", "year", "month", "day", "weekday")
    )
    assert data.X.tolist() == PARTS


@pytest.mark.parametrize(
    "spelling",
    [
        *["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M:%S.%fZ", "%Y-%m-%dT%H:%M:%S+00:00", "%Y%m%dT%H%M%S"],
        *["%m/%d/%Y %I:%M %p", "%d.%m.%Y, %H:%M", "%a, %d %b %Y %H:%M:%S GMT"],
        *["%Y%m%d%H%M%S", "%Y%m%d %H:%M", "%Y-%m-%d %H", "%Y:%m:%d %H:%M:%S", "%H:%M %d/%m/%Y"],
        *["%d%b%Y:%H:%M:%S", "%d/%b/%Y:%H:%M:%S +0000", "%m/%d/%y %I%p", "%d/%m/%Y %H.%M.%S"],
        "%a %b %d %H:%M:%S UTC %Y",
    ],
)
def test_a_time_keeps_its_minutes_on_the_local_clock(read, spelling):
    data = read(table(moment.strftime(spelling) for moment in MOMENTS))
    hours = np.array([moment.hour + 5 / 60 * ("%M" in spelling) for moment in MOMENTS])
    np.testing.assert_allclose(data.X[:, -1], hours)
    np.testing.assert_allclose(data.X[:, 0] - [parts[0] for parts in PARTS], hours / 24, atol=1e-9)
    assert data.X[:, 1:5].tolist() == [parts[1:] for parts in PARTS]


@pytest.mark.parametrize("spelling", ["%Y-%m", "%m/%Y", "%b %Y", "%b-%y", "%Y-%b"])
def test_a_month_is_a_date(read, spelling):
    data = read(table(moment.strftime(spelling) for moment in MOMENTS))
    assert data.X[:, 1:].tolist() == [parts[1:3] for parts in PARTS]


def test_spellings_may_be_mixed(read):
    spellings = ["%Y/%m/%d", "%d/%m/%Y", "%d %b %Y"] * 4
    data = read(table(map(datetime.strftime, MOMENTS, spellings)))
    assert data.X.tolist() == PARTS


@pytest.mark.parametrize("separator", "/-")
def test_an_order_that_no_date_shows_must_be_given(read, separator):
    lines = table(f"01/{month:02}/2024".replace("/", separator) for month in range(1, 13))
    with pytest.raises(InputError, match=r"line 3.*--day-first or --month-first"):
        read(lines)
    assert read(lines, day_first=True).frame()["seen (month)"].tolist() == list(range(1, 13))
    assert read(lines, day_first=False).frame()["seen (day)"].tolist() == list(range(1, 13))


def test_another_column_may_show_the_order(read):
    rows = [f"01/{month:02}/2024,20/{month:02}/2024,{month % 2}" for month in range(1, 13)]
    frame = read(["sent,paid,kind", *rows]).frame()
    assert frame["sent (month)"].tolist() == list(range(1, 13))
    assert frame["days from sent to paid"].tolist() == [19] * 12


def test_a_date_that_contradicts_the_given_order_is_refused(read):
    with pytest.raises(InputError, match=r"line 3.*'03/25/2024'.*--day-first"):
        read(table(["03/04/2024", "03/25/2024"] * 6), day_first=True)


@pytest.mark.parametrize("first", [1935, 1962, 1990])
def test_years_of_two_digits_stay_together(read, first):
    years = list(range(first, first + 60, 5))
    assert read(table(f"25/03/{year % 100:02}" for year in years)).X[:, 1].tolist() == years


@pytest.mark.parametrize("spelling", ["%y-%m-%d", "%y/%m/%d", "%y.%m.%d"])
def test_a_short_year_may_come_first(read, spelling):
    assert read(table(moment.strftime(spelling) for moment in MOMENTS)).X.tolist() == PARTS


@pytest.mark.parametrize("spelling", ["{year}-{month:02}-01", "01.{month:02}.{year}"])
@pytest.mark.parametrize("years", [(21, 22), (98, 99)])
def test_monthly_dates_show_where_their_short_year_is(read, spelling, years):
    cells = [spelling.format(year=year, month=month) for year in years for month in range(1, 13)]
    assert read(table(cells)).frame()["seen (month)"].tolist() == list(range(1, 13)) * 2


def test_a_short_year_that_may_be_first_or_last_must_be_placed(read):
    lines = table(f"{number}-03-21" for number in range(13, 25))
    with pytest.raises(InputError, match=r"--year-first, --day-first"):
        read(lines)
    assert read(lines, year_first=True).frame()["seen (year)"].tolist() == list(range(2013, 2025))
    assert read(lines, day_first=True).frame()["seen (day)"].tolist() == list(range(13, 25))


def test_a_week_is_its_monday(read):
    days = read(table(f"2024-W{week:02}" for week in range(1, 13))).X[:, 0]
    assert days.tolist() == [(datetime(2024, 1, 1) - EPOCH).days + 7 * n for n in range(12)]


@pytest.mark.parametrize(("east", "west"), [("-05:00", "-08:00"), (" EST", " PST"), ("Z", "-0300")])
def test_an_interval_allows_for_time_zones_and_the_hour_stays_local(read, east, west):
    rows = [f"2024-01-05 {h}:00{east},2024-01-05 {h + 2}:00{west},{h % 2}" for h in range(10, 22)]
    frame = read(["left,landed,late", *rows]).frame()
    np.testing.assert_allclose(frame["days from left to landed"], 5 / 24)
    assert frame["landed (hour)"].tolist() == list(range(12, 24))


def test_a_new_time_is_put_on_the_training_clock_or_refused(read, save):
    train = read(table(f"2024-01-05T{hour}:00:00Z" for hour in range(10, 22)))
    new = read_like(save(["seen", "2024-01-05T15:30:00+05:30"], "new.csv"), train)
    np.testing.assert_allclose(new.X, train.X[:1])
    for cell in ("2024-01-05 15:30", "2024-01-05 15:30 IST"):
        with pytest.raises(InputError, match=r"line 2.*time zone"):
            read_like(save(["seen", cell], "new.csv"), train)


def test_both_orders_in_one_column_are_refused(read):
    with pytest.raises(InputError, match=r"line 3.*'03/25/2024'.*other order than '25/03/2024'"):
        read(table(["25/03/2024", "03/25/2024"] * 6))


def test_a_stray_word_among_dates_is_missing_with_a_note(read):
    data = read(table(["soon", "", *MOMENTS[2:]]))
    assert np.isnan(data.X[:2]).all()
    assert any("'soon'" in note for note in data.notes)


def test_a_common_word_does_not_turn_dates_into_text(read):
    data = read(table(["never"] * 20 + MOMENTS))
    assert np.isnan(data.X[:, 0]).tolist() == [True] * 20 + [False] * 12


def test_a_note_shows_how_a_date_was_read(read):
    notes = read(table(moment.strftime("%d/%m/%y") for moment in MOMENTS)).notes
    assert any("'02/01/23'" in note and "2023-01-02" in note for note in notes)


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
