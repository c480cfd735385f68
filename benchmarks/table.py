"""Results as lines of a Markdown table."""


def print_header(*names: str) -> None:
    print_row(*names)
    print_row(*["---"] * len(names))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def verdict(**held: bool) -> str:
    missed = [target for target, met in held.items() if not met]
    return f"**missed** {' and '.join(missed)}" if missed else "met"


def print_time(case: str, what: str, seconds: float, target: float | None = None) -> None:
    against = (f"{target:g} s", verdict(time=seconds <= target)) if target else ("", "")
    print_row(case, what, f"{seconds:.2f} s", *against)
