"""A fleet's trips, life support and repairs between battles."""

from starlette.responses import Response

from starkeel.commands import inputs
from starkeel.commands.between_battles import FleetFile, TimeSpent
from starkeel.commands.logbook import logbook
from starkeel.core.campaign.downtime import Activity
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fields import Choice, Field, Several, Values, read_table
from starkeel.core.text.words import match_name
from starkeel.referee.dice.real_dice import DiceWanted, parse_faces
from starkeel.web.handling.context import RequestContext
from starkeel.web.handling.routing import Router
from starkeel.web.pages.commands.shared import more_options
from starkeel.web.pages.crew.seat import typed_faces
from starkeel.web.stale_pages import check_fresh, stamp

router = Router()
CHANGED = (
    "The fleet has changed since this page showed it, so nothing was done. "
    "Look at the ships as they are now, and try again."
)
ROLLING = ("real", "roll", "back")  # the buttons that lead to a prompt for real dice


def _open(context: RequestContext, file: str) -> FleetFile:
    return FleetFile(context.workspace.path(file), context.library.loader(), file)


def _fields(fleet_file: FleetFile, activity: Activity) -> list[Field]:
    ship = Choice("ship", options=[berth.name for berth in fleet_file.fleet.berths])
    rare: list[Field] = [
        Several("ships", "left out, all of them", each=ship, unordered=True, default=())
    ]
    if activity.rolls:
        rare.append(inputs.SEED)
    return [*activity.fields, more_options(rare)]


def _carry_out(
    context: RequestContext,
    file: str,
    activity: Activity,
    form: Values,
    *,
    preview: bool = False,
    dice: list[int] | None = None,
) -> TimeSpent:
    """Nothing is done to a fleet that has changed since the page showed it."""
    settings = {field.key: context.typed.get(field.key) for field in activity.fields}
    with context.workspace.writing:
        fleet_file = _open(context, file)
        if not preview:
            check_fresh(context.text("stamp"), stamp(fleet_file.text), CHANGED)
        return fleet_file.spend_time(
            activity.name,
            {key: value for key, value in settings.items() if value is not None},
            preview=preview,
            risk_lives=form["risk_lives"],
            dice=dice,
            **form["more_options"],
        )


def _roll(
    context: RequestContext, file: str, activity: Activity, form: Values
) -> TimeSpent | Response:
    """Go as far as the real dice do. If they run out, the page that asks for the next roll."""

    def attempt(faces: list[int], error: Unusable | None = None) -> TimeSpent | Response:
        try:
            return _carry_out(context, file, activity, form, dice=faces)
        except DiceWanted as wanted:
            if wanted.roll is None:
                raise
            return context.page(
                "commands/downtime_dice.html",
                file=file,
                activity=activity,
                settings=[pair for pair in context.form.multi_items() if ":" in pair[0]],
                rolled=faces,
                roll=wanted.roll,
                error=error,
            )

    rolled = parse_faces(context.text("rolled"))
    if context.text("do") != "roll":
        return attempt(rolled[:-1])
    try:
        return attempt(rolled + typed_faces(context))
    except Unusable as error:
        return attempt(rolled, error)


def _needs_consent(result: TimeSpent | None, error: StarkeelError | None) -> bool:
    if result:
        return result.preview and bool(result.dangers)
    return bool(error and error.remedy and "risk_lives" in error.remedy.inputs)


@router.get_or_post("/downtime")
def downtime(context: RequestContext, file: str, activity: str = "") -> Response:
    fleet_file = _open(context, file)
    activities = {each.name: each for each in fleet_file.rules.activities}
    chosen = activities[match_name(activity or next(iter(activities)), activities, "activity")]
    fields = _fields(fleet_file, chosen)

    # Act on the button that was pressed.
    typed = context.typed
    button = context.text("do")
    result = None
    error = None
    if button in ("preview", "go", *ROLLING):
        try:
            form = read_table([*fields, inputs.RISK_LIVES], typed)
            if button in ROLLING:
                answer = _roll(context, file, chosen, form)
                if isinstance(answer, Response):
                    return answer
                result = answer
            else:
                result = _carry_out(context, file, chosen, form, preview=button == "preview")
        except StarkeelError as refusal:
            error = refusal
    if result and not result.preview:
        typed = {}  # consent and a seed are for one activity only
        fleet_file = _open(context, file)

    # Consent is asked for only where a crew could die.
    if _needs_consent(result, error) or "risk_lives" in typed:
        fields.append(inputs.RISK_LIVES)

    return context.page(
        "commands/downtime.html",
        file=file,
        status=fleet_file.status(),
        stamp=stamp(fleet_file.text),
        activity=chosen,
        controls=context.controls(fields, typed, error),
        result=result,
        error=error,
    )


@router.get("/downtime/logbook")
def show_logbook(context: RequestContext, file: str) -> Response:
    path = context.workspace.path(file)
    try:
        return context.page("commands/logbook.html", file=file, result=logbook(path), error=None)
    except StarkeelError as error:
        return context.page("commands/logbook.html", file=file, result=None, error=error)
