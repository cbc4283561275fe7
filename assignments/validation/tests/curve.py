import tarealab.testing.inline
from otter.test_files import test_case
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "curve"



_SUPPLIED = ('import matplotlib.pyplot as plt', 'import numpy as np', 'import pandas as pd', 'from sklearn.base import clone', 'from sklearn.feature_selection import SelectKBest', 'from sklearn.linear_model import LogisticRegression', 'from sklearn.neighbors import KNeighborsClassifier', 'from sklearn.pipeline import make_pipeline', 'from sklearn.preprocessing import StandardScaler', 'pumps = pd.read_csv("data/pumps.csv")', 'FEATURES = ["temperature", "vibration", "pressure", "age", "voltage", "humidity"]', "student_id = globals().get('__tarea_personal__', {}).get('student_id', 20270104)", 'sample = pumps.sample(200, random_state=np.random.default_rng(student_id))', 'X, y = sample[FEATURES].to_numpy(), sample["failed"].to_numpy()', 'SIZES = [1, 5, 15, 45, 135]', 'def neighbours(n):\n    return make_pipeline(StandardScaler(), KNeighborsClassifier(n))'), ('SIZES',)


@test_case(name={'es': 'Una cifra por cada valor', 'en': 'One figure for each value'}, points=0.0, hidden=False)
def test_public_1(curve):
    tarealab.testing.inline.run('# es: Una cifra por cada valor\n# en: One figure for each value\nnumbers(curve, (len(SIZES),))', 'solutions/validation/master.py, cell 28', locals(), (*_SUPPLIED, ('SIZES',)))


SIGNATURES = {
    'student_id': 'student_id',
    'folds': 'folds(n, k)',
    'cv_scores': 'cv_scores(model, X, y, k)',
    'curve': 'curve',
    'plot_curve': 'plot_curve(sizes, scores)',
    'honest': 'honest',
    'model': 'model',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': ['cv_scores', 'folds'], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {'student_id': 20270104}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
