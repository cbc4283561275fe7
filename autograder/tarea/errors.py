"""The errors that reach a person as a message rather than a traceback."""


class TareaError(Exception):
    """Something the user can put right. The message says what and how."""


class GraderFault(TareaError):
    """The grader failed, through no fault of the submission."""


class CannotConfine(TareaError):
    """The message says why the guards do not hold on this machine."""
