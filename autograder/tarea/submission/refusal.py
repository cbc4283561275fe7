"""A submission that gets a reason instead of a score."""

from tarea.errors import TareaError
from tarea.records import Result, Status, Words
from tarealab.feedback.text import say


class Refusal(TareaError):
    def __init__(self, status: Status, reason: Words) -> None:
        super().__init__(status, dict(reason))
        self.status: Status = status
        self.reason: Words = dict(reason)

    @property
    def result(self) -> Result:
        return Result(status=self.status, reason=self.reason)

    def __str__(self) -> str:
        return say(self.reason, "en")
