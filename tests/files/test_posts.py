"""What Starkeel writes for a forum reads back as it was, however it is split and copied."""

import html
import re
from random import Random

import pytest
from forum_readers import MARKDOWN, bbcode_as_html, wiki_as_html
from hypothesis import given, settings
from hypothesis import strategies as st

import starkeel
from starkeel.campaign.campaign import Campaign
from starkeel.core.errors import Unusable
from starkeel.core.text.document import Drawing
from starkeel.files import codes
from starkeel.files.loading import Loader
from starkeel.files.saving import fleet_data, share_code
from starkeel.referee.game import Game
from starkeel.reports.formats import FORMATS, render
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.storage import order_messages

BYLINES = [
    "",
    "Ann — Today at 7:32 PM\n",
    "ANN\n — \n04.01.2027 19:32\n",
    "[7:32 PM]ann_42: ",
    "[04/01/2027, 19:32:05] Ann: ",
    "Top\nRe: The BATTLE.\nby Ann » Mon Jan 04, 2027 7:32 pm\nCode: Select all\n",
    "Ann\nMember\n5 minutes ago\n#12\n",
    "\n----- cut here: post 2 of 9 -----\n",
]
PICKET = 'ruleset = "proposed"\nname = "Picket"\nlength = 120\n'
PICKET += 'parts = [\n"Reinforced Hull",\n"Carrier Bays",\n]\n'


def shown(post, format):
    """The text that is copied from the forum's page."""
    as_html = {
        "markdown": MARKDOWN.render,
        "discord": MARKDOWN.render,
        "bbcode": bbcode_as_html,
        "wiki": wiki_as_html,
    }
    if format == "text":
        return post
    page = re.sub(r"(?s)<head>.*</head>", "", as_html.get(format, str)(post))
    return html.unescape(re.sub(r"<(?!\u200b)[^>]*>", "", page.replace("<br>", "\n")))


def copies(output, format):
    """Each way that the posts of some output may come back."""
    posts = re.split(r"\n\n----- cut here: .* -----\n\n", output)
    for copied in (posts, [shown(post, format) for post in posts]):
        for byline in BYLINES[:1] if copied[0].startswith("<!doctype") else BYLINES:
            yield "\n".join(byline + post for post in copied)


def notes(seed, length):
    """Text that does not compress, so that its code is long."""
    random = Random(seed)
    words = ["```", "[code]", "</pre>", "a = 1", "\n", "8)", "彗星", "7:32"]
    words += [
        "".join(random.choices("abcdefghijklmnopqrstuvwxyzABCDEFG", k=6)) for _ in range(length)
    ]
    return " ".join(random.choices(words, k=length // 7)).strip()


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("system", ruleset_names())
@settings(max_examples=2)
@given(seed=st.integers(), length=st.sampled_from([2_200, 19_000]))
def test_a_sheet_reads_back(system, format, seed, length):
    design = starkeel.design(f"{system}:{ruleset(system).demo[0]}")
    design = starkeel.design({"ruleset": system, **design.write(), "notes": notes(seed, length)})
    for text in copies(starkeel.sheet(design, format=format), format):
        [back] = Loader().pasted(text)
        assert (back.name, back["notes"], back.parts) == (
            design.name,
            design["notes"],
            design.parts,
        )


def fleet_of(system, seed=0):
    design = starkeel.design(f"{system}:{ruleset(system).demo[0]}").write()
    design.pop("orders", None)
    names = ["Plain", "[code] ``` <pre>", 'R&amp;D "7:32" @here', "[/code] </pre> 彗星"]
    ships = [
        {"name": name, "design": design | {"notes": notes(seed + n, 1_500)}}
        for n, name in enumerate(names)
    ]
    return starkeel.load(
        {"ruleset": system, "name": "Guard", "ships": [*ships, {"design": design, "count": 12}]}
    )


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("system", ruleset_names())
def test_a_fleet_reads_back(system, format):
    fleet = fleet_of(system)
    expected = [(berth.name, berth.design["notes"], berth.design.parts) for berth in fleet.berths]
    for text in copies(starkeel.sheet(fleet, format=format), format):
        [back] = Loader().pasted(text)
        assert [
            (berth.name, berth.design["notes"], berth.design.parts) for berth in back.berths
        ] == expected


@pytest.mark.parametrize("system", ruleset_names())
def test_a_battles_template_reads_back(system, tmp_path):
    game = Game.create(
        tmp_path / "a.game",
        [fleet_of(system), starkeel.load(f"{system}:{ruleset(system).demo[1]}")],
    )
    template = starkeel.order_template(game, 0).replace(
        "# standing_orders.retreat_at = 0", "standing_orders.retreat_at = 9"
    )
    expected = {
        berth.name: {"standing_orders": {"retreat_at": 9}} for berth in fleet_of(system).berths
    }
    assert render([Drawing(template)], "discord").count("cut here") > 1
    for format in FORMATS:
        texts = list(copies(render([Drawing(template)], format), format))
        [first], *others = [
            [source.data for source in order_messages.read_messages([("a post", text)]).sources]
            for text in texts
        ]
        assert others == [[first]] * len(others)
        game.give(0, {})
        assert game.receive([("a post", texts[-1])]) == [0]
        assert game.orders(0) == expected


@pytest.mark.parametrize("format", FORMATS)
def test_a_campaigns_template_reads_back(format, run, tmp_path):
    run("campaign", "new", "a.campaign", "--sample")
    campaign = Campaign(tmp_path / "a.campaign")
    empire, *_ = campaign.world().empires.values()
    template = campaign.template(empire.name).replace("# halt = true", "halt = true")
    for text in copies(render([Drawing(template)], format), format):
        campaign.give(empire.name, {})
        assert campaign.receive([("a post", text)]) == [empire.name]
        assert campaign.given(campaign.world())[empire.name] == {
            "fleets": {empire.fleets[0].name: {"halt": True}}
        }


@given(seed=st.integers(), cut=st.integers(40, 200), byline=st.sampled_from(BYLINES))
def test_a_code_that_a_player_splits_reads_back(seed, cut, byline):
    data = {"ships": notes(seed, 600)}
    code = codes.encode(data, order_messages.PREFIX)
    text = "\n".join(byline + code[start : start + cut] for start in range(0, len(code), cut))
    assert [source.data for source in order_messages.read_messages([("a post", text)]).sources] == [
        data
    ]


def test_a_code_with_a_post_missing_is_refused():
    design = starkeel.design({"ruleset": "proposed", "length": 9, "notes": notes(1, 6_000)})
    posts = starkeel.sheet(design, format="discord").split("----- cut")
    del posts[-2]
    with pytest.raises(Unusable, match="damaged or cut short"):
        Loader().pasted("----- cut".join(posts))


@pytest.fixture
def game(tmp_path):
    pickets = starkeel.load(
        {"ruleset": "proposed", "ships": [{"design": "proposed:picket", "count": 2}]}
    )
    return Game.create(tmp_path / "a.game", [pickets, starkeel.load("proposed:raider")])


@pytest.mark.parametrize(
    "layout", ["{}```\n{}```", "```\n{}```\n{}", "Hi\n[code]{}[/code]\nand\n[code]{}[/code]"]
)
def test_orders_outside_a_code_block_or_in_another_count(game, layout):
    text = layout.format('[ships."Picket 1"]\nhold = true\n', '[ships."Picket 2"]\nhold = true\n')
    game.receive([("a post", text)], 0)
    assert game.orders(0) == {"Picket 1": {"hold": True}, "Picket 2": {"hold": True}}


def test_whatever_is_not_read_as_orders_is_named():
    text = (
        'Hi!\n```\n[ships."Picket 1"]\nhold = true\n```\nThe other one should run.\n```\n2d6\n```'
    )
    assert order_messages.read_messages([("a post", text)]).notices == [
        'Passed over in a post: line 1 ("Hi!"), '
        'line 6 ("The other one should run.") and line 8 ("2d6").'
    ]
    code = codes.encode({"ships": {}}, order_messages.PREFIX)
    assert order_messages.read_messages([("a post", f"{code}\nAnd hold.")]).notices == [
        'Passed over in a post: line 2 ("And hold.").'
    ]


@pytest.mark.parametrize(
    "slip", ["retreat: true", "Hold yes", "> retreat = true", "and retreat=true"]
)
def test_a_mistyped_order_outside_a_code_block_is_refused_with_its_line(game, slip):
    with pytest.raises(Unusable) as raised:
        game.receive([("a post", f'```\n[ships."Picket 1"]\nhold = true\n```\n{slip}')], 0)
    assert raised.value.line == 5


def test_a_message_may_hold_one_sides_code_and_anothers_template(game):
    code = codes.encode(game.heading(1) | {"ships": {}}, order_messages.PREFIX)
    assert game.receive([("a post", f"{code}\n```\n{starkeel.order_template(game, 0)}```")]) == [
        0,
        1,
    ]
    both = "Ann — Today at 7:32 PM\n".join(starkeel.order_template(game, side) for side in (0, 1))
    assert game.receive([("a post", both)]) == [0, 1]


@pytest.mark.parametrize(
    "place", ["(-46, -2)", '"(-46, -2)"', "(−46,−2)", '["(-46", "-2)"]', "[-46, -2]"]
)
def test_a_place_is_read_as_reports_print_it(game, place):
    game.receive([("a post", f'[ships."Picket 1"]\nmove_to = {place}')], 0)
    assert game.orders(0) == {"Picket 1": {"move_to": [-46, -2]}}


@pytest.mark.parametrize("cut", range(1, 7))
def test_a_design_may_be_partly_outside_a_code_block_or_split_over_posts(cut):
    lines = PICKET.splitlines(keepends=True)
    top = "".join(lines[:cut])
    bottom = "".join(lines[cut:])
    for layout in [
        "{}```\n{}```",
        "```\n{}```\n{}",
        "```\n{}```\nAnn\n7:32 PM\n```\n{}```",
        "{}Ann — 7:32 PM\n{}",
    ]:
        assert Loader().pasted(layout.format(top, bottom)) == Loader().pasted(PICKET)


def test_a_post_with_a_file_and_a_code_gives_both_and_names_the_rest():
    loader = Loader()
    post = f"Mine:\n```\n{PICKET}```\n{share_code(starkeel.design('proposed:raider'))}"
    assert [design.name for design in loader.pasted(post)] == ["Picket", "Raider"]
    assert loader.notices == ['Passed over in the pasted text: line 1 ("Mine:").']


def test_a_code_in_a_fleets_file_is_not_a_second_design():
    code = share_code(starkeel.design("proposed:raider"))
    [fleet] = Loader().pasted(f'Mine:\n```\nruleset = "proposed"\nships = [\n"{code}",\n]\n```')
    assert [ship["name"] for ship in fleet_data(fleet)["ships"]] == ["Raider"]


def test_a_post_may_have_as_many_lines_as_the_limit():
    post = f"```\n{PICKET}```" + "\n" * (50_000 - 8)
    assert Loader().pasted(post) == Loader().pasted(PICKET)
    with pytest.raises(Unusable, match="the limit is 50,000"):
        Loader().pasted(post + "\n")
