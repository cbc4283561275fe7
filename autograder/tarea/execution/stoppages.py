"""What to tell a student whose code had to be stopped."""

from tarea.sandbox import limits
from tarea.sandbox.process import StopReason
from tarealab.feedback.failure import Mistake
from tarealab.feedback.mistakes import OUT_OF_MEMORY
from tarealab.feedback.text import Text

_TIMEOUT = Mistake(
    "timeout",
    es=(
        "No termina a tiempo",
        "Se detuvo a los {seconds:g} s. Busca un bucle sin salida o una espera, o sustituye los "
        "bucles largos por operaciones de NumPy.",
    ),
    en=(
        "Does not finish in time",
        "It was stopped after {seconds:g} s. Look for a loop with no way out or a wait, or "
        "replace long loops with NumPy operations.",
    ),
)
_MEMORY = Text(es="El límite es de {size} MB.", en="The limit is {size} MB.")
_CRASH = Mistake(
    "crash",
    es=("Cierra Python", "El proceso terminó aquí: por una orden de salir, o por un fallo grave."),
    en=("Ends Python", "The process ended here: by a call to exit, or by a crash."),
)
_DISK = Mistake(
    "disk",
    es=("Escribe demasiado", "El límite en disco es de {size} MB y {count} archivos."),
    en=("Writes too much", "The limit on disk is {size} MB and {count} files."),
)
_THREADS = Mistake(
    "threads",
    es=("Demasiados hilos", "El límite es de {count} hilos."),
    en=("Too many threads", "The limit is {count} threads."),
)


def stoppage(cause: StopReason, seconds: float = 0, memory_mb: int = 0) -> Mistake:
    return {
        "time": _TIMEOUT.format(seconds=seconds),
        "crash": _CRASH,
        "memory": OUT_OF_MEMORY.followed_by(_MEMORY.format(size=memory_mb)),
        "disk": _DISK.format(size=limits.DISK_BYTES // limits.MEGABYTE, count=limits.DISK_ENTRIES),
        "threads": _THREADS.format(count=limits.THREADS),
    }[cause]
