"""Charts as pictures, drawn with Matplotlib."""

from __future__ import annotations

import io
import textwrap
import threading
import warnings
from math import ceil, nan
from typing import Any, Literal

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tiltyard.lab.report.exhibit import Chart, Series

# Okabe and Ito's colors, which color-blind readers can tell apart.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
MARKERS = "osD^vP*X"
INK = "#444444"
WIDTH = 8.0
MOST_TICKS = 20
MOST_WRITTEN_CELLS = 200
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "tiltyard",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e5e5e5",
    "legend.frameon": False,
}

# Matplotlib's settings are global.
_DRAWING = threading.Lock()


def picture(chart: Chart, file_format: Literal["svg", "png"] = "svg") -> bytes:
    with _DRAWING, mpl.rc_context(STYLE), warnings.catch_warnings():
        # In an SVG the reader's own fonts draw the text.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(WIDTH, _height(chart)), layout="constrained")
        axes = figure.subplots()
        {"bars": _bars, "columns": _columns, "lines": _lines, "heat": _heat}[chart.kind](axes, chart)
        figure.suptitle(_wrapped(chart.title, 80), x=0.01, ha="left", fontweight="bold")
        if len(chart.series) > 1 and chart.kind != "heat":
            names = [_wrapped(series.name, 24) for series in chart.series]
            handles = axes.containers if chart.kind != "lines" else axes.lines
            drawn = [it for it in handles if it.get_label() == "series"]
            axes.legend(
                drawn, names, title=_wrapped(chart.series_title, 24), loc="upper left", bbox_to_anchor=(1, 1)
            )
        file = io.BytesIO()
        figure.savefig(
            file, format=file_format, dpi=110, metadata={"Date": None} if file_format == "svg" else None
        )
    return file.getvalue()


def _height(chart: Chart) -> float:
    if chart.kind == "bars":
        return 1.3 + len(chart.labels) * (0.16 + 0.16 * len(chart.series))
    return min(10.0, 1.8 + 0.4 * len(chart.series)) if chart.kind == "heat" else 4.0


def _wrapped(text: str, width: int) -> str:
    return textwrap.fill("".join(char if char.isprintable() else " " for char in text), width, max_lines=2)


def _floats(values: tuple[float | None, ...]) -> list[float]:
    return [nan if value is None else value for value in values]


def _errors(series: Series) -> list[list[float]] | None:
    if not series.low:
        return None
    rows = list(zip(_floats(series.values), _floats(series.low), _floats(series.high), strict=True))
    return [
        [max(0, value - low) for value, low, _ in rows],
        [max(0, high - value) for value, _, high in rows],
    ]


def _value_axis(axes: Axes, chart: Chart) -> None:
    axis = axes.xaxis if chart.kind == "bars" else axes.yaxis
    axis.set_label_text(chart.value_title)
    axis.grid(True)
    if chart.percent:
        axis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10]))
        axis.set_major_formatter(PercentFormatter(1))
    if chart.mark is not None:
        line, dashes = (axes.axvline, "-") if axis is axes.xaxis else (axes.axhline, "--")
        line(chart.mark, color=INK, linewidth=1, linestyle=dashes)


def _label_axis(axes: Axes, chart: Chart) -> None:
    shown = range(0, len(chart.labels), ceil(len(chart.labels) / MOST_TICKS))
    labels = [_wrapped(chart.labels[place], 24) for place in shown]
    crowded = len(labels) * max(map(len, labels)) > 80
    axes.set_xticks(shown, labels, rotation=35 if crowded else 0, ha="right" if crowded else "center")
    axes.set_xlabel(_wrapped(chart.label_title, 80))


def _places(chart: Chart, number: int) -> tuple[list[float], float]:
    """Where one series' bars stand among the others, and how thick they are."""
    thickness = 0.8 / len(chart.series)
    return [place - 0.4 + thickness * (number + 0.5) for place in range(len(chart.labels))], thickness


def _bars(axes: Axes, chart: Chart) -> None:
    for number, series in enumerate(chart.series):
        places, thickness = _places(chart, number)
        values = _floats(series.values)
        colors = [COLORS[1 if value < 0 else number % len(COLORS)] for value in values]
        bars = axes.barh(
            places, values, thickness, xerr=_errors(series), color=colors, ecolor=INK, label="series"
        )
        axes.bar_label(
            bars,
            [format(value, "z.1%" if chart.percent else "z.2f") for value in values],
            padding=4,
            fontsize=9,
        )
    axes.set_yticks(range(len(chart.labels)), [_wrapped(label, 44) for label in chart.labels])
    axes.set_ylim(len(chart.labels) - 0.4, -0.6)
    axes.margins(x=0.14)
    _value_axis(axes, chart)


def _columns(axes: Axes, chart: Chart) -> None:
    for number, series in enumerate(chart.series):
        places, thickness = _places(chart, number)
        color, values = COLORS[number % len(COLORS)], _floats(series.values)
        axes.bar(places, values, thickness, yerr=_errors(series), color=color, ecolor=INK, label="series")
    _label_axis(axes, chart)
    _value_axis(axes, chart)


def _lines(axes: Axes, chart: Chart) -> None:
    places = [float(label) for label in chart.labels]
    order = sorted(range(len(places)), key=places.__getitem__)

    def in_order(values: tuple[float | None, ...]) -> list[float]:
        return _floats(tuple(values[place] for place in order))

    for number, series in enumerate(chart.series):
        color, marker = COLORS[number % len(COLORS)], MARKERS[number % len(MARKERS)]
        axes.plot(
            sorted(places), in_order(series.values), color=color, marker=marker, markersize=4, label="series"
        )
        if series.low:
            axes.fill_between(
                sorted(places),
                in_order(series.low),
                in_order(series.high),
                color=color,
                alpha=0.2,
                linewidth=0,
            )
    axes.xaxis.set_major_locator(
        MaxNLocator(14, integer=all(place.is_integer() for place in places), steps=[1, 2, 5, 10])
    )
    axes.set_xlabel(_wrapped(chart.label_title, 80))
    _value_axis(axes, chart)


def _heat(axes: Axes, chart: Chart) -> None:
    rows = [_floats(series.values) for series in chart.series]
    image = axes.imshow(rows, cmap="RdBu", vmin=0, vmax=1, aspect="auto", origin="lower")
    axes.figure.colorbar(image, format=PercentFormatter(1), label=chart.value_title)
    _label_axis(axes, chart)
    shown = range(0, len(rows), ceil(len(rows) / MOST_TICKS))
    axes.set_yticks(shown, [_wrapped(chart.series[place].name, 24) for place in shown])
    axes.set_ylabel(_wrapped(chart.series_title, 30))
    if len(chart.labels) <= MOST_TICKS and len(rows) * len(chart.labels) <= MOST_WRITTEN_CELLS:
        for row, series in enumerate(chart.series):
            for column, value in enumerate(series.values):
                if value is not None:
                    color = "white" if abs(value - 0.5) > 0.3 else "black"
                    axes.text(column, row, f"{value:.0%}", ha="center", va="center", color=color, fontsize=9)
