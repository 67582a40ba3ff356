"""An evaluation as one HTML page that needs no other file."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pomander.errors import InputError
from pomander.evaluation.metrics import precision_recall_curve
from pomander.evaluation.mistakes import Mistake, worst_mistakes
from pomander.evaluation.summary import Evaluation
from pomander.formats.locations import Locator
from pomander.formats.pictures import read_picture, thumbnail
from pomander.matching.highlight import segments

SHOWN_OF_EACH = 12
THUMBNAIL_SIDE = 480


def render_report(evaluation: Evaluation, locator: Locator, heading: str) -> str:
    """The page. `locator` finds the pictures of the worst errors."""
    outcomes = evaluation.outcomes
    is_yes = [outcome.gold.label == "YES" for outcome in outcomes]
    errors = {
        answer: [_card(one, locator) for one in worst_mistakes(outcomes, answer, SHOWN_OF_EACH)]
        for answer in ("YES", "NO")
    }
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["figure"] = "{:.3f}".format
    return templates.get_template("report.html").render(
        heading=heading,
        evaluation=evaluation,
        curve=precision_recall_curve(is_yes, [outcome.score for outcome in outcomes]),
        chance=sum(is_yes) / len(is_yes),
        errors=errors,
        failures=[outcome for outcome in outcomes if outcome.label is None][:SHOWN_OF_EACH],
    )


def _card(mistake: Mistake, locator: Locator) -> dict[str, Any]:
    card = {"mistake": mistake, "pieces": segments(mistake.text, mistake.mentions)}
    try:
        path = locator.locate(mistake.image)
        size = read_picture(path, at_least=1)
        jpeg = b64encode(thumbnail(path, THUMBNAIL_SIDE)).decode()
    except InputError as error:
        return card | {"jpeg": None, "missing": str(error)}
    return card | {"jpeg": jpeg, "width": size.width, "height": size.height}
