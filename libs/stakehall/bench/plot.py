"""Latency by percentile, as bars: in text and in SVG."""

from collections.abc import Mapping
from html import escape

_COLUMNS = 50
_LEFT_PX, _BAR_PX, _ROW_PX, _TOP_PX, _WIDTH_PX = 70, 470, 24, 44, 640


def as_text(latency_ms: Mapping[str, float]) -> str:
    return "\n".join(
        f"{name:>7} {ms:9.2f} ms  {'#' * max(1, round(_COLUMNS * share))}"
        for name, ms, share in _bars(latency_ms)
    )


def as_svg(latency_ms: Mapping[str, float], title: str) -> str:
    height = _TOP_PX + _ROW_PX * len(latency_ms) + 12
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH_PX} {height}" role="img"'
        ' font-family="sans-serif" font-size="13" fill="#222">',
        f"<title>{escape(title)}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="16" y="26" font-weight="bold">{escape(title)}</text>',
    ]
    for row, (name, ms, share) in enumerate(_bars(latency_ms)):
        y, width = _TOP_PX + row * _ROW_PX, max(1, round(_BAR_PX * share))
        lines += [
            f'<text x="{_LEFT_PX - 8}" y="{y + 14}" text-anchor="end">{name}</text>',
            f'<rect x="{_LEFT_PX}" y="{y}" width="{width}" height="{_ROW_PX - 6}" fill="#2456a6"/>',
            f'<text x="{_LEFT_PX + width + 6}" y="{y + 14}">{ms:,.2f} ms</text>',
        ]
    return "\n".join([*lines, "</svg>\n"])


def _bars(latency_ms: Mapping[str, float]) -> list[tuple[str, float, float]]:
    longest = max(latency_ms.values(), default=0) or 1
    return [(name, ms, ms / longest) for name, ms in latency_ms.items()]
