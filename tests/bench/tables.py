"""Markdown tables, printed a row at a time, and the figures that have targets."""
_targets = []


def text(cell):
    if cell is None:
        return "n/a"
    if isinstance(cell, float):
        return f"{cell:.3g}" if abs(cell) < 999 else f"{cell:.0f}"
    return str(cell)


def ratio(value, against):
    return None if value is None or against is None else value / against


def table(title, *columns):
    print(f"\n{title}:\n\n| " + " | ".join(columns) + " |\n|" + "---|" * len(columns), flush=True)


def row(*cells):
    print("| " + " | ".join(map(text, cells)) + " |", flush=True)


def target(what, value, wanted, is_met):
    """Keeps a figure for the last table, and returns the cell to go beside it. None was not measured."""
    verdict = "not measured" if value is None else "met" if is_met else "MISSED"
    _targets.append((what, value, wanted, verdict))
    return f"{wanted}: {verdict}"


def at_least(what, value, least):
    return target(what, value, f"at least {text(least)}", value is not None and value >= least)


def at_most(what, value, most):
    return target(what, value, f"at most {text(most)}", value is not None and value <= most)


def same_bits(what, are_same):
    return target(what, {True: "same", False: "different", None: None}[are_same], "same", are_same)


def print_targets():
    if _targets:
        table("All the targets", "figure", "measured", "target", "result")
    for cells in _targets:
        row(*cells)
