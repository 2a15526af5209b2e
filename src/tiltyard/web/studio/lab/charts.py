"""A lab chart as ECharts options.

Users' words only ever go into values. The scripts here are constants, and tooltips are ECharts' own,
which escape what they show.
"""

from typing import Any

from tiltyard.lab import Chart, Series

# Told apart by color-blind readers, and legible on both the light and the dark page.
COLORS = ("#2f86c0", "#dd6b20", "#16a07a", "#c873a4", "#cfa01e", "#67b7e3", "#8f7bd6", "#8a8f98")
SYMBOLS = ("circle", "rect", "diamond", "triangle", "emptyCircle", "emptyRect", "emptyDiamond")
HEAT = ("#c8553d", "#f1ead9", "#3d8cc0")
INK = "#87847e"
RULE = "rgba(135, 132, 126, 0.22)"
MOST_WRITTEN_CELLS = 150
PLAIN_HEIGHT = 320
BAND_OPACITY = 0.2

_PERCENT = "(v) => typeof v === 'number' ? +(100 * v).toFixed(1) + '%' : '–'"
_NUMBER = "(v) => typeof v === 'number' ? String(+v.toFixed(3)) : '–'"
# A path's ends say the most. The tooltip and the table have all of it.
_SHORTENED = """(name) => {
  const half = innerWidth < 600 ? 10 : 18;
  return name.length > 2 * half + 1 ? name.slice(0, half) + '…' + name.slice(-half) : name;
}"""
# A datum is [place, low, high, series, count of series]. `flat` is for bars that lie on their side.
_WHISKER = """((flat) => (_, api) => {
  const at = (value) => api.coord(flat ? [value, api.value(0)] : [api.value(0), value]);
  const band = Math.abs(api.size(flat ? [0, 1] : [1, 0])[flat ? 1 : 0]);
  const shift = band * 0.7 * ((api.value(3) + 0.5) / api.value(4) - 0.5);
  const point = (value, side) => at(value).map((it, axis) => it + (axis === +flat ? shift + side : 0));
  const [low, high] = [api.value(1), api.value(2)];
  const points = [[low, -3], [low, 3], [low, 0], [high, 0], [high, -3], [high, 3]];
  const style = { stroke: 'currentColor', fill: null, lineWidth: 1.2 };
  return { type: 'polyline', shape: { points: points.map((it) => point(...it)) }, style };
})"""
# A datum is [x, low, high] at one point and then at the next.
_BAND = """((opacity) => (_, api) => ({
  type: 'polygon',
  shape: { points: [[0, 1], [3, 4], [3, 5], [0, 2]].map((at) => api.coord(at.map((it) => api.value(it)))) },
  style: { fill: api.visual('color'), opacity },
}))"""


def height(chart: Chart) -> int:
    """In pixels."""
    if chart.kind == "bars":
        return 70 + 30 * (len(chart.series) > 1) + len(chart.labels) * (16 + 16 * len(chart.series))
    return min(720, 130 + 36 * len(chart.series)) if chart.kind == "heat" else PLAIN_HEIGHT


def options(chart: Chart) -> dict[str, Any]:
    has_legend = len(chart.series) > 1 and chart.kind != "heat"
    shared = {
        "animation": False,
        "color": COLORS,
        "textStyle": {"color": INK, "fontFamily": "Roboto, system-ui, sans-serif"},
        "grid": {"left": 8, "right": 24, "top": 48 if has_legend else 16, "bottom": 8},
        "legend": {
            "show": has_legend,
            "type": "scroll",
            "top": 0,
            "left": 0,
            "data": [series.name for series in chart.series],
            "textStyle": {"color": INK},
        },
        "tooltip": {"trigger": "axis", "confine": True, ":valueFormatter": _format(chart)},
    }
    draw = {"bars": _bars, "columns": _bars, "lines": _lines, "heat": _heat}[chart.kind]
    return shared | draw(chart)


def _format(chart: Chart) -> str:
    return _PERCENT if chart.percent else _NUMBER


def _axis(kind: str, title: str, label: dict[str, Any] | None = None, **more: Any) -> dict[str, Any]:
    return {
        "type": kind,
        "name": title,
        "nameLocation": "middle",
        "nameGap": 30,
        "nameTextStyle": {"color": INK},
        "axisLine": {"lineStyle": {"color": RULE}},
        "axisTick": {"show": False},
        "axisLabel": {"color": INK, "hideOverlap": True, **(label or {})},
        "splitLine": {"show": kind == "value", "lineStyle": {"color": RULE}},
        **more,
    }


def _value_axis(chart: Chart) -> dict[str, Any]:
    return _axis("value", chart.value_title, {":formatter": _format(chart)})


def _mark(chart: Chart, axis: str) -> dict[str, Any]:
    line = {"symbol": "none", "silent": True, "label": {"show": False}, "lineStyle": {"color": INK}}
    return {} if chart.mark is None else {"markLine": {**line, "data": [{axis: chart.mark}]}}


def _spans(series: Series) -> list[tuple[int, float, float]]:
    ends = enumerate(zip(series.low, series.high, strict=True))
    return [(place, low, high) for place, (low, high) in ends if low is not None and high is not None]


def _bars(chart: Chart) -> dict[str, Any]:
    flat = chart.kind == "bars"
    along, across = ("y", "x") if flat else ("x", "y")
    drawn: list[dict[str, Any]] = []
    for number, series in enumerate(chart.series):
        drawn.append(
            {
                "type": "bar",
                "name": series.name,
                "barGap": 0,
                "barCategoryGap": "30%",
                "itemStyle": {"color": COLORS[number % len(COLORS)], "borderRadius": 2},
                "data": [
                    {"value": value, "itemStyle": {"color": COLORS[1]}}
                    if len(chart.series) == 1 and (value or 0) < 0
                    else value
                    for value in series.values
                ],
                **_mark(chart, f"{across}Axis"),
            }
        )
        if series.low:
            drawn.append(
                {
                    "type": "custom",
                    "name": series.name,
                    ":renderItem": f"{_WHISKER}({str(flat).lower()})",
                    "encode": {along: 0, across: [1, 2]},
                    "data": [[*span, number, len(chart.series)] for span in _spans(series)],
                    "tooltip": {"show": False},
                    "silent": True,
                    "z": 5,
                }
            )
    names = {":formatter": _SHORTENED, "interval": 0, "hideOverlap": False} if flat else None
    labels = _axis("category", "" if flat else chart.label_title, names, data=chart.labels, inverse=flat)
    return {f"{along}Axis": labels, f"{across}Axis": _value_axis(chart), "series": drawn}


def _lines(chart: Chart) -> dict[str, Any]:
    places = [float(label) for label in chart.labels]
    order = sorted(range(len(places)), key=places.__getitem__)
    drawn: list[dict[str, Any]] = []
    for number, series in enumerate(chart.series):
        color = COLORS[number % len(COLORS)]
        line = {"type": "line", "name": series.name, "itemStyle": {"color": color}}
        data = [[places[place], series.values[place]] for place in order]
        symbol = {"symbol": SYMBOLS[number % len(SYMBOLS)], "symbolSize": 7}
        drawn.append({**line, **symbol, "data": data, "connectNulls": True, **_mark(chart, "yAxis")})
        spans = sorted((places[place], low, high) for place, low, high in _spans(series))
        if spans:
            band = {
                **line,
                "silent": True,
                "tooltip": {"show": False},
                ":renderItem": f"{_BAND}({BAND_OPACITY / len(chart.series) ** 0.6:.3f})",
                "type": "custom",
                "encode": {"x": 0, "y": [1, 2]},
                "z": 1,
            }
            following = [*spans[1:], spans[-1]]
            drawn.append({**band, "data": [[*a, *b] for a, b in zip(spans, following, strict=True)]})
    whole = {"minInterval": 1} if all(place.is_integer() for place in places) else {}
    bottom = _axis("value", chart.label_title, None, min="dataMin", max="dataMax", **whole)
    return {"xAxis": bottom | {"splitLine": {"show": False}}, "yAxis": _value_axis(chart), "series": drawn}


def _heat(chart: Chart) -> dict[str, Any]:
    cells = [
        [column, row, value]
        for row, series in enumerate(chart.series)
        for column, value in enumerate(series.values)
        if value is not None
    ]
    written = {
        "show": len(cells) <= MOST_WRITTEN_CELLS,
        "color": "#1b1a18",
        ":formatter": "(cell) => Math.round(100 * cell.value[2]) + '%'",
    }
    return {
        "grid": {"left": 8, "right": 16, "top": 44, "bottom": 8},
        "xAxis": _axis("category", chart.label_title, data=chart.labels),
        "yAxis": _axis("category", chart.series_title, data=[series.name for series in chart.series]),
        "visualMap": {
            "min": 0,
            "max": 1,
            "orient": "horizontal",
            "top": 0,
            "right": 8,
            "itemWidth": 10,
            "text": ["100%", "0%"],
            "textStyle": {"color": INK},
            "inRange": {"color": HEAT},
            ":formatter": _PERCENT,
        },
        "tooltip": {"trigger": "item", "confine": True, ":valueFormatter": _PERCENT},
        "series": [{"type": "heatmap", "name": chart.value_title, "data": cells, "label": written}],
    }
