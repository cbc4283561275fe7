import tarealab.testing.inline
from otter.test_files import test_case
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "cv_scores"



_SUPPLIED = ('import numpy as np', 'from sklearn.neighbors import KNeighborsClassifier'), ('KNeighborsClassifier', 'np')


@test_case(name={'es': 'Seis puntos en una recta', 'en': 'Six points on a line'}, points=1.0, hidden=False)
def test_public_1(cv_scores):
    tarealab.testing.inline.run('# es: Seis puntos en una recta\n# en: Six points on a line\npoints, labels = np.array([[0.0], [1], [3], [7], [8], [12]]), np.array([0, 0, 0, 1, 1, 0])\nclose(cv_scores(KNeighborsClassifier(1), points, labels, 3), [1, 1, 0.5])', 'solutions/validation/master.py, cell 21', locals(), (*_SUPPLIED, ('KNeighborsClassifier', 'np')))


SIGNATURES = {
    'student_id': 'student_id',
    'folds': 'folds(n, k)',
    'cv_scores': 'cv_scores(model, X, y, k)',
    'curve': 'curve',
    'plot_curve': 'plot_curve(sizes, scores)',
    'honest': 'honest',
    'model': 'model',
}
RULES = {'forbid': ['sklearn.model_selection'], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': ['folds'], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
