"""The labs at the far ends of their controls, and on tables far larger than the book's own."""

from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Locator

from benchmarks.browser import SETTLING_MS
from benchmarks.labs import PLAY_FOR, Reader, draws_after_new_seeds, play_at_max, reading_labs
from benchmarks.report import Row
from benchmarks.scaling import MOST_GROWTH
from bend import datasets

LARGEST_NETWORK = {"layers": 6} | {f"width{layer}": 64 for layer in range(1, 7)}


def _milliseconds_to_open(lab: Locator, rows: int) -> float:
    x, y = datasets.ring(rows)
    lines = (f"{a:.5f},{b:.5f},{label:g}" for (a, b), [label] in zip(x, y, strict=True))
    text = "\n".join(["a,b,label", *lines]).encode()
    start = perf_counter()
    lab.locator("input[type=file]").set_input_files(
        {"name": "ring.csv", "mimeType": "text/csv", "buffer": text}
    )
    shown = f"What was read: {rows:,} rows"
    lab.page.wait_for_function("text => document.body.textContent.includes(text)", arg=shown)
    return 1000 * (perf_counter() - start)


def _redraw_after_a_new_seed(lab: Locator, label: str) -> float:
    return median(draws[0]["delay"] for draws in draws_after_new_seeds(lab, label))


def _playground(reader: Reader, network: str, settings: dict[str, int]) -> list[Row]:
    with reader.lab("playground", data="Your own table", **settings) as lab:
        lab.page.wait_for_timeout(SETTLING_MS)
        small, large = (_milliseconds_to_open(lab, rows) for rows in (10_000, 100_000))
        redraw = _redraw_after_a_new_seed(lab, "Weight seed")
        play_at_max(lab)
        played = lab.evaluate(PLAY_FOR, 4)
    name = f"Playground, {network}, 100,000 rows"
    return [
        Row(f"{name}: open the table", large, "ms", small, "at 10,000", at_most=MOST_GROWTH),
        Row(f"{name}: control to redraw", redraw, "ms"),
        Row(f"{name}: redraws at Max", played["draws"], "a second"),
        Row(f"{name}: longest wait for the main thread", played["longest"], "ms", at_most=50),
    ]


def measure(site: Path) -> list[Row]:
    with reading_labs(site) as reader:
        with reader.lab("width-sweep", width=1000) as lab:
            redraw = _redraw_after_a_new_seed(lab, "Seed")
        return [
            Row("Width sweep at width 1,000: control to redraw", redraw, "ms", at_most=100),
            *_playground(reader, "6 and 4 units", {}),
            *_playground(reader, "6 × 64", LARGEST_NETWORK),
        ]
