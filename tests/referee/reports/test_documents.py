import json
from random import Random

from referee.games import every_ruleset, random_orders, three_sides

from starkeel.referee.exports import export, verify
from starkeel.referee.reports.documents import report_document
from starkeel.referee.reports.short_report import short_report
from starkeel.referee.verification.verified import verified_document


def as_json(result):
    return json.loads(json.dumps(result.data()))


@every_ruleset
def test_the_json_of_a_report_is_enough_to_make_its_document(start, name):
    game = start(three_sides(name))
    random_orders(game, 0, Random(2))
    digest = game.lock()
    game.resolve(mix="7")
    for report in (game.report(), game.report(0), game.report(referee=True, whole=True)):
        assert report_document(as_json(report)) == report.document(rolls=True)
        assert short_report(as_json(report)) == report.document()

    game.end()
    verified = verify(json.loads(export(game)), [digest])
    assert verified_document(as_json(verified)) == verified.document()
