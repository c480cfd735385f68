"""Numbers and counts as the page writes them."""


def number(value: float, digits: int = 4) -> str:
    """Short, with separators, and exact for whole numbers: 1,234,567 and 0.01235."""
    if abs(value) < 1e15 and (value % 1 == 0 or abs(value) >= 10 ** (digits - 1)):
        return f"{value + 0:,.0f}"
    return f"{value:.{digits}g}"


def cell(value: object) -> str:
    if value is None:
        return "missing"
    if not isinstance(value, float):
        return str(value)
    return f"{value:.0f}" if value % 1 == 0 and abs(value) < 1e15 else f"{value:.7g}"
