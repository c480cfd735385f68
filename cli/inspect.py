"""`triptych inspect`"""

from .options import Json, Source, fed_by, source
from .report import facts, opened, print_json, print_summary, print_table, progress_bars

MOST_FEATURES = 40


@fed_by(source)
def inspect(source: Source, json: Json = False) -> None:
    """Say how the data would be read and prepared."""
    with progress_bars() as progress:
        dataset = opened(source, progress)
    if json:
        return print_json(facts(dataset))
    print_summary(dataset)
    features = [column for column in dataset.columns if column.role == "feature"]
    others = [column for column in dataset.columns if column.role != "feature"]
    lines: list[tuple[str, str, str]] = [
        (each.name, each.role, each.reason) for each in features[:MOST_FEATURES]
    ]
    if len(features) > MOST_FEATURES:
        lines.append((f"and {len(features) - MOST_FEATURES:,} more", "feature", ""))
    lines += [(each.name, each.role, each.reason) for each in others[:MOST_FEATURES]]
    if len(others) > MOST_FEATURES:
        lines.append((f"and {len(others) - MOST_FEATURES:,} more", "", ""))
    return print_table(("Column", "Role", "Why"), lines)
