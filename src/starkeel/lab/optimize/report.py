"""What `optimize` found, as a document made from its data."""

from starkeel.core.errors import Remedy
from starkeel.core.text.document import Block, Code, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, join_words, percent
from starkeel.engine.simulate import WinRate
from starkeel.lab.optimize.data import optimum_data
from starkeel.lab.optimize.optimizer import Optimum
from starkeel.lab.search.reporting import Data, format_price, work_note
from starkeel.reports.battles.simulations import format_interval
from starkeel.reports.ships import sheets

STOPPED_EARLY = "Stopped early: this is the best so far, before the finalists were raced."


def optimum_report(result: Optimum) -> Document:
    """Only the winner's record sheet is not made from the data: its rule system lays that out."""
    data = optimum_data(result)
    _title, *record_sheet = sheets.sheet(result.best.design)
    return [
        Heading(f"{_purpose(data)}, for a budget of {format_price(data['budget'])}", 1),
        Paragraph(STOPPED_EARLY if data["interrupted"] else "", "warning"),
        *(_stat_verdict(data) if data["stat_goal"] else _battle_verdict(data)),
        *_defaults_warning(data["left_at_default"]),
        Heading(data["best"]["name"]),
        *record_sheet,
        *_standing_orders(data["best"]["orders_text"]),
        *_runners_up(data),
        *work_note(data),
    ]


def _purpose(data: Data) -> str:
    if goal := data["stat_goal"]:
        return f"The {goal['wanted']} {as_words(goal['stat'])}"
    return f"The best against {join_words(foe['name'] for foe in data['best']['against'])}"


def _interval(data: Data) -> str:
    return format_interval(WinRate(data["win_rate"], *data["interval"]))


def _stat_verdict(data: Data) -> Document:
    best = data["best"]
    stat = as_words(data["stat_goal"]["stat"])
    text = f"{best['name']}, at {best['price_text']}, has {stat} {best['value_text']}."
    if data["before"]:
        text += f" As it was, it has {data['before']['value_text']}."
    return [Paragraph(text, "good")]


def _battle_verdict(data: Data) -> Document:
    best = data["best"]
    text = (
        f"{best['name']}, at {best['price_text']}, wins {percent(best['win_rate'])} "
        f"of {best['battles']:,} fresh battles ({_interval(best)})."
    )
    if data["before"]:
        text += f" As it was, it wins {percent(data['before']['win_rate'])}."
    rows = []
    for series in best["against"]:
        pairs = zip(series["sides"], series["prices"], strict=True)
        sides = [f"{name} ({format_price(price)})" for name, price in pairs]
        rates = [percent(series["win_rate"]), _interval(series), percent(series["draw_rate"])]
        rows.append(sides + rates)
    return [
        Paragraph(text, "good" if best["win_rate"] > 0.5 else "warning"),
        Grid(["Side (price)", "Against", "Wins", "95% interval", "Draws"], rows),
    ]


def _defaults_warning(keys: list[str]) -> Document:
    if not keys:
        return []
    names = join_words(map(as_words, keys))
    text = f"This design has the default {names}, and the other side its own."
    blocks: list[Block] = [Paragraph(text, "warning")]
    if "empire" in keys:
        blocks.append(Remedy("To bring your own empire", {"empire": None}))
    blocks.append(Remedy("To take yours from one of your designs", {"start": None}))
    return blocks


def _standing_orders(orders: str) -> Document:
    if not orders:
        return []
    text = f"Standing orders, which a share code leaves out and a saved file keeps: {orders}."
    return [Paragraph(text)]


def _runners_up(data: Data) -> Document:
    if not data["runners_up"]:
        return []
    blocks: list[Block] = [Heading("Runners-up")]
    for design in data["runners_up"]:
        if data["stat_goal"]:
            merit = f"{as_words(data['stat_goal']['stat'])} {design['value_text']}"
        else:
            merit = f"wins {percent(design['win_rate'])} ({_interval(design)})"
        summary = f"{design['name']}: {merit}, at {design['price_text']}."
        blocks.append(Paragraph(f"{summary}\n{design['build']}"))
        blocks.append(Code(design["code"]))
    return blocks
