"""The app's pages."""

from flask import Blueprint, Response, redirect, request
from werkzeug import Response as Redirect
from werkzeug.exceptions import NotFound

from tarea.copying import Pair, compare
from tarea.marking.rubrics import Rubric, current_items
from tarea.marking_app.context import current
from tarea.marking_app.failures import helpers_of
from tarea.marking_app.queues import MarkingQueue
from tarea.marking_app.rendering import link
from tarea.reports.pages.rendering import is_embedded_image
from tarea.roster import maximum
from tarea.store.folder import key_of

pages = Blueprint("pages", __name__)


@pages.get("/")
def overview() -> str:
    """The list of questions. It offers the next one to mark `after` the one just finished."""
    context, after = current(), request.args.get("after", "")
    names = list(context.session.maxima)
    session = context.session
    # Only counts are shown here, and grouping would read every result.
    queues = [MarkingQueue(session, name, context.students, grouped=False) for name in names]
    start = names.index(after) + 1 if after in names else 0
    waiting = (p.question for p in queues[start:] + queues[:start] if p.is_written and p.pending)
    ungraded = [
        key
        for key, entry in context.students.items()
        if entry.status != "graded" and session.scorecard(entry).total(session.outline) is None
    ]
    return context.render("overview", queues=queues, onward=next(waiting, None), ungraded=ungraded)


@pages.get("/answers")
def answers() -> str:
    context, item = current(), request.args.get("item")
    queue = context.queue(request.args["question"])
    groups = [group for group in queue.groups if not item or item in group.mark.items]
    rubric = context.session.rubric(queue.question)
    return context.render("answers", queue=queue, groups=groups, rubric=rubric, item=item)


@pages.get("/answer")
def answer() -> str | Redirect:
    """One answer to mark. With no student, it redirects to the first one that is unmarked."""
    context, key = current(), request.args.get("student", "")
    session, queue = context.session, context.queue(request.args["question"])
    if not key and queue.groups:
        first = queue.next_pending() or queue.groups[0]
        return redirect(link("answer", question=queue.question, student=first.key))
    if (at := queue.position(key)) is None:
        return redirect(link("answers", question=queue.question))
    student = session.student(key).identity.student
    histories = session.ledger.rubrics.get(queue.question, {})
    history = session.ledger.history(student, queue.question)[1:]
    return context.render(
        "written" if queue.is_written else "automatic",
        queue=queue,
        at=at,
        group=queue.groups[at],
        key=key,
        entry=session.student(key),
        result=session.store.result(student),
        notebook=session.notebook(key),
        history=[(mark, Rubric.at_time_of(mark, histories)) for mark in history],
        rubric=session.rubric(queue.question),
        helpers_of=helpers_of,
        is_embedded_image=is_embedded_image,
    )


@pages.get("/onward")
def onward() -> Redirect:
    """Redirect to the next answer that is unmarked right now, since others may be marking too."""
    queue = current().queue(request.args["question"])
    at = queue.position(request.args["student"])
    if group := queue.next_pending(-1 if at is None else at):
        return redirect(link("answer", question=queue.question, student=group.key))
    return redirect(link("./", after=queue.question))


@pages.get("/students")
def students() -> str:
    context = current()
    session = context.session
    cards = {key: session.scorecard(entry) for key, entry in context.students.items()}
    return context.render("students", cards=cards, maximum=maximum(session.outline))


@pages.get("/student")
def student() -> str:
    context, key = current(), request.args["student"]
    session, entry = context.session, context.session.student(key)
    return context.render(
        "student",
        key=key,
        entry=entry,
        came_from=request.args.get("question"),
        result=session.store.result(entry.identity.student),
        card=session.scorecard(entry),
        notebook=None if entry.status == "graded" else session.notebook(key),
        maximum=maximum(session.outline),
        adjustments=current_items(session.ledger.adjustments.get(entry.identity.student, {})),
    )


@pages.get("/notebook")
def notebook() -> str:
    context, key = current(), request.args["student"]
    return context.render(
        "notebook",
        key=key,
        entry=context.session.student(key),
        came_from=request.args.get("question"),
        notebook=context.session.notebook(key),
    )


@pages.get("/figure")
def figure() -> Response:
    """One picture. Its address names the upload, so a page never shows a later upload's picture."""
    session, key = current().session, request.args["student"]
    found = session.notebook(key).figure(request.args.get("number", 0, int))
    if request.args["upload"] != session.student(key).upload or found is None:
        raise NotFound
    # An SVG can hold a script, which must not run even if its address is opened by itself.
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox"
    headers = {"Content-Security-Policy": policy}
    return Response(found.data, mimetype=f"image/{found.kind}", headers=headers)


@pages.get("/pairs", defaults={"template": "pairs"})
@pages.get("/pair", defaults={"template": "pair"})
def copying(template: str) -> str:
    """The list of pairs that may have copied, or one of those pairs side by side."""
    context = current()
    pairs, shown = context.session.pairs(), dict[str, object]()
    if template == "pair":
        if request.args.get("of") not in (keys := list(map(_keys, pairs))):
            raise NotFound
        at = keys.index(request.args["of"])
        shown = {"at": at, "sides": compare(context.session.store, pairs[at])}
    return context.render(
        template,
        pairs=pairs,
        key_of=key_of,
        name_of=lambda student: student and context.name(key_of(student)),
        pair_link=lambda pair: link("pair", of=_keys(pair)),
        **shown,
    )


def _keys(pair: Pair) -> str:
    return "-".join(key_of(student) for student in (pair.first, pair.second) if student)
