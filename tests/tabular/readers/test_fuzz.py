"""Any bytes give a table or a clear error."""

import gzip
import os
import random
from contextlib import suppress

import numpy as np
import pytest

from rpht_bench.data.preprocessing import prepare
from rpht_bench.errors import InputError
from rpht_bench.loading.files import load_file
from rpht_bench.tabular import read_like

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "60"))
JUNK = [
    *(bytes([byte]) for byte in b",;|\t \"'\n\r#%?.-+1e{}@:\\=/_\0\x0b\x0c\x1c\xff"),
    *(text.encode() for text in ("NA", "1e999", "9" * 30, "٣", "²", "\x85", "\xa0", "2024-13-01")),
    *(b"", b"@data\n", b"Total", b"True", b'""', b"\n\n", b" kg", b"12:61", b"1/1/0001"),
]


def rows(pattern):
    return "".join(
        pattern.format(
            n=n, x=n * 7 % 12 / 4, day=n + 10, bit=n % 2, no=1 - n % 2, word="abc"[n % 3]
        )
        for n in range(12)
    )


SEEDS = {
    "commas": "Title\nid,x,seen,word,y\n"
    + rows('{n},{x},{day}/03/2024 10:00,"{word}, {bit}",{bit}\n'),
    "semicolons": "user_id;x;y\n" + rows("{word}{bit};{n},5 kg;{x}\n"),
    "units": "taken,cost,share,y\n" + rows("{n}:{day},${x}K,{day}%,{n}h {day}m\n"),
    "spaces": rows(" {x}  {n}\t'{word}' {bit}\n"),
    "arff": "@relation t\n@attribute x real\n@attribute d date yyyyMMdd\n@attribute w {a,b,'c'}\n"
    "@outputs w\n@data\n" + rows("{x},202403{day},{word},{{2}}\n{{0 {n},1 20240101}}\n"),
    "libsvm": rows("{bit} 1:{x} 3:{n}\n"),
    "proben": "bool_in=0\nreal_in=2\nbool_out=2\ntest_examples=12\n" + rows("{x} {n} {bit} {no}\n"),
}
SEEDS = {name: text.encode() for name, text in SEEDS.items()}
SEEDS["gzip"] = gzip.compress(SEEDS["commas"], mtime=0)


def damaged(content, rng):
    for _ in range(rng.choice([1, 1, 2, 4, 20])):
        at = rng.randrange(len(content) + 1)
        junk = rng.choice(JUNK)
        if rng.random() < 0.1:
            content = content.replace(content[at : at + 1] or b",", junk)
        else:
            content = content[:at] + junk + content[at + rng.choice([0, 0, 1, 2, 9, 999]) :]
    return content


@pytest.mark.slow
@pytest.mark.parametrize("kind", SEEDS)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(save, kind):
    rng, read = random.Random(0), 0
    train, _ = load_file(save(SEEDS[kind]))
    for _ in range(ROUNDS):
        path = save(damaged(SEEDS[kind], rng))
        with suppress(InputError):
            assert read_like(path, train).frame().shape[1] == len(train.features)
        with suppress(InputError):
            data, protocol = load_file(path)
            assert data.X.shape == (len(data.y), len(data.features))
            assert np.isfinite(prepare(protocol.split(data, 0, 0, 0), "standard").test.X).all()
            read += 1
    assert read < ROUNDS


def test_random_bytes_are_refused(save):
    rng = random.Random(0)
    for start in (b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1", b"\xff\xfe"):
        for size in (0, 3, 50, 600):
            with pytest.raises(InputError, match=r"own\.data"):
                load_file(save(start + rng.randbytes(size) + start))
