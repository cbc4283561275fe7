"""The app's pages."""

from flask import Blueprint, Response, redirect, request
from werkzeug import Response as Redirect
from werkzeug.exceptions import NotFound

from tarea.copying import compare
from tarea.marking.rubrics import Rubric, current_items
from tarea.marking_app.context import current
from tarea.marking_app.queues import MarkingQueue
from tarea.marking_app.rendering import link

pages = Blueprint("pages", __name__)


@pages.get("/")
def overview() -> str:
    """The list of questions. It offers the next one to mark `after` the one just finished."""
    context, after = current(), request.args.get("after", "")
    session, names = context.session, list(context.session.maxima)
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
        result=session.store.result(student),
        notebook=session.notebook(key),
        history=[(mark, Rubric.at_time_of(mark, histories)) for mark in history],
        rubric=session.rubric(queue.question),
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
    cards = {key: context.session.scorecard(entry) for key, entry in context.students.items()}
    return context.render("students", cards=cards)


@pages.get("/student")
def student() -> str:
    context, key = current(), request.args["student"]
    session, entry = context.session, context.session.student(key)
    return context.render(
        "student",
        result=session.store.result(entry.identity.student),
        card=session.scorecard(entry),
        notebook=None if entry.status == "graded" else session.notebook(key),
        adjustments=current_items(session.ledger.adjustments.get(entry.identity.student, {})),
    )


@pages.get("/notebook")
def notebook() -> str:
    context = current()
    return context.render("notebook", notebook=context.session.notebook(request.args["student"]))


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


@pages.get("/pairs")
def pairs() -> str:
    return current().render("pairs", pairs=current().session.pairs())


@pages.get("/pair")
def pair() -> str:
    """One of the pairs that may have copied, side by side."""
    session = current().session
    pairs = session.pairs()
    for at, pair in enumerate(pairs):
        if pair.key == request.args.get("of"):
            return current().render("pair", pairs=pairs, at=at, sides=compare(session.store, pair))
    raise NotFound
