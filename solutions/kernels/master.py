# %% [markdown] tags=["es"]
# # Kernels: clasificación y regresión no lineales
#
# Una recta no siempre basta. En esta práctica verás fracasar a un clasificador lineal en un
# problema muy sencillo, lo resolverás con un kernel y llevarás la misma idea a la regresión.
#
# Al terminar sabrás:
#
# - explicar cómo un kernel convierte un modelo lineal en uno no lineal;
# - evaluar un clasificador y elegir `C` y `gamma` por validación cruzada;
# - ajustar una curva con SVR y con regresión *ridge* polinómica;
# - anticipar qué hará cada modelo lejos de los datos.
#
# Ejecuta las celdas en orden y sustituye cada `...` por tu código, sin cambiar el nombre ni los
# parámetros de las funciones. Cada `grader.check` ejecuta los tests públicos. La nota incluye
# también tests ocultos con otros datos, así que trabaja siempre con los argumentos que recibes.
# Los arrays te llegan como arrays de NumPy.

# %% [markdown] tags=["en"]
# # Kernels: non-linear classification and regression
#
# A straight line is not always enough. In this lab you will watch a linear classifier fail on a
# very simple problem, solve it with a kernel, and carry the same idea over to regression.
#
# By the end you will be able to:
#
# - explain how a kernel turns a linear model into a non-linear one;
# - score a classifier, and choose `C` and `gamma`, by cross-validation;
# - fit a curve with SVR and with polynomial ridge regression;
# - foresee what each model will do far from the data.
#
# Run the cells in order and replace each `...` with your code, keeping the functions' names and
# parameters. Each `grader.check` runs the public tests. Your grade also counts hidden tests on
# other data, so always work from the arguments you are given. Arrays reach you as NumPy arrays.

# %% tags=["setup"]
import tarealab

grader, plots = tarealab.start("kernels", "en")

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC, SVR, LinearSVC

# %% [markdown] tags=["es"]
# ## 1. Una nube de puntos, dos problemas
#
# Partimos de 200 puntos $x = (x_0, x_1)$ cuyas coordenadas son normales estándar independientes.
# Todavía no tienen clase: la dificultad del problema dependerá solo de cómo los etiquetemos.

# %% [markdown] tags=["en"]
# ## 1. One cloud of points, two problems
#
# We start from 200 points $x = (x_0, x_1)$ whose coordinates are independent standard normals.
# They have no class yet: how hard the problem is will depend only on how we label them.

# %%
points = np.random.RandomState(0).standard_normal((200, 2))

# %% tags=["illustration"]
plots.cloud(points)

# %% [markdown] tags=["es"]
# ### Tarea 1. Las etiquetas
#
# Escribe `make_labels(X, rule)`. `X` tiene forma `(n, 2)`, con columnas $x_0$ y $x_1$. Devuelve un
# array `(n,)` de booleanos (o de unos y ceros) que sea verdadero:
#
# - si `rule` es `"linear"`, donde $x_0 + x_1 > 1$;
# - si `rule` es `"xor"`, donde **exactamente una** de las dos coordenadas es mayor que 0.
#
# Las desigualdades son estrictas, y los tests incluyen puntos justo en la frontera: una suma igual
# a 1 no es mayor que 1, y una coordenada igual a 0 no es mayor que 0.

# %% [markdown] tags=["en"]
# ### Task 1. The labels
#
# Write `make_labels(X, rule)`. `X` has shape `(n, 2)`, with columns $x_0$ and $x_1$. Return an
# array `(n,)` of booleans (or of ones and zeros) that is true:
#
# - if `rule` is `"linear"`, where $x_0 + x_1 > 1$;
# - if `rule` is `"xor"`, where **exactly one** of the two coordinates is above 0.
#
# The inequalities are strict, and the tests include points right on the boundary: a sum of 1 is
# not above 1, and a coordinate of 0 is not above 0.


# %% tags=["answer", "partial"]
def make_labels(X, rule):
    if rule == "linear":
        return X[:, 0] + X[:, 1] > 1
    return np.logical_xor(X[:, 0] > 0, X[:, 1] > 0)


# %% tags=["illustration"]
plots.labelled(points, make_labels)

# %% [markdown] tags=["es"]
# ## 2. Hasta dónde llega una recta
#
# Un clasificador lineal decide según el signo de su **función de decisión**,
#
# $$f(x) = \langle w, x \rangle - w_0,$$
#
# de modo que su frontera, $f(x) = 0$, es una recta. Su **margen** es la franja entre $f(x) = -1$ y
# $f(x) = 1$. Una SVM busca un margen ancho, y paga por cada punto que cae dentro o del lado malo.
#
# Evaluarlo en los puntos con los que se ha ajustado daría una cifra optimista. La **validación
# cruzada** reparte los datos en $k$ pliegues, ajusta el modelo con $k - 1$ y mide su exactitud (la
# fracción de aciertos) en el que queda. Lo repite con cada pliegue y promedia las $k$ exactitudes.
# Con un clasificador, `cv=5` hace en scikit-learn cinco pliegues *estratificados* (cada uno
# conserva la proporción de las clases) y no baraja las filas.
#
# ### Tarea 2. Evaluar el clasificador lineal
#
# Escribe `linear_score(X, y)`. `X` tiene forma `(n, d)` e `y`, con dos clases, `(n,)`. Devuelve un
# número entre 0 y 1: la exactitud media de `LinearSVC()` según `cross_val_score` con `cv=5`, con
# tolerancia 1e-6.
#
# Deja los parámetros por defecto, y no escales ni barajes los datos. Ojo: `SVC(kernel="linear")`
# minimiza otra pérdida, así que es otro modelo.

# %% [markdown] tags=["en"]
# ## 2. How far a line can go
#
# A linear classifier decides by the sign of its **decision function**,
#
# $$f(x) = \langle w, x \rangle - w_0,$$
#
# so its boundary, $f(x) = 0$, is a straight line. Its **margin** is the strip between $f(x) = -1$
# and $f(x) = 1$. An SVM looks for a wide margin, and pays for each point inside it or on the wrong
# side.
#
# Scoring it on the points it was fitted to would flatter it. **Cross-validation** splits the data
# into $k$ folds, fits the model to $k - 1$ of them and measures its accuracy (the fraction it gets
# right) on the one left out. It does so for each fold and averages the $k$ accuracies. For a
# classifier, scikit-learn's `cv=5` makes five *stratified* folds (each keeps the classes'
# proportions) and does not shuffle the rows.
#
# ### Task 2. Score the linear classifier
#
# Write `linear_score(X, y)`. `X` has shape `(n, d)` and `y`, with two classes, `(n,)`. Return one
# number between 0 and 1: the mean accuracy of `LinearSVC()` under `cross_val_score` with `cv=5`,
# to within 1e-6.
#
# Keep the default parameters, and do not scale or shuffle the data. Beware that
# `SVC(kernel="linear")` minimises a different loss, so it is a different model.


# %% tags=["answer", "partial"]
def linear_score(X, y):
    return cross_val_score(LinearSVC(), X, y, cv=5).mean()


# %% tags=["illustration"]
plots.linear_decision(points, make_labels, linear_score)

# %% [markdown] tags=["es"]
# ## 3. El truco del kernel
#
# Con XOR la recta apenas hace más que lanzar una moneda. Pero basta añadir una tercera
# característica, el producto $x_0 x_1$, para que una frontera lineal separe las clases:

# %% [markdown] tags=["en"]
# ## 3. The kernel trick
#
# On XOR the line does hardly better than a coin toss. Yet adding a third feature, the product
# $x_0 x_1$, is enough for a linear boundary to separate the classes:

# %% tags=["illustration"]
plots.lifted(points, make_labels)

# %% [markdown] tags=["es"]
# Esa es la idea general: transformar los puntos con una función $\varphi$ y ser lineal en el nuevo
# espacio. Una SVM solo usa los datos a través de productos escalares, así que no necesita
# $\varphi$: le basta el **kernel** $K(a, b) = \langle \varphi(a), \varphi(b) \rangle$. Con
# etiquetas $y_i = \pm 1$, su función de decisión es
#
# $$f(x) = \sum_i \lambda_i \, y_i \, K(x_i, x) - w_0, \qquad 0 \le \lambda_i \le C.$$
#
# El kernel gaussiano, o **RBF**, corresponde a un $\varphi$ con infinitas componentes:
#
# $$K(a, b) = \exp\left(-\gamma \, \lVert a - b \rVert^2\right).$$
#
# Cada vector de soporte ($\lambda_i > 0$) aporta una campana centrada en él. Quedan por elegir dos
# hiperparámetros:
#
# | | pequeño | grande |
# | --- | --- | --- |
# | $\gamma$ | campanas anchas, frontera suave | campanas estrechas, que rodean puntos sueltos |
# | $C$ | tolera errores a cambio de un margen más ancho | se esfuerza en acertar todos los puntos |
#
# Sus efectos se combinan, así que se eligen a la vez, con una **búsqueda en rejilla**.
#
# ### Tarea 3. Elegir `C` y `gamma`
#
# Escribe `tune_rbf(X, y, Cs, gammas)`. `X` e `y` son como en la tarea 2. `Cs` y `gammas` son
# arrays de candidatos, de cualquier longitud y en cualquier orden. Evalúa un `SVC` de kernel RBF
# con **cada** pareja por su exactitud media con `cv=5`, sin escalar ni barajar los datos y con los
# demás parámetros por defecto.
#
# Devuelve tres números, `C, gamma, score`: la mejor pareja y su exactitud media de validación
# cruzada, con tolerancia 1e-6. Si varias parejas empatan, vale cualquiera de ellas. Puedes usar
# `GridSearchCV` o tus propios bucles.

# %% [markdown] tags=["en"]
# That is the general idea: map the points with a function $\varphi$ and be linear in the new space.
# An SVM uses the data only through inner products, so it has no need of $\varphi$: the **kernel**
# $K(a, b) = \langle \varphi(a), \varphi(b) \rangle$ is enough. With labels $y_i = \pm 1$, its
# decision function is
#
# $$f(x) = \sum_i \lambda_i \, y_i \, K(x_i, x) - w_0, \qquad 0 \le \lambda_i \le C.$$
#
# The Gaussian, or **RBF**, kernel stands for a $\varphi$ with infinitely many components:
#
# $$K(a, b) = \exp\left(-\gamma \, \lVert a - b \rVert^2\right).$$
#
# Each support vector ($\lambda_i > 0$) adds a bump centred on itself. That leaves two
# hyperparameters to choose:
#
# | | small | large |
# | --- | --- | --- |
# | $\gamma$ | wide bumps, a smooth boundary | narrow bumps, which wrap round single points |
# | $C$ | accepts errors in return for a wider margin | strives to get every point right |
#
# Their effects interact, so they are chosen together, by a **grid search**.
#
# ### Task 3. Choose `C` and `gamma`
#
# Write `tune_rbf(X, y, Cs, gammas)`. `X` and `y` are as in task 2. `Cs` and `gammas` are arrays of
# candidates, of any length and in any order. Score an `SVC` with the RBF kernel at **every** pair
# by its mean accuracy with `cv=5`, without scaling or shuffling the data, and with the other
# parameters at their defaults.
#
# Return three numbers, `C, gamma, score`: the best pair and its mean cross-validated accuracy, to
# 1e-6. If several pairs tie, any one of them will do. You may use `GridSearchCV` or your own loops.


# %% tags=["answer", "partial"]
def tune_rbf(X, y, Cs, gammas):
    folds = list(StratifiedKFold(5).split(X, y))

    def score(C, gamma):
        model = SVC(kernel="rbf", C=C, gamma=gamma)
        hits = [model.fit(X[train], y[train]).predict(X[test]) == y[test] for train, test in folds]
        return np.mean([fold.mean() for fold in hits])

    scored = [(C, gamma, score(C, gamma)) for C in Cs for gamma in gammas]
    return max(scored, key=lambda row: row[2])


# %%
C_grid = np.array([1, 10, 100, 1000])
gamma_grid = np.array([0.02, 0.2, 2, 20])

# %% tags=["illustration"]
plots.rbf_decision(points, make_labels, tune_rbf, C_grid, gamma_grid)

# %% [markdown] tags=["es"]
# Si el mejor valor cae en el borde de la rejilla, puede haber otro mejor fuera. Con XOR, la mejor
# pareja queda dentro. Con la regla lineal gana el menor `gamma`, cuya frontera es casi una recta.
# Bajarlo más sin subir `C` también aplana $f$: el modelo se **subajusta**, y acaba dando a todos
# los puntos la clase más frecuente.
#
# La **validación cruzada anidada** evalúa el procedimiento entero, búsqueda incluida: aparta un
# pliegue, llama a tu `tune_rbf` con el resto y prueba el modelo elegido en el pliegue apartado,
# y así con cada pliegue. Aquí la aplicamos a XOR; tarda unos segundos. La figura da **dos cifras
# del RBF**: el `score` que devuelve tu búsqueda, y la exactitud media en los pliegues apartados.

# %% [markdown] tags=["en"]
# If the best value lies on the grid's edge, there may be a better one outside. On XOR the best pair
# lies inside. On the linear rule the smallest `gamma` wins, and its boundary is nearly a line.
# Lowering it further without raising `C` also flattens $f$: the model **underfits**, and ends up
# giving every point the commoner class.
#
# **Nested cross-validation** scores the whole procedure, search included: it sets one fold aside,
# calls your `tune_rbf` on the rest, and tries the chosen model on the fold set aside, for each fold
# in turn. Here it is on XOR; it takes a few seconds. The figure gives **two RBF scores**: the
# `score` that your search returns, and the mean accuracy on the folds set aside.

# %% tags=["illustration"]
plots.nested_scores(points, make_labels, linear_score, tune_rbf, C_grid, gamma_grid)

# %% [markdown] tags=["es"]
# Con XOR las dos cifras del RBF se parecen. Probemos ahora donde no hay nada que aprender: 40
# puntos con etiquetas **sorteadas**, en los que ningún modelo puede pasar de 0.5. En cada sorteo
# comparamos el `score` de tu búsqueda con la exactitud del modelo elegido en los otros 160 puntos.

# %% [markdown] tags=["en"]
# On XOR the two RBF scores are alike. Now let us try where there is nothing to learn: 40 points
# whose labels are **drawn at random**, on which no model can do better than 0.5. For each draw we
# compare your search's `score` with the chosen model's accuracy on the other 160 points.

# %% tags=["illustration"]
plots.lucky_scores(points, tune_rbf, C_grid, gamma_grid, size=40, draws=8)

# %% [markdown] tags=["es"]
# ### Pregunta 1. ¿De qué cifra te fías?
#
# Vuelve a la figura de la validación anidada.
# Aquí las dos cifras del RBF se parecen mucho, pero en general el `score` de `tune_rbf` tiende a
# ser optimista, aunque salga de una validación cruzada. ¿Por qué? ¿Cómo lo evita la anidada?
# ¿Por qué se nota mucho más con etiquetas sorteadas que con XOR?

# %% [markdown] tags=["en"]
# ### Question 1. Which score do you trust?
#
# Go back to the figure of nested cross-validation.
# Here the two RBF scores agree closely, but in general the `score` from `tune_rbf` tends to be
# optimistic, even though it comes from cross-validation. Why? How does nesting avoid that?
# Why does it show much more with random labels than on XOR?

# %% [markdown] tags=["written:nested"]
# es:
# El `score` es el máximo de muchas estimaciones con ruido, medidas en los mismos pliegues que
# eligen la pareja, así que incluye la suerte de la ganadora. Con etiquetas al azar todo es suerte:
# cada pareja vale 0.5, y aun así la mejor lo supera. Con XOR, las diferencias reales entre parejas
# pesan más que el ruido, y hay más puntos. La validación anidada mide con puntos que no intervienen
# ni en el ajuste ni en la elección.
#
# - [+2] Respuesta completa y correcta.
# - [+1] Explicas que el máximo de varias estimaciones con ruido incluye suerte.
# - [+1] Ves que la anidada mide con puntos ajenos al ajuste y a la elección.
# - [0] Esto no es el sobreajuste de un modelo: cada exactitud ya se mide fuera de su entrenamiento.
# en:
# The `score` is the largest of many noisy estimates, on the same folds that chose the pair, so it
# includes the winner's luck. With random labels it is all luck: every pair is worth 0.5, and yet
# the best one beats that. On XOR the real differences between pairs outweigh the noise, and there
# are more points. Nesting scores on points that took no part in the fit or in the choice.
#
# - [+2] Complete and correct.
# - [+1] You explain that the largest of several noisy estimates includes luck.
# - [+1] You see that nesting scores on points outside both the fit and the choice.
# - [0] This is not one model's overfitting: each accuracy is already measured outside its training.

# %% [markdown] tags=["es"]
# ## 4. Regresión no lineal
#
# Ahora la respuesta es un número real. Generaremos los datos nosotros, para conocer la curva que
# los modelos deberían recuperar:
#
# $$y_i = \sin x_i + r_i, \qquad r_i \sim \mathcal{N}(0, \sigma^2).$$
#
# ### Tarea 4. Un seno con ruido
#
# Escribe `make_sine(n, noise)`, que devuelve `X, y`:
#
# - `X`, de forma `(n, 1)`: `n` valores equiespaciados en $[0, 2\pi)$, en orden creciente. Empiezan
#   en 0, avanzan de $2\pi / n$ en $2\pi / n$ y **no incluyen** $2\pi$. Tolerancia: 1e-6. Cuidado
#   con `np.arange` si el paso no es entero: por el redondeo, con algunos `n` da un punto de más.
# - `y`, de forma `(n,)`: el seno de cada valor más un ruido normal independiente, de media 0 y
#   **desviación típica** `noise` (que puede ser 0).
#
# Cada llamada debe sortear un ruido nuevo: no fijes la semilla dentro de la función. Los tests
# juzgan el ruido por su distribución, con `n` de hasta 10 000.

# %% [markdown] tags=["en"]
# ## 4. Non-linear regression
#
# Now the response is a real number. We will make the data ourselves, so that we know the curve
# that the models ought to recover:
#
# $$y_i = \sin x_i + r_i, \qquad r_i \sim \mathcal{N}(0, \sigma^2).$$
#
# ### Task 4. A noisy sine
#
# Write `make_sine(n, noise)`, which returns `X, y`:
#
# - `X`, of shape `(n, 1)`: `n` evenly spaced values over $[0, 2\pi)$, ascending. They start at 0,
#   go up in steps of $2\pi / n$ and **leave out** $2\pi$. Tolerance: 1e-6. Beware of `np.arange`
#   with a step that is not whole: for some `n`, rounding makes it give one point too many.
# - `y`, of shape `(n,)`: the sine of each value plus independent normal noise, of mean 0 and
#   **standard deviation** `noise` (which may be 0).
#
# Each call must draw new noise: do not fix the seed inside the function. The tests judge the noise
# by its distribution, with `n` up to 10,000.


# %% tags=["answer", "partial"]
def make_sine(n, noise):
    x = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return x.reshape(-1, 1), np.sin(x) + np.random.normal(0, noise, n)


# %% tags=["illustration"]
plots.sine(make_sine, n=120, noise=0.2)

# %% [markdown] tags=["es"]
# La **regresión con vectores de soporte** (SVR) busca, como antes, una función
# $f(x) = \langle w, \varphi(x) \rangle - w_0$. Quiere que sea suave y deje los puntos dentro de un
# tubo de semianchura $\epsilon$, y solo penaliza lo que sobresale:
#
# $$\min_{w, w_0} \; \frac{1}{2} \lVert w \rVert^2
# + C \sum_i \max\left(0, \, \lvert y_i - f(x_i) \rvert - \epsilon\right).$$
#
# Con el kernel RBF, la solución vuelve a ser una suma de campanas. Ya no hay etiquetas $\pm 1$, así
# que el signo lo lleva cada $\lambda_i$:
#
# $$f(x) = \sum_i \lambda_i \, K(x_i, x) - w_0, \qquad -C \le \lambda_i \le C.$$
#
# ### Tarea 5. SVR
#
# Escribe `svr_predict(X, y, X_new)`. `X` tiene forma `(n, 1)`; `y`, `(n,)`; y `X_new`, `(m, 1)`.
# Ajusta `SVR(kernel="rbf")` a `X` e `y`, sin escalarlos y con los demás parámetros por defecto.
# Devuelve sus predicciones `(m,)`, una por fila de `X_new` y en ese orden, con tolerancia 1e-3.

# %% [markdown] tags=["en"]
# **Support vector regression** (SVR) looks, as before, for a function
# $f(x) = \langle w, \varphi(x) \rangle - w_0$. It wants a smooth one that keeps the points inside a
# tube of half-width $\epsilon$, and penalises only what sticks out:
#
# $$\min_{w, w_0} \; \frac{1}{2} \lVert w \rVert^2
# + C \sum_i \max\left(0, \, \lvert y_i - f(x_i) \rvert - \epsilon\right).$$
#
# With the RBF kernel, the solution is again a sum of bumps. There are no labels $\pm 1$ now, so
# each $\lambda_i$ carries its own sign:
#
# $$f(x) = \sum_i \lambda_i \, K(x_i, x) - w_0, \qquad -C \le \lambda_i \le C.$$
#
# ### Task 5. SVR
#
# Write `svr_predict(X, y, X_new)`. `X` has shape `(n, 1)`, `y` `(n,)` and `X_new` `(m, 1)`. Fit
# `SVR(kernel="rbf")` to `X` and `y`, unscaled and with the other parameters at their defaults.
# Return its predictions `(m,)`, one for each row of `X_new` and in that order, to within 1e-3.


# %% tags=["answer", "partial"]
def svr_predict(X, y, X_new):
    return SVR(kernel="rbf").fit(X, y).predict(X_new)


# %% tags=["illustration"]
plots.svr_fit(make_sine, svr_predict, n=120, noise=0.2)

# %% [markdown] tags=["es"]
# También podemos escribir la transformación a mano, $\varphi(x) = (x, x^2, \dots, x^p)$, y ajustar
# un modelo lineal sobre ella. La **regresión *ridge*** añade a los mínimos cuadrados una
# penalización que contiene los coeficientes, pero no el término independiente, que es $-w_0$:
#
# $$f(x) = \sum_{j=1}^{p} w_j x^j - w_0, \qquad
# \min_{w, w_0} \; \sum_i \left(y_i - f(x_i)\right)^2 + \alpha \lVert w \rVert^2.$$
#
# ### Tarea 6. *Ridge* polinómica
#
# Escribe `ridge_predict(X, y, X_new, degree)`, con las formas de la tarea 5 y un entero
# `degree` ≥ 1. Ajusta `Ridge()`, con sus valores por defecto ($\alpha = 1$ y término
# independiente), a las potencias de $x$ desde 1 hasta `degree` **inclusive**, sin escalarlas.
# A `Ridge()` le da lo mismo que añadas o no la columna de unos. Devuelve las predicciones `(m,)`
# en `X_new`, con tolerancia 1e-3.

# %% [markdown] tags=["en"]
# We can also write the map out by hand, $\varphi(x) = (x, x^2, \dots, x^p)$, and fit a linear model
# on it. **Ridge regression** adds to least squares a penalty that restrains the coefficients, but
# not the intercept, which is $-w_0$:
#
# $$f(x) = \sum_{j=1}^{p} w_j x^j - w_0, \qquad
# \min_{w, w_0} \; \sum_i \left(y_i - f(x_i)\right)^2 + \alpha \lVert w \rVert^2.$$
#
# ### Task 6. Polynomial ridge
#
# Write `ridge_predict(X, y, X_new, degree)`, with the shapes of task 5 and an integer
# `degree` ≥ 1. Fit `Ridge()`, with its defaults ($\alpha = 1$ and an intercept), to the powers of
# $x$ from 1 up to and **including** `degree`, unscaled. To `Ridge()`, a column of ones
# makes no difference. Return the predictions `(m,)` at `X_new`, to within 1e-3.


# %% tags=["answer", "partial"]
def ridge_predict(X, y, X_new, degree):
    model = make_pipeline(PolynomialFeatures(degree, include_bias=False), Ridge())
    return model.fit(X, y).predict(X_new)


# %% [markdown] tags=["es"]
# ## 5. Más allá de los datos
#
# Ajustamos tus modelos a los mismos 120 puntos, con ruido 0.2, y prolongamos las curvas hasta
# $x = 8$. Ejecuta la celda varias veces: cada vez se sortea un ruido nuevo.

# %% [markdown] tags=["en"]
# ## 5. Beyond the data
#
# We fit your models to the same 120 points, with noise 0.2, and carry the curves on to $x = 8$.
# Run the cell a few times: each run draws new noise.

# %% tags=["illustration"]
plots.extrapolation(make_sine, svr_predict, ridge_predict, n=120, noise=0.2, degrees=(3, 5, 8))

# %% [markdown] tags=["es"]
# ### Pregunta 2. Fuera de los datos
#
# Entre 0 y $2\pi$ los cuatro modelos se parecen. ¿Por qué difieren tanto fuera de los datos? Usa la
# forma de cada $f(x)$ para decir a qué tiende cuando $x$ crece. ¿Te fiarías de alguno en $x = 8$?

# %% [markdown] tags=["en"]
# ### Question 2. Outside the data
#
# Between 0 and $2\pi$ the four models look alike. Why do they differ so much outside the data? Use
# the form of each $f(x)$ to say what it tends to as $x$ grows. Would you trust any at $x = 8$?

# %% [markdown] tags=["written:extrapolation"]
# es:
# La pérdida solo sujeta al modelo donde hay datos; fuera decide su forma. Las campanas de la SVR se
# apagan lejos de los vectores de soporte, así que tiende a la constante $-w_0$. En un polinomio
# acaba mandando el término de mayor grado, y diverge: más deprisa cuanto mayor es el grado, y en un
# sentido que puede cambiar con el ruido. Ninguno sabe que el seno es periódico, así que ninguno
# merece confianza en $x = 8$: estar acotado no es acertar.
#
# - [+4] Respuesta completa y correcta.
# - [+1] Ves que los datos solo sujetan al modelo dentro de su intervalo.
# - [+1] Deduces que la SVR tiende a una constante.
# - [+1] Deduces que los polinomios divergen por su término de mayor grado.
# - [+1] Concluyes que ninguno es fiable en x = 8.
# en:
# The loss constrains a model only where there are data; elsewhere its form decides. The SVR's bumps
# die away far from the support vectors, so it tends to the constant $-w_0$. A polynomial is taken
# over by its leading term and diverges, faster at a higher degree and in a direction that can
# change with the noise. None knows that the sine is periodic, so none deserves trust at $x = 8$:
# bounded is not the same as right.
#
# - [+4] Complete and correct.
# - [+1] You see that the data constrain a model only inside their interval.
# - [+1] You deduce that the SVR tends to a constant.
# - [+1] You deduce that the polynomials diverge by their leading term.
# - [+1] You conclude that none is to be trusted at x = 8.
