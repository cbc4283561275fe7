import tarealab.testing.inline
from otter.test_files import test_case
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "honest"



_SUPPLIED = (), ()


@test_case(name={'es': 'Una cifra por pliegue', 'en': 'One figure for each fold'}, points=0.0, hidden=False)
def test_public_1(honest):
    tarealab.testing.inline.run('# es: Una cifra por pliegue\n# en: One figure for each fold\nnumbers(honest, (5,))', 'solutions/validation/master.py, cell 42', locals(), (*_SUPPLIED, ()))


SIGNATURES = {
    'student_id': 'student_id',
    'folds': 'folds(n, k)',
    'cv_scores': 'cv_scores(model, X, y, k)',
    'curve': 'curve',
    'plot_curve': 'plot_curve(sizes, scores)',
    'honest': 'honest',
    'model': 'model',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': ['cv_scores', 'folds'], 'is_choice': False, 'partial': False, 'may_return_none': [], 'personal': {'student_id': 20270104}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
