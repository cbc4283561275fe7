import tarealab.testing.inline
from otter.test_files import test_case
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "plot_curve"



_SUPPLIED = (), ()


@test_case(name={'es': 'Los ejes tienen nombre', 'en': 'The axes are labelled'}, points=0.5, hidden=False)
def test_public_1(plot_curve):
    tarealab.testing.inline.run('# es: Los ejes tienen nombre\n# en: The axes are labelled\nplot = drawn(plot_curve([1, 3], [0.5, 0.75]))\nassert plot.xlabel and plot.ylabel, tr(es="Falta el nombre de un eje.", en="An axis has no label.")', 'solutions/validation/master.py, cell 33', locals(), (*_SUPPLIED, ()))


SIGNATURES = {
    'student_id': 'student_id',
    'folds': 'folds(n, k)',
    'cv_scores': 'cv_scores(model, X, y, k)',
    'curve': 'curve',
    'plot_curve': 'plot_curve(sizes, scores)',
    'honest': 'honest',
    'model': 'model',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': False, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
