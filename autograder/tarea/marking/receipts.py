"""What each sheet was when it was last written, which spares reading one that nobody touched."""

from contextlib import suppress

from tarea.marking.ledger import Ledger, maxima
from tarea.records import Record
from tarea.store.entries import Store
from tarea.store.folder import Folder, digest, stamp


class Receipt(Record):
    content: str
    sources: str
    separator: str


def receipt_for(data: bytes | None, name: str, folder: Folder) -> Receipt | None:
    """None if the sheet has been edited. It then has none until it is written again."""
    path = folder.state / f"{name}.receipt"
    with suppress(FileNotFoundError, ValueError):
        receipt = Receipt.model_validate_json(path.read_bytes())
        if receipt.content == digest(data or b""):
            return receipt
    path.unlink(missing_ok=True)
    return None


def keep_receipt(data: bytes, name: str, folder: Folder, sources: str, separator: str) -> None:
    receipt = Receipt(content=digest(data), sources=sources, separator=separator)
    folder.write(folder.state / f"{name}.receipt", [receipt.model_dump_json().encode()])


def sources_of(questions: list[str], store: Store, ledger: Ledger) -> str:
    """A stamp of all that the rows for these questions are made from."""
    most = maxima(store.require_class().outline)
    entries = [
        (
            e.identity.student,
            e.identity.name,
            e.upload,
            e.earlier,
            e.result,
            ledger.can_be_marked(e),
        )
        for e in store.in_order()
    ]
    marks = [
        (student, question, len(history), history[-1].answer, history[-1].cells)
        for student, histories in ledger.marks.items()
        for question, history in histories.items()
        if question in questions
    ]
    return stamp([(question, most[question]) for question in questions], entries, marks)
