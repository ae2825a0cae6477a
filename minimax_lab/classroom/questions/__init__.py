"""The lessons' questions. They are kept here, a file a lesson, so that no cell shows an answer."""

import tomllib
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from minimax_lab.display.widgets.question.widget import Question


def predict(name: str, result: object = None) -> "Question":
    """The lessons' question `name`, which holds back `result` until it has been answered."""
    from minimax_lab.display.widgets.question.widget import Question

    questions = all_questions()
    if name not in questions:
        raise ValueError(f"The lessons have no question named {name!r}.")
    return Question(name, questions[name], result)


def all_questions() -> dict[str, dict[str, Any]]:
    questions: dict[str, dict[str, Any]] = {}
    for file in files(__package__).iterdir():
        if file.name.endswith(".toml"):
            questions |= tomllib.loads(file.read_text(encoding="utf-8"))
    return questions
