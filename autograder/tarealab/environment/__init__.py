"""An assignment's Python and pinned libraries, built alike for students and for the grader.

It needs only the standard library, and runs on the Python 3.10 of Gradescope's image too.
"""


class CannotBuild(Exception):
    """The environment cannot be built. The message says why, and what to do."""


# Variables for each process that runs notebooks. It has one core, and idle BLAS threads spin.
HEADLESS = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "LOKY_MAX_CPU_COUNT": "1",
    # glibc raises these thresholds by itself, but until then it maps each large array anew.
    "MALLOC_MMAP_THRESHOLD_": str(2**24),
    "MALLOC_TRIM_THRESHOLD_": str(2**25),
}
