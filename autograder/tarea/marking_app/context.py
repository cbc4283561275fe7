"""The context of one request: the class, and this browser's choices of how to show it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import g, request

from tarea.marking_app.publishing import Publisher
from tarea.marking_app.queues import MarkingQueue
from tarea.marking_app.rendering import environment
from tarea.marking_app.seen import hashes
from tarea.marking_app.session import Session
from tarea.store.folder import hash_of
from tarea.store.records import StudentRecord

# A hidden name is replaced by this many characters of the student's key.
_ALIAS = 5


@dataclass(frozen=True)
class Context:
    session: Session
    publisher: Publisher
    language: str
    hides_names: bool
    groups: bool

    @classmethod
    def of_request(cls, session: Session, publisher: Publisher) -> "Context":
        languages, cookies = ["en", "es"], request.cookies
        language = cookies.get("tarea-language")
        if language not in languages:
            language = request.accept_languages.best_match(languages)
        hides_names, groups = cookies.get("tarea-names"), cookies.get("tarea-groups")
        return cls(session, publisher, language or "en", hides_names == "off", groups != "off")

    @property
    def wording(self) -> Any:
        return environment(self.language).globals["t"]

    @property
    def version(self) -> str:
        """A hash that changes whenever an open page needs to be fetched again."""
        last = self.publisher.last
        return hash_of(self.session.version, last.problems, last.old_exports)

    @property
    def students(self) -> dict[str, StudentRecord]:
        """The students in display order. Alphabetical order would give hidden names away."""
        students = self.session.students
        return dict(sorted(students.items())) if self.hides_names else students

    def name(self, key: str) -> str:
        who = self.session.student(key).identity
        if self.hides_names:
            return str(self.wording.alias.format(key[:_ALIAS]))
        return who.name if who.name and self._names[who.name] == 1 else who.student

    def search_terms(self, keys: Iterable[str]) -> str:
        """The words by which a search finds these students or the members of their teams."""
        terms = []
        for key in keys:
            who = self.session.student(key).identity
            terms.append(self.name(key))
            if not self.hides_names:
                terms += [who.student, who.name, who.lms_id, who.group]
                terms += [f"{each.name} {each.email} {each.sid}" for each in who.members]
        return " ".join(filter(None, terms))

    @cached_property
    def _names(self) -> Counter[str]:
        return Counter(entry.identity.name for entry in self.session.students.values())

    def queue(self, question: str) -> MarkingQueue:
        question = self.session.question(question)
        apart = request.args.get("student") if "apart" in request.args else None
        return MarkingQueue(self.session, question, self.students, grouped=self.groups, apart=apart)

    def hashes(self) -> dict[str, str]:
        """The hashes of what this request's page shows, as `seen` describes them."""
        question, key = request.args.get("question", ""), request.args.get("student", "")
        is_on_answer = key and question in self.session.maxima
        return hashes(self.session, key, self.queue(question) if is_on_answer else None)

    def render(self, template: str, **values: object) -> str:
        """A page. Its template also gets the student and the question that the address names."""
        page = environment(self.language).get_template(f"app/{template}.html")
        session, key = self.session, request.args.get("student", "")
        values |= {"context": self, "session": session, "outline": session.outline}
        values |= {"key": key, "entry": session.students.get(key), "seen": self.hashes()}
        values |= {"address": f".{request.full_path}", "came_from": request.args.get("question")}
        return page.render(values)


def current() -> Context:
    context: Context = g.context
    return context
