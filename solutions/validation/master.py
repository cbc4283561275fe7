# %% [markdown] tags=["es"]
# # Validación: cuánto acertará tu modelo con casos nuevos
#
# Un modelo acierta más con los datos que ha visto que con los que verá. En esta práctica estimarás
# lo segundo sin engañarte, y después lo pondrás a prueba con datos que no tienes.
#
# Al terminar sabrás:
#
# - programar la validación cruzada, y elegir con ella un hiperparámetro;
# - reconocer una fuga de información, y evitarla con un `Pipeline`;
# - buscar el mejor modelo sin tocar el conjunto de prueba.
#
# Ejecuta las celdas en orden y sustituye cada `...` por tu código. Cada `grader.check` ejecuta los
# tests públicos. La nota incluye también tests ocultos.

# %% [markdown] tags=["en"]
# # Validation: how well your model will do on new cases
#
# A model does better on the data that it has seen than on the data that it will see. In this lab
# you will estimate the second without fooling yourself, and then put it to the test on data that
# you do not have.
#
# By the end you will be able to:
#
# - program cross-validation, and choose a hyperparameter with it;
# - recognise data leakage, and prevent it with a `Pipeline`;
# - look for the best model without touching the test set.
#
# Run the cells in order and replace each `...` with your code. Each `grader.check` runs the public
# tests. Your grade also counts hidden tests.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

pumps = pd.read_csv("data/pumps.csv")
FEATURES = ["temperature", "vibration", "pressure", "age", "voltage", "humidity"]

# %% [markdown] tags=["es"]
# ## 1. Tu muestra
#
# La tabla `pumps` describe 1000 bombas de agua simuladas: seis medidas de cada una, y `failed`, que
# es 1 si se averió en el mes siguiente. Trabajarás con 200 de ellas, elegidas según tu número de
# estudiante, así que tus resultados no serán los de nadie más. Escribe solo sus cifras.

# %% [markdown] tags=["en"]
# ## 1. Your sample
#
# The table `pumps` describes 1000 simulated water pumps: six measurements of each, and `failed`,
# which is 1 if it broke down in the following month. You will work with 200 of them, chosen by your
# student number, so your results will be nobody else's. Write only its digits.

# %% tags=["personal:student_id"]
student_id = 20270104

# %%
sample = pumps.sample(200, random_state=np.random.default_rng(student_id))
X, y = sample[FEATURES].to_numpy(), sample["failed"].to_numpy()

# %% tags=["illustration"]
sample.plot.scatter("pressure", "age", c="failed", colormap="coolwarm", colorbar=False)
plt.legend(*plt.gca().collections[0].legend_elements(), title="failed")
plt.show()

# %% [markdown] tags=["es"]
# ## 2. Validación cruzada
#
# La **exactitud** de un modelo es la fracción de casos que acierta. Medida con las filas de
# entrenamiento es optimista: el vecino más cercano de cada fila es ella misma, así que ese
# clasificador las acierta todas.
#
# La **validación cruzada** reparte las filas en $k$ **pliegues**. Para cada pliegue, ajusta un
# modelo nuevo con todos los demás y mide su exactitud en ese. Así cada fila se predice una vez, y
# siempre con un modelo que no la ha visto. En la figura, cada ronda es una franja, con su pliegue
# en oscuro.

# %% [markdown] tags=["en"]
# ## 2. Cross-validation
#
# A model's **accuracy** is the fraction of cases that it gets right. Measured on the training rows
# it is optimistic: each row's nearest neighbour is itself, so that classifier gets them all right.
#
# **Cross-validation** deals the rows into $k$ **folds**. For each fold, it fits a new model to all
# the others and measures its accuracy on that one. So each row is predicted once, and always by a
# model that has not seen it. In the figure each round is a strip, with its fold in dark.

# %% tags=["illustration"]
plt.figure(figsize=(6, 2))
plt.pcolormesh(range(0, 201, 40), np.arange(0.5, 6), np.eye(5), cmap="Blues", vmin=-0.3, ec="white")
plt.gca().invert_yaxis()
plt.show()

# %% [markdown] tags=["es"]
# ### Tarea 1. Los pliegues
#
# Escribe `folds(n, k)`, que reparte las posiciones de 0 a `n - 1` en `k` pliegues consecutivos, sin
# barajar, y devuelve una lista con las posiciones de cada uno. Si no salen iguales, los primeros
# llevan una más: `folds(7, 3)` da `[0, 1, 2]`, `[3, 4]` y `[5, 6]`.

# %% [markdown] tags=["en"]
# ### Task 1. The folds
#
# Write `folds(n, k)`, which deals the positions from 0 to `n - 1` into `k` consecutive folds,
# without shuffling, and returns a list with the positions in each. If they cannot be equal, the
# first ones get one more: `folds(7, 3)` gives `[0, 1, 2]`, `[3, 4]` and `[5, 6]`.


# %% tags=["answer", "allow:numpy"]
def folds(n, k):
    return np.array_split(np.arange(n), k)


# %% tags=["test:0.5"]
close(folds(7, 3), [[0, 1, 2], [3, 4], [5, 6]])

# %% tags=["hidden:0.5"]
# es: Pliegues iguales
# en: Equal folds
for n, k in [(12, 4), (10, 2), (5, 5)]:
    close(folds(n, k), solution.folds(n, k))

# %% tags=["hidden:1"]
# es: Filas que sobran
# en: Rows left over
LOSES_ROWS = Mistake(
    "loses_rows",
    es=("Faltan filas", "Si `n` no es múltiplo de `k`, las que sobran también van a un pliegue."),
    en=("Rows are left out", "If `n` is no multiple of `k`, those left over go in a fold too."),
)
for n, k in [(11, 4), (23, 5), (200, 7)]:
    found = folds(n, k)
    assert sum(map(len, found)) != n - n % k, LOSES_ROWS
    close(found, solution.folds(n, k))

# %% [markdown] tags=["es"]
# ### Tarea 2. La validación cruzada
#
# Escribe `cv_scores(model, X, y, k)`, que devuelve las `k` exactitudes, una por cada pliegue de
# `folds` y en su orden. `model` es un clasificador de scikit-learn, y `X` e `y` son arrays. No
# modifiques ninguno de los tres: `clone(model)` da una copia sin ajustar.

# %% [markdown] tags=["en"]
# ### Task 2. Cross-validation
#
# Write `cv_scores(model, X, y, k)`, which returns the `k` accuracies, one for each of `folds` and
# in their order. `model` is a scikit-learn classifier, and `X` and `y` are arrays. Change none of
# the three: `clone(model)` gives an unfitted copy.


# %% tags=["answer", "partial", "forbid:sklearn.model_selection"]
def cv_scores(model, X, y, k):
    scores = []
    for held_out in folds(len(y), k):
        fitted = clone(model).fit(np.delete(X, held_out, axis=0), np.delete(y, held_out))
        scores.append(fitted.score(X[held_out], y[held_out]))
    return np.array(scores)


# %% tags=["test:1"]
# es: Seis puntos en una recta
# en: Six points on a line
points, labels = np.array([[0.0], [1], [3], [7], [8], [12]]), np.array([0, 0, 0, 1, 1, 0])
close(cv_scores(KNeighborsClassifier(1), points, labels, 3), [1, 1, 0.5])

# %% tags=["hidden:2"]
# es: Otros modelos y otros pliegues
# en: Other models and other folds
SEES_THE_FOLD = Mistake(
    "sees_the_fold",
    es=("El modelo ha visto el pliegue", "Ajústalo sin las filas con las que vas a medirlo."),
    en=("The model has seen the fold", "Fit it without the rows that you will score it on."),
)
rows, labels = pumps[FEATURES].to_numpy()[:83], pumps["failed"].to_numpy()[:83]
for model, k in [
    (KNeighborsClassifier(3), 4),
    (make_pipeline(StandardScaler(), LogisticRegression()), 6),
]:
    on_all = clone(model).fit(rows, labels)
    seen = [on_all.score(rows[fold], labels[fold]) for fold in solution.folds(len(rows), k)]
    expected = solution.cv_scores(model, rows, labels, k)
    close(cv_scores(model, rows, labels, k), expected, mistakes={SEES_THE_FOLD: seen})

# %% tags=["hidden:1"]
# es: No modifica sus argumentos
# en: It changes no argument
FITS_THE_ORIGINAL = Mistake(
    "fits_the_original",
    es=("Ajusta el modelo recibido", "Ajusta una copia en cada ronda: `clone(model)`."),
    en=("It fits the model that it was given", "Fit a copy in each round: `clone(model)`."),
)
rows, labels = pumps[FEATURES].to_numpy()[:30], pumps["failed"].to_numpy()[:30]
model = KNeighborsClassifier(3)
close(cv_scores(model, rows, labels, 3), solution.cv_scores(model, rows, labels, 3))
unchanged(rows)
unchanged(labels)
assert not hasattr(after_call(model), "classes_"), FITS_THE_ORIGINAL

# %% [markdown] tags=["es"]
# ## 3. Elegir un hiperparámetro
#
# Un **hiperparámetro** es un ajuste que el modelo no aprende de los datos, como el número de
# vecinos que votan. Con pocos, el modelo sigue el ruido; con muchos, borra la frontera. Se elige el
# que da la mejor validación cruzada.
#
# Los vecinos se buscan por distancia, y aquí `age` se mide en miles y `vibration` en unidades. Por
# eso `neighbours(n)` es un `Pipeline`: al ajustarlo, primero aprende a estandarizar las columnas.
#
# ### Tarea 3. La curva de validación
#
# Haz `curve`: para cada valor de `SIZES`, en su orden, la exactitud **media** de `neighbours` con
# 5 pliegues de tu `X, y`.

# %% [markdown] tags=["en"]
# ## 3. Choosing a hyperparameter
#
# A **hyperparameter** is a setting that the model does not learn from the data, such as how many
# neighbours vote. With few, the model follows the noise; with many, it blurs the boundary. You
# choose the one that cross-validates best.
#
# Neighbours are found by distance, and here `age` runs to thousands and `vibration` to units. So
# `neighbours(n)` is a `Pipeline`: when it is fitted, it first learns to standardise the columns.
#
# ### Task 3. The validation curve
#
# Make `curve`: for each value in `SIZES`, in its order, the **mean** accuracy of `neighbours` over
# 5 folds of your `X, y`.

# %%
SIZES = [1, 5, 15, 45, 135]


def neighbours(n):
    return make_pipeline(StandardScaler(), KNeighborsClassifier(n))


# %% tags=["answer:curve", "partial"]
curve = [cv_scores(neighbours(n), X, y, 5).mean() for n in SIZES]  # SOLUTION

# %% tags=["test:0"]
# es: Una cifra por cada valor
# en: One figure for each value
numbers(curve, (len(SIZES),))

# %% tags=["hidden:3"]
ON_TRAINING_ROWS = Mistake(
    "on_training_rows",
    es=("Exactitud de entrenamiento", "Mídela con filas que el modelo no haya visto: `cv_scores`."),
    en=("The training accuracy", "Measure it on rows that the model has not seen: `cv_scores`."),
)
close(
    curve,
    solution.curve,
    mistakes={ON_TRAINING_ROWS: lambda: [neighbours(n).fit(X, y).score(X, y) for n in SIZES]},
)

# %% [markdown] tags=["es"]
# ### Tarea 4. Dibujarla
#
# Escribe `plot_curve(sizes, scores)`, que dibuja una línea con `sizes` en horizontal y `scores` en
# vertical, pone nombre a los dos ejes y devuelve el `ax`.

# %% [markdown] tags=["en"]
# ### Task 4. Plot it
#
# Write `plot_curve(sizes, scores)`, which draws one line with `sizes` across and `scores` up,
# labels both axes and returns the `ax`.


# %% tags=["answer"]
def plot_curve(sizes, scores):
    _, ax = plt.subplots()
    ax.plot(sizes, scores, marker="o")
    ax.set(xlabel="neighbours", ylabel="accuracy", xscale="log")
    return ax


# %% tags=["test:0.5"]
# es: Los ejes tienen nombre
# en: The axes are labelled
plot = drawn(plot_curve([1, 3], [0.5, 0.75]))
assert plot.xlabel and plot.ylabel, tr(es="Falta el nombre de un eje.", en="An axis has no label.")

# %% tags=["hidden:1.5"]
# es: La línea pasa por los puntos
# en: The line joins the points
NO_SUCH_LINE = Mistake(
    "no_such_line",
    es=("Falta la línea", "Ninguna línea une los puntos, con `sizes` en x y `scores` en y."),
    en=("The line is missing", "No line joins the points, with `sizes` for x and `scores` for y."),
)
sizes, scores = [2, 4, 8, 16], [0.61, 0.83, 0.77, 0.52]
lines = drawn(plot_curve(sizes, scores)).lines
assert any(is_close(line, np.column_stack([sizes, scores])) for line in lines), NO_SUCH_LINE

# %% tags=["illustration"]
plot_curve(SIZES, curve)
plt.show()

# %% [markdown] tags=["es"]
# ## 4. Fugas de información
#
# Hay una **fuga** cuando algo de las filas apartadas influye en el modelo que se evalúa con ellas.
# Para verla, usaremos datos de los que no hay nada que aprender: `noise` tiene 2000 columnas de
# números al azar, sin relación con `y`. Ningún modelo puede hacerlo ahí mejor que el azar.
#
# La celda siguiente se queda con las 20 columnas que más se parecen a `y`, y **después** valida.

# %% [markdown] tags=["en"]
# ## 4. Leakage
#
# There is **leakage** when anything about the held-out rows shapes the model that is scored on
# them. To see it, we use data with nothing to learn: `noise` has 2000 columns of random numbers,
# unrelated to `y`. No model can do better than chance on it.
#
# The next cell keeps the 20 columns that look most like `y`, and **then** validates.

# %%
noise = np.random.default_rng(student_id).normal(size=(len(y), 2000))
chosen = SelectKBest(k=20).fit_transform(noise, y)
leaky = cv_scores(LogisticRegression(), chosen, y, 5)
print(leaky)

# %% [markdown] tags=["es"]
# ### Tarea 5. Cerrar la fuga
#
# Haz `honest`: las 5 exactitudes del mismo método con `noise` e `y`, pero eligiendo las 20 columnas
# de nuevo en cada ronda, solo con sus filas de entrenamiento.

# %% [markdown] tags=["en"]
# ### Task 5. Stop the leak
#
# Make `honest`: the 5 accuracies of the same method on `noise` and `y`, but with the 20 columns
# chosen anew in each round, from its training rows alone.

# %% tags=["answer:honest"]
honest = cv_scores(make_pipeline(SelectKBest(k=20), LogisticRegression()), noise, y, 5)  # SOLUTION

# %% tags=["test:0"]
# es: Una cifra por pliegue
# en: One figure for each fold
numbers(honest, (5,))

# %% tags=["hidden:3"]
STILL_LEAKS = Mistake(
    "still_leaks",
    es=("Sigue la fuga", "Las columnas se eligieron con todas las filas. Usa un `Pipeline`."),
    en=("It still leaks", "The columns were chosen with all the rows. Use a `Pipeline`."),
)
close(honest, solution.honest, mistakes={STILL_LEAKS: solution.leaky})

# %% tags=["illustration"]
if honest is not ...:
    pd.DataFrame({"leaky": leaky, "honest": honest}, index=range(1, 6)).plot.bar(rot=0, ylim=(0, 1))
    plt.axhline(0.5, color="black", linestyle=":")

# %% [markdown] tags=["es"]
# ### Pregunta. Explica la diferencia
#
# Da las medias de tu `leaky` y tu `honest`. ¿Por qué sale mayor la primera, si el modelo nunca se
# ajustó con el pliegue apartado? ¿Cuál se parecerá más a la exactitud con filas nuevas?

# %% [markdown] tags=["en"]
# ### Question. Explain the gap
#
# Give the means of your `leaky` and your `honest`. Why is the first higher, when the model was
# never fitted to the held-out fold? Which will be nearer to the accuracy on new rows?

# %% [markdown] tags=["written:gap:3"]
# es:
# Las medias rondan 0,73 y 0,5, según la muestra. Entre 2000 columnas, algunas se parecen a `y` por
# casualidad. Se eligieron mirando también las etiquetas del pliegue apartado, así que esa
# casualidad se repite en él. Con filas nuevas no se repite, y la exactitud será de 0,5, como dice
# `honest`.
#
# - [+3] Respuesta completa y correcta.
# - [+1] Das tus dos medias.
# - [+1] Ves que la selección usó las etiquetas del pliegue apartado.
# - [+1] Ves que con filas nuevas se acierta la mitad, como estima `honest`.
# en:
# The means are near 0.73 and 0.5, depending on the sample. Among 2000 columns, some look like `y`
# by chance. They were chosen with the held-out fold's labels in view, so that chance holds in it
# too. It does not hold on new rows, where the accuracy will be 0.5, as `honest` says.
#
# - [+3] Complete and correct.
# - [+1] You give your two means.
# - [+1] You see that the selection used the held-out fold's labels.
# - [+1] You see that new rows are right half of the time, as `honest` estimates.

# %% [markdown] tags=["es"]
# ## 5. El mejor modelo que puedas
#
# ### Tarea 6
#
# Ahora puedes usar las 1000 bombas. Haz `model`: un clasificador **ya ajustado** cuyo `predict`
# reciba una tabla con las columnas `FEATURES`, tal como están en `pumps`. Si transformas las
# columnas, hazlo dentro de un `Pipeline`. Compara tus candidatos por validación cruzada, y deja en
# el cuaderno solo lo que tarde menos de medio minuto.
#
# Se medirá su exactitud con otras 2000 bombas, que no tienes:
#
# | exactitud | 0,70 | 0,78 | 0,82 | 0,85 |
# | --- | --- | --- | --- | --- |
# | puntos | 1 | 2 | 3 | 4 |

# %% [markdown] tags=["en"]
# ## 5. The best model that you can
#
# ### Task 6
#
# Now you may use all 1000 pumps. Make `model`: a classifier, **already fitted**, whose `predict`
# takes a table with the columns `FEATURES`, as they are in `pumps`. If you transform the columns,
# do it inside a `Pipeline`. Compare your candidates by cross-validation, and leave in the notebook
# only what takes under half a minute.
#
# Its accuracy will be measured on another 2000 pumps, which you do not have:
#
# | accuracy | 0.70 | 0.78 | 0.82 | 0.85 |
# | --- | --- | --- | --- | --- |
# | points | 1 | 2 | 3 | 4 |

# %% tags=["answer:model"]
from sklearn.preprocessing import PolynomialFeatures

model = make_pipeline(StandardScaler(), PolynomialFeatures(2), LogisticRegression())
model.fit(pumps[FEATURES], pumps["failed"])

# %% tags=["test:0"]
# es: Predice una clase por fila
# en: It predicts a class for each row
predicted = numbers(model.predict(pumps[FEATURES][:20]), (20,))
assert set(predicted) <= {0, 1}, tr(es="Debe predecir 0 o 1.", en="It must predict 0 or 1.")

# %% tags=["hidden:4"]
# es: Con 2000 bombas nuevas
# en: On 2000 new pumps
new = pd.read_csv("data/pumps_test.csv")
right = numbers(model.predict(new[FEATURES]), (len(new),)) == new["failed"]
at_least(right.mean(), {0.70: 1, 0.78: 2, 0.82: 3, 0.85: 4}, tr(es="exactitud", en="accuracy"))
