import tarealab.testing.inline
from otter.test_files import test_case
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "model"



_SUPPLIED = ('import matplotlib.pyplot as plt', 'import numpy as np', 'import pandas as pd', 'from sklearn.base import clone', 'from sklearn.feature_selection import SelectKBest', 'from sklearn.linear_model import LogisticRegression', 'from sklearn.neighbors import KNeighborsClassifier', 'from sklearn.pipeline import make_pipeline', 'from sklearn.preprocessing import StandardScaler', 'pumps = pd.read_csv("data/pumps.csv")', 'FEATURES = ["temperature", "vibration", "pressure", "age", "voltage", "humidity"]', "student_id = globals().get('__tarea_personal__', {}).get('student_id', 20270104)", 'sample = pumps.sample(200, random_state=np.random.default_rng(student_id))', 'X, y = sample[FEATURES].to_numpy(), sample["failed"].to_numpy()', 'SIZES = [1, 5, 15, 45, 135]', 'def neighbours(n):\n    return make_pipeline(StandardScaler(), KNeighborsClassifier(n))', 'noise = np.random.default_rng(student_id).normal(size=(len(y), 2000))', 'chosen = SelectKBest(k=20).fit_transform(noise, y)'), ('FEATURES', 'pumps')


@test_case(name={'es': 'Predice una clase por fila', 'en': 'It predicts a class for each row'}, points=0.0, hidden=False)
def test_public_1(model):
    tarealab.testing.inline.run('# es: Predice una clase por fila\n# en: It predicts a class for each row\npredicted = numbers(model.predict(pumps[FEATURES][:20]), (20,))\nassert set(predicted) <= {0, 1}, tr(es="Debe predecir 0 o 1.", en="It must predict 0 or 1.")', 'solutions/validation/master.py, cell 51', locals(), (*_SUPPLIED, ('FEATURES', 'pumps')))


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
