import tarealab.testing.inline
from otter.test_files import test_case
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "folds"



_SUPPLIED = (), ()


@test_case(name={'es': 'Test 1', 'en': 'Test 1'}, points=0.5, hidden=False)
def test_public_1(folds):
    tarealab.testing.inline.run('close(folds(7, 3), [[0, 1, 2], [3, 4], [5, 6]])', 'solutions/validation/master.py, cell 15', locals(), (*_SUPPLIED, ()))


SIGNATURES = {
    'student_id': 'student_id',
    'folds': 'folds(n, k)',
    'cv_scores': 'cv_scores(model, X, y, k)',
    'curve': 'curve',
    'plot_curve': 'plot_curve(sizes, scores)',
    'honest': 'honest',
    'model': 'model',
}
RULES = {'forbid': ['only numpy'], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': False, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
