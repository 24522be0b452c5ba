"""What a reader sees once a document is posted. Each format is read back without Starkeel's
help.
"""

import html
import re
from collections import Counter
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from starkeel.reports.formats import fragment, posts

LIMITS = {"discord": 2_000, "bbcode": 10_000, "rpol": 51_200}
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.text = ""
        self.tags = Counter()
        self.open = []
        self.feed(source)
        self.close()
        assert not self.open

    def handle_starttag(self, tag, attrs):
        self.tags[tag] += 1
        if tag not in ("br", "img"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert tag == "br" or self.open.pop() == tag

    def handle_data(self, data):
        self.text += data


def bbcode_as_html(post):
    parts = re.split(r"(?is)\[code\](.*?)\[/code\]", html.escape(post))
    tag = r"(?i)\[(/?)(b|i|u|size|list|code|url)(?:=[^\]]*)?\]"
    parts[::2] = [re.sub(tag, r"<\1\2>", part).replace("[*]", "<li></li>") for part in parts[::2]]
    parts[1::2] = [f"<pre>{part}</pre>" for part in parts[1::2]]
    return "".join(parts)


def wiki_as_html(post):
    parts = re.split(r"(?s)(<pre>.*?</pre>)", post)
    for index in range(0, len(parts), 2):
        text = re.sub(r"(?m)^(=+) (.*) \1$", r"<h>\2</h>", parts[index])
        text = re.sub(r'(?m)^(\{\| .*|\|[-}]$|[*|!]( style="[^"]*" \|)?( |$))', "<br>", text)
        assert not re.search(r"(?m)^[*#:;= ]|^----|\{\{|\[\[|\[http:|''|~~~|__|!!|\|", text)
        parts[index] = text
    return "".join(parts)


def read(document, format):
    """Each post as the page that its forum would show."""
    if format == "html":
        return [Page(fragment(document))]
    as_html = {
        "text": html.escape,
        "markdown": MARKDOWN.render,
        "discord": MARKDOWN.render,
        "bbcode": bbcode_as_html,
        "rpol": str,
        "wiki": wiki_as_html,
    }[format]
    return [Page(as_html(post)) for post in posts(document, format)]


def seen(pages):
    return squeeze("".join(page.text for page in pages))


def squeeze(text):
    return re.sub(r"[\s\u200b•]", "", text)


def assert_fits(document, format):
    for post in posts(document, format):
        assert post.strip()
        assert len(post.encode("utf-16-le")) // 2 <= LIMITS[format]
        assert format != "discord" or post.count("```") % 2 == 0
