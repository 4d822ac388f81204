"""The time zones that follow times, such as `Z`, `+05:30` and `CET`."""

import re

import numpy as np

from rpht_bench.arrays import Floats, Mask
from rpht_bench.tabular.readers.columns import Column

_ZONE = re.compile(
    r"(?<=:\d\d)([.,]\d+)?( ?[AP]M)? ?(Z|(?:[A-Z]{3,4})?[-+]\d\d?:?\d*|[A-Z]{3,4})\b"
)
_OFFSET = re.compile(r"([-+])(\d\d?):?(\d\d)?$")
# Names with several meanings, such as IST, are left out. CST is taken to be American.
_HOURS_FROM_UTC = {
    **{"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1},
    **{"CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9, "AEST": 10, "AEDT": 11},
    **{"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
}


def without_zones(column: Column, cells: list[str]) -> tuple[list[str], list[str] | None]:
    """Split some of a column's cells into local times and zones. The zones are None if absent."""
    if not any(map(_ZONE.search, column.sample)):
        return cells, None
    times, zones = [], []
    for cell in cells:
        before, *rest = _ZONE.split(cell, maxsplit=1)
        fraction, half_of_day, zone, after = rest or ("", "", "", "")
        times.append(f"{before}{fraction or ''}{half_of_day or ''}{after}")
        zones.append(zone)
    return times, zones


def find_offsets(
    column: Column, zones: list[str], is_date: Mask, training_zones: frozenset[str] | None
) -> tuple[Floats, float | None]:
    """Return each distinct cell's minutes ahead of UTC, and the training times' if they all agree.

    A time is refused if it cannot be compared with the training times, because only one of them
    has a zone, or because the zones differ and one is unknown.
    """
    training_zones = training_zones or frozenset({""})
    all_zones = training_zones.union(np.array(zones, object)[is_date])
    minutes = {zone: _to_minutes(zone) for zone in all_zones}
    if len(all_zones) == 1:
        minutes = {zone: np.nan_to_num(offset) for zone, offset in minutes.items()}
    offsets = np.array([minutes.get(zone, 0.0) for zone in zones])
    if np.isnan(list(minutes.values())).any():
        is_unknown = np.isnan(offsets) & is_date
        raise column.error(
            column.first_row(is_unknown if is_unknown.any() else is_date),
            "cannot be compared with the other times, since a time zone is absent or unknown; give "
            "every time an offset such as +01:00, or none",
        )
    training_offsets = {minutes[zone] for zone in training_zones}
    return offsets, training_offsets.pop() if len(training_offsets) == 1 else None


def _to_minutes(zone: str) -> float:
    """Return how far a zone is ahead of UTC, or NaN if that is unknown."""
    offset = _OFFSET.search(zone)
    if not offset:
        return 60 * _HOURS_FROM_UTC.get(zone, np.nan)
    sign, hours, minutes = offset.groups("0")
    return float(f"{sign}1") * (60 * int(hours) + int(minutes))
