"""What `optimize` found, as a document made from its data."""

from starkeel.core.errors import Remedy
from starkeel.core.text.document import Block, Bullets, Code, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, count_of, join_words, percent, with_count
from starkeel.engine.simulate import WinRate
from starkeel.lab.optimize.data import optimum_data
from starkeel.lab.optimize.finals import MeasuredDesign
from starkeel.lab.optimize.good_play import FOE_SIDE, OWN_SIDE
from starkeel.lab.optimize.optimizer import Optimum
from starkeel.lab.search.reporting import Data, format_price, work_note
from starkeel.reports.battles.plans import NO_COMPILER
from starkeel.reports.battles.simulations import format_interval
from starkeel.reports.ships import sheets

STOPPED_EARLY = "Stopped early: this is the best so far, and it was not compared with the others."
GOOD_PLAY = "Each side fought under the best plan that it could find, as in any simulation."


def optimum_report(result: Optimum) -> Document:
    """Only the winner's record sheets are not made from the data: its rules lay those out."""
    data = optimum_data(result)
    return [
        Heading(f"{_purpose(data)}, for a budget of {format_price(data['budget'])}", 1),
        Paragraph(STOPPED_EARLY if data["interrupted"] else "", "warning"),
        *(_stat_verdict(data) if data["stat_goal"] else _battle_verdict(data)),
        *_defaults_warning(data["left_at_default"]),
        *_record_sheets(result.best, data["best"]),
        *_runners_up(data),
        *_copied_enemies(data["copied_enemies"]),
        *work_note(data),
    ]


def _purpose(data: Data) -> str:
    if data["stat_goal"]:
        return f"The {data['stat_goal']['wanted']} {_stat_name(data)}"
    thing = "fleet" if data["best"]["fleet"] else "ship"
    foes = join_words(foe["sides"][FOE_SIDE] for foe in data["best"]["against"])
    return f"The best {thing} against {foes}"


def _stat_name(data: Data) -> str:
    """A label such as "Damage threshold" loses its capital, and one such as "MDP" does not."""
    label: str = data["stat_goal"]["label"]
    return label if label[:2].isupper() else label[:1].lower() + label[1:]


def _interval(data: Data) -> str:
    return format_interval(WinRate(data["win_rate"], *data["interval"]))


def _name_and_price(found: Data) -> str:
    side = found["fleet"] or found
    return f"{side['name']} costs {format_price(side['price'])}"


def _stat_verdict(data: Data) -> Document:
    best = data["best"]
    text = f"{_name_and_price(best)} and has {_stat_name(data)} {best['value_text']}."
    if data["before"]:
        text += f" As it was, it has {data['before']['value_text']}."
    return [Paragraph(text, "good"), Paragraph(f"It has: {best['build']}.")]


def _battle_verdict(data: Data) -> Document:
    best = data["best"]
    text = (
        f"{_name_and_price(best)} and wins {percent(best['win_rate'])} "
        f"of {best['battles']:,} fresh battles."
    )
    if data["before"]:
        text += f" As it was, it wins {percent(data['before']['win_rate'])}."
    rows = []
    for meeting in best["against"]:
        enemy = f"{meeting['sides'][FOE_SIDE]} (costs {format_price(meeting['prices'][FOE_SIDE])})"
        if len({each["ships"][OWN_SIDE] for each in best["against"]}) > 1:
            enemy += f", met with {count_of(meeting['ships'][OWN_SIDE], 'ship')}"
        rates = [percent(meeting["win_rate"]), _interval(meeting), percent(meeting["draw_rate"])]
        rows.append([enemy, *rates])
    return [
        Paragraph(text, "good" if best["win_rate"] > 0.5 else "warning"),
        *_guessing_warnings(best["against"]),
        _makeup(best),
        Grid(["Against", "Wins", "95% interval", "Draws"], rows),
        *_plans(best["against"]),
    ]


def _guessing_warnings(meetings: list[Data]) -> Document:
    blocks: list[Block] = []
    for meeting in meetings:
        if meeting["win_range"]:
            low, high = meeting["win_range"]
            text = (
                f"Against {meeting['name']} every plan has an answer. Depending on who outguesses "
                f"whom, it wins {low:.0%} to {high:.0%}."
            )
            blocks.append(Paragraph(text, "warning"))
    return blocks


def _makeup(found: Data) -> Block:
    if not found["fleet"]:
        return Paragraph(f"It has: {found['build']}.")
    lines = []
    for each in found["fleet"]["classes"]:
        line = f"{with_count(each['count'], each['name'])}, at {format_price(each['price'])}"
        if each["count"] > 1:
            line += " each"
        if each["aboard"]:
            line += f", of which {each['aboard']:,} aboard a carrier at the start"
        lines.append(f"{line}: {each['build']}.")
    return Bullets(lines)


def _plans(meetings: list[Data]) -> Document:
    if meetings[0]["tactics"] != "best":
        return [Paragraph(NO_COMPILER, "warning")]
    lines = []
    for meeting in meetings:
        if meeting["mixed_plans"]:
            lines.append(
                f"Against {meeting['name']} the plans for each battle are drawn by lot, to keep "
                "the other side guessing. Only the likeliest are listed."
            )
        for plan in meeting["plans"][FOE_SIDE]:
            lines.append(f"The enemy’s {plan['name']}: {plan['words']}.")
        occasion = f", against {meeting['name']}" if len(meetings) > 1 else ""
        for plan in meeting["plans"][OWN_SIDE]:
            lines.append(f"Your {plan['name']}{occasion}: {plan['words']}.")
    return [Paragraph(GOOD_PLAY, "quiet"), Bullets(list(dict.fromkeys(lines)), "quiet")]


def _defaults_warning(keys: list[str]) -> Document:
    if not keys:
        return []
    names = join_words(map(as_words, keys))
    text = f"Your side has the default {names}, and the other side its own."
    blocks: list[Block] = [Paragraph(text, "warning")]
    if "empire" in keys:
        blocks.append(Remedy("To bring your own empire", {"empire": None}))
    blocks.append(Remedy("To take yours from one of your designs", {"start": None}))
    return blocks


def _record_sheets(best: MeasuredDesign, found: Data) -> Document:
    designs = best.fleet.designs if best.fleet else [best.design]
    classes = found["fleet"]["classes"] if found["fleet"] else [found]
    blocks: list[Block] = []
    for design, data in zip(designs, classes, strict=True):
        _title, *record_sheet = sheets.sheet(design)
        blocks += [Heading(data["name"]), *record_sheet]
        if data["orders_text"]:
            kept = "A saved file keeps them, and a share code does not."
            blocks.append(Paragraph(f"Standing orders: {data['orders_text']}. {kept}"))
    return blocks


def _copied_enemies(enemies: list[Data]) -> Document:
    blocks: list[Block] = [Heading("The enemy")] if enemies else []
    for enemy in enemies:
        text = f"To fight {enemy['name']} again, give this code as the other side."
        blocks += [Paragraph(text), Code(enemy["code"])]
    return blocks


def _runners_up(data: Data) -> Document:
    if not data["runners_up"]:
        return []
    blocks: list[Block] = [Heading("Runners-up")]
    for found in data["runners_up"]:
        if data["stat_goal"]:
            merit = f"has {_stat_name(data)} {found['value_text']}"
        else:
            merit = f"wins {percent(found['win_rate'])} ({_interval(found)})"
        blocks.append(Paragraph(f"{_name_and_price(found)} and {merit}."))
        blocks += [*_guessing_warnings(found.get("against", [])), _makeup(found)]
        if code := (found["fleet"] or found)["code"]:
            blocks.append(Code(code))
    return blocks
