# %% [markdown] tags=["es"]
# # La frontera de Bayes en una dimensión
#
# Una cinta transporta peces de dos especies y solo podemos medir su longitud. Los de una especie
# rondan los 12 cm y los de la otra, los 17 cm, pero hay ejemplares de 14 cm en las dos. ¿Dónde
# ponemos el corte? Si conocemos las distribuciones, existe una respuesta que nadie puede mejorar:
# la **frontera de Bayes**. Si solo tenemos datos, hay que estimarla. Aquí harás las dos cosas y
# las compararás.
#
# Al terminar sabrás:
#
# - calcular la frontera de Bayes entre dos normales y el error de cualquier umbral;
# - generar datos etiquetados y entrenar con ellos un clasificador de scikit-learn;
# - medir cuánto cambia una frontera aprendida de una muestra a otra, y qué se gana con más datos.
#
# **Cómo trabajar.** Ejecuta las celdas en orden y sustituye cada `...` por tu código, sin
# cambiar el nombre ni los parámetros de la función. Después de cada tarea hay una comprobación
# pública. La nota incluye además tests ocultos, que prueban lo que dice el enunciado con otros
# valores. Tus funciones reciben números y arrays de NumPy. Pueden dibujar o imprimir, pero lo que
# se corrige es lo que devuelven con `return`; vale cualquier método correcto, y una lista en vez de
# un array.

# %% [markdown] tags=["en"]
# # The Bayes boundary in one dimension
#
# A conveyor belt carries fish of two species, and all we can measure is their length. One species
# is around 12 cm long and the other around 17 cm, but both have fish of 14 cm. Where do we draw the
# line? If we know the distributions, there is an answer that nobody can beat: the **Bayes
# boundary**. If all we have is data, we must estimate it. Here you will do both, and compare them.
#
# By the end you will be able to:
#
# - compute the Bayes boundary between two normals, and the error of any threshold;
# - generate labelled data and train a scikit-learn classifier on it;
# - measure how much a learned boundary changes from sample to sample, and what more data buys.
#
# **How to work.** Run the cells in order and replace each `...` with your code, keeping the
# function's name and parameters. A public check follows each task. Your grade also includes hidden
# tests, which try what the task says on other values. Your functions receive numbers and NumPy
# arrays. They may plot or print, but what is graded is what they `return`; any correct method will
# do, and so will a list in place of an array.

# %% tags=["setup"]
import tarealab

grader, plots = tarealab.start("bayes-1d", "en")

# %% [markdown] tags=["es"]
# ## 1. Dos clases que se solapan
#
# Las dos clases son igual de frecuentes, y en cada una la medida $x$ sigue una normal de media
# $\mu$ y desviación típica $\sigma$:
#
# $$f(x) = \frac{1}{\sigma\sqrt{2\pi}} \exp\left(-\frac{(x-\mu)^2}{2\sigma^2}\right).$$
#
# | etiqueta | densidad | media | desviación típica |
# | --- | --- | --- | --- |
# | clase 0 | $f_1$ | $\mu_1 = 12$ (`mean1`) | $\sigma_1 = 1$ (`desv1`) |
# | clase 1 | $f_2$ | $\mu_2 = 17$ (`mean2`) | $\sigma_2 = 2$ (`desv2`) |
#
# Fíjate en que las densidades se numeran 1 y 2, y las etiquetas, 0 y 1. En SciPy,
# `norm(media, desviación)` crea una distribución con los métodos `pdf(x)` (la densidad), `cdf(x)`
# (la probabilidad de quedar por debajo de $x$) y `rvs(n)` ($n$ valores al azar).

# %% [markdown] tags=["en"]
# ## 1. Two classes that overlap
#
# The two classes are equally common, and within each the measurement $x$ is normal, with mean
# $\mu$ and standard deviation $\sigma$:
#
# $$f(x) = \frac{1}{\sigma\sqrt{2\pi}} \exp\left(-\frac{(x-\mu)^2}{2\sigma^2}\right).$$
#
# | label | density | mean | standard deviation |
# | --- | --- | --- | --- |
# | class 0 | $f_1$ | $\mu_1 = 12$ (`mean1`) | $\sigma_1 = 1$ (`desv1`) |
# | class 1 | $f_2$ | $\mu_2 = 17$ (`mean2`) | $\sigma_2 = 2$ (`desv2`) |
#
# Note that the densities are numbered 1 and 2, and the labels 0 and 1. In SciPy,
# `norm(mean, deviation)` makes a distribution with the methods `pdf(x)` (the density), `cdf(x)`
# (the probability of falling below $x$) and `rvs(n)` ($n$ random draws).

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy import stats
from scipy.stats import norm
from sklearn.tree import DecisionTreeClassifier

mean1, desv1 = 12, 1
mean2, desv2 = 17, 2
f1 = norm(mean1, desv1)
f2 = norm(mean2, desv2)

# es: La rejilla donde predeciremos: una columna de 100 puntos, con un paso de 0.202.
# en: The grid on which we will predict: a column of 100 points, 0.202 apart.
Xr = np.linspace(5, 25, 100).reshape(-1, 1)

# %% tags=["illustration"]
plots.densities(f1, f2)

# %% [markdown] tags=["es"]
# Donde la diferencia $f_1 - f_2$ es positiva, un pez de esa longitud es más probablemente de la
# clase 0. En la práctica nunca vemos estas curvas, sino muestras. Ejecuta varias veces la celda
# siguiente: ¿con cuántos puntos bastarían las barras, sin las curvas, para situar el cruce?

# %% [markdown] tags=["en"]
# Where the difference $f_1 - f_2$ is positive, a fish of that length is more likely to be of
# class 0. In practice we never see these curves, only samples. Run the next cell a few times: with
# how many points would the bars alone, without the curves, show you the crossing?

# %% tags=["illustration"]
plots.histograms(f1, f2, sizes=(10, 100, 1000))

# %% [markdown] tags=["es"]
# ## 2. Si conocemos las distribuciones
#
# Por el teorema de Bayes, con clases igual de frecuentes,
#
# $$P(\text{clase } 0 \mid x) = \frac{f_1(x)}{f_1(x) + f_2(x)}.$$
#
# El **clasificador de Bayes** elige en cada $x$ la clase más probable, es decir, la de mayor
# densidad, y por eso ninguna otra regla se equivoca menos. Su decisión cambia donde
# $f_1(x) = f_2(x)$. Al tomar logaritmos desaparecen las exponenciales:
#
# $$\ln\sigma_1 + \frac{(x-\mu_1)^2}{2\sigma_1^2} = \ln\sigma_2 + \frac{(x-\mu_2)^2}{2\sigma_2^2}.$$
#
# ### Tarea 1. La frontera de Bayes
#
# Escribe `bayes_boundary_1d(mean1, desv1, mean2, desv2)`, que devuelve **todos** los $x$ donde se
# cruzan las dos densidades, **de menor a mayor** y con un error de 0.01 como mucho.
#
# - El resultado tiene forma `(2,)` o, si las desviaciones son iguales, `(1,)`.
# - Debe servir para dos normales distintas cualesquiera: cualquiera de ellas puede quedar a la
#   izquierda o ser la más ancha, y un cruce puede caer muy lejos de las dos medias.
#
# *Pista:* agrupa la ecuación por potencias de $x$. ¿De qué grado es? ¿Y si $\sigma_1 = \sigma_2$?

# %% [markdown] tags=["en"]
# ## 2. When we know the distributions
#
# By Bayes' theorem, with equally common classes,
#
# $$P(\text{class } 0 \mid x) = \frac{f_1(x)}{f_1(x) + f_2(x)}.$$
#
# At each $x$ the **Bayes classifier** picks the more probable class, which is the one with the
# higher density, and so no other rule errs less often. Its decision changes where
# $f_1(x) = f_2(x)$. Taking logarithms removes the exponentials:
#
# $$\ln\sigma_1 + \frac{(x-\mu_1)^2}{2\sigma_1^2} = \ln\sigma_2 + \frac{(x-\mu_2)^2}{2\sigma_2^2}.$$
#
# ### Task 1. The Bayes boundary
#
# Write `bayes_boundary_1d(mean1, desv1, mean2, desv2)`, which returns **every** $x$ where the two
# densities cross, **in ascending order** and to within 0.01.
#
# - The result has shape `(2,)` or, when the deviations are equal, `(1,)`.
# - It must work for any two different normals: either may be on the left or be the wider one, and
#   a crossing may lie very far from both means.
#
# *Hint:* collect the equation by powers of $x$. What is its degree? And if $\sigma_1 = \sigma_2$?


# %% tags=["answer", "partial"]
def bayes_boundary_1d(mean1, desv1, mean2, desv2):
    a = 1 / desv1**2 - 1 / desv2**2
    b = -2 * (mean1 / desv1**2 - mean2 / desv2**2)
    c = (mean1 / desv1) ** 2 - (mean2 / desv2) ** 2 + 2 * np.log(desv1 / desv2)
    return np.sort(np.roots([a, b, c]))


# %% tags=["illustration"]
plots.crossings(bayes_boundary_1d, f1, f2)

# %% [markdown] tags=["es"]
# La escala logarítmica descubre un cruce que no se veía: la normal más ancha acaba ganando en
# **las dos** colas. Más allá del cruce izquierdo apenas caen peces, así que desde aquí llamaremos
# frontera de Bayes al cruce que está entre las medias. Basta entonces un solo umbral $t$: clase 0
# si $x \le t$ y clase 1 si $x > t$. Esta regla puede fallar de dos maneras,
#
# $$e_1 = \int_t^{\infty} f_1(x)\,dx, \qquad e_2 = \int_{-\infty}^{t} f_2(x)\,dx,$$
#
# y su error total es $(e_1 + e_2)/2$. Las dos áreas se pueden leer en las funciones de
# distribución acumulada, $F(x) = P(\text{medida} \le x)$.

# %% [markdown] tags=["en"]
# The logarithmic scale reveals a crossing that could not be seen: the wider normal wins in the end
# in **both** tails. Hardly any fish fall beyond the left crossing, so from here on the Bayes
# boundary means the crossing between the means. A single threshold $t$ is then enough: class 0 if
# $x \le t$ and class 1 if $x > t$. This rule can go wrong in two ways,
#
# $$e_1 = \int_t^{\infty} f_1(x)\,dx, \qquad e_2 = \int_{-\infty}^{t} f_2(x)\,dx,$$
#
# and its total error is $(e_1 + e_2)/2$. Both areas can be read off the cumulative distribution
# functions, $F(x) = P(\text{measurement} \le x)$.

# %% tags=["illustration"]
plots.tails(f1, f2, threshold=13.5)

# %% [markdown] tags=["es"]
# ### Tarea 2. Los dos errores de un umbral
#
# Escribe `error_rates(threshold, mean1, desv1, mean2, desv2)`, que devuelve dos números, `e1, e2`:
#
# - `e1` es la fracción de la clase 0 (`mean1`, `desv1`) que queda **por encima** de `threshold`;
# - `e2` es la fracción de la clase 1 (`mean2`, `desv2`) que queda **por debajo**.
#
# Son fracciones entre 0 y 1, no porcentajes, y se comprueban con tolerancia 1e-6: no las redondees.
# La definición no cambia, esté donde esté el umbral y sea cual sea la media mayor.

# %% [markdown] tags=["en"]
# ### Task 2. The two errors of a threshold
#
# Write `error_rates(threshold, mean1, desv1, mean2, desv2)`, which returns two numbers, `e1, e2`:
#
# - `e1` is the fraction of class 0 (`mean1`, `desv1`) that lies **above** `threshold`;
# - `e2` is the fraction of class 1 (`mean2`, `desv2`) that lies **below** it.
#
# They are fractions between 0 and 1, not percentages, and are checked to 1e-6: do not round them.
# The definition stays the same wherever the threshold is, and whichever mean is the larger.


# %% tags=["answer", "partial"]
def error_rates(threshold, mean1, desv1, mean2, desv2):
    return norm.sf(threshold, mean1, desv1), norm.cdf(threshold, mean2, desv2)


# %% [markdown] tags=["es"]
# Ya puedes comprobar la teoría por otro camino: si tus dos funciones son correctas, el error total
# es mínimo justo en tu frontera de Bayes. Ese mínimo, el **error de Bayes**, se debe al solape de
# las clases, y ninguna cantidad de datos lo elimina.

# %% [markdown] tags=["en"]
# You can now check the theory by a second route: if both your functions are right, the total error
# is lowest exactly at your Bayes boundary. That minimum, the **Bayes error**, comes from the
# overlap of the classes, and no amount of data removes it.

# %% tags=["illustration"]
plots.error_curve(error_rates, bayes_boundary_1d, f1, f2)

# %% [markdown] tags=["es"]
# ## 3. Si solo tenemos datos
#
# Ahora usaremos $f_1$ y $f_2$ solo para simular los datos. El clasificador no las conocerá, pero
# nosotros sí, y podremos medir cuánto se acerca a la respuesta exacta.
#
# ### Tarea 3. Una muestra de entrenamiento
#
# Escribe `train_values(m)`, que devuelve `X, y`: `m` valores de `f1` con etiqueta 0 y `m` valores
# de `f2` con etiqueta 1, en cualquier orden.
#
# - `X` tiene forma `(2m,)` o `(2m, 1)`, como prefieras. `y` tiene forma `(2m,)`, e `y[i]` es la
#   etiqueta de `X[i]`.
# - Todos los valores se sortean de forma independiente, sin redondearlos ni descartar ninguno.
#   Recortarlos al intervalo de la rejilla, de 5 a 25, no hace falta, pero se admite.
# - Cada llamada da una muestra nueva: no fijes ninguna semilla dentro de la función.
#
# Los tests usan valores de `m` entre 1 y 10 000, y juzgan la distribución de la muestra, no unos
# números concretos.

# %% [markdown] tags=["en"]
# ## 3. When all we have is data
#
# From here on we use $f_1$ and $f_2$ only to simulate the data. The classifier will not know them,
# but we do, so we can measure how close it gets to the exact answer.
#
# ### Task 3. A training sample
#
# Write `train_values(m)`, which returns `X, y`: `m` draws from `f1` with label 0 and `m` draws from
# `f2` with label 1, in any order.
#
# - `X` has shape `(2m,)` or `(2m, 1)`, as you prefer. `y` has shape `(2m,)`, and `y[i]` is the
#   label of `X[i]`.
# - All the values are drawn independently, and none is rounded or discarded. Clipping them to the
#   grid's interval, from 5 to 25, is needless but allowed.
# - Each call gives a new sample: do not fix any seed inside the function.
#
# The tests use values of `m` from 1 to 10,000, and judge the sample's distribution, not any
# particular numbers.


# %% tags=["answer", "partial"]
def train_values(m):
    X = np.concatenate([np.random.normal(mean1, desv1, m), np.random.normal(mean2, desv2, m)])
    y = np.repeat([0, 1], m)
    return X, y


# %% [markdown] tags=["es"]
# ### Tarea 4. Aprender un umbral
#
# Un árbol de decisión de profundidad 1 (un *stump*) hace un único corte. Prueba los puntos medios
# entre datos consecutivos y se queda con el que deja los dos lados más puros: el de menor impureza
# de Gini, $2p(1-p)$, ponderada por el tamaño de cada lado, donde $p$ es la proporción de la
# clase 1. Luego predice en cada lado la clase mayoritaria.
#
# Escribe `main(X, y, Xr, m)`, que ajusta un `DecisionTreeClassifier(max_depth=1)`, sin cambiar nada
# más, a **todos los `X, y` que recibe**, y devuelve `yr`: sus predicciones en `Xr`.
#
# - `X, y` traen `m` puntos de cada clase, en cualquier orden, y no siempre proceden de `f1` y `f2`.
#   Puede que no necesites `m`.
# - `X` llega con la forma que devuelve tu `train_values`, o con forma `(2m,)` si esa función falla.
# - `Xr` es una columna `(n, 1)`, no siempre la de arriba. `yr` tiene forma `(n,)`, con ceros y
#   unos.
#
# *Pista:* scikit-learn espera una fila por ejemplo; `reshape(-1, 1)` convierte un array en columna.

# %% [markdown] tags=["en"]
# ### Task 4. Learn a threshold
#
# A decision tree of depth 1 (a *stump*) makes a single cut. It tries the midpoints between
# consecutive data points and keeps the one that leaves the two sides purest: the one with the least
# Gini impurity, $2p(1-p)$, weighted by the size of each side, where $p$ is the share of class 1. It
# then predicts the majority class on each side.
#
# Write `main(X, y, Xr, m)`, which fits a `DecisionTreeClassifier(max_depth=1)`, with no other
# change, to **all of the `X, y` passed in**, and returns `yr`: its predictions at `Xr`.
#
# - `X, y` hold `m` points of each class, in any order, and do not always come from `f1` and `f2`.
#   You may not need `m`.
# - `X` comes in the shape that your `train_values` returns, or in shape `(2m,)` if that one fails.
# - `Xr` is a column `(n, 1)`, not always the one above. `yr` has shape `(n,)`, of zeros and ones.
#
# *Hint:* scikit-learn expects one row per example; `reshape(-1, 1)` turns an array into a column.


# %% tags=["answer", "partial"]
def main(X, y, Xr, m):
    stump = DecisionTreeClassifier(max_depth=1).fit(np.reshape(X, (-1, 1)), y)
    return stump.predict(Xr)


# %% tags=["illustration"]
plots.predictions(train_values, main, Xr, m=30)

# %% [markdown] tags=["es"]
# ### Tarea 5. Leer la frontera en las predicciones
#
# La frontera aprendida está donde salta la predicción. Escribe `estimate_boundary(Xr, yr)`, que
# devuelve **un número**: el valor de $x$ en el que cambia `yr`.
#
# - `Xr` es una columna `(n, 1)` creciente cualquiera, no siempre de paso constante, e `yr` tiene
#   forma `(n,)`.
# - `yr` cambia exactamente una vez, **de 0 a 1 o de 1 a 0**.
# - El cambio ocurre entre dos puntos vecinos de `Xr`. Vale cualquiera de los dos, o cualquier valor
#   intermedio.

# %% [markdown] tags=["en"]
# ### Task 5. Read the boundary off the predictions
#
# The learned boundary is where the prediction jumps. Write `estimate_boundary(Xr, yr)`, which
# returns **one number**: the value of $x$ at which `yr` changes.
#
# - `Xr` is any ascending column `(n, 1)`, not always evenly spaced, and `yr` has shape `(n,)`.
# - `yr` changes exactly once, **from 0 to 1 or from 1 to 0**.
# - The change falls between two neighbouring points of `Xr`. Either of them will do, or any value
#   between them.


# %% tags=["answer", "partial"]
def estimate_boundary(Xr, yr):
    x = np.ravel(Xr)
    before = np.flatnonzero(np.diff(yr))[0]
    return (x[before] + x[before + 1]) / 2


# %% [markdown] tags=["es"]
# ## 4. ¿Cuánto nos podemos fiar de la estimación?
#
# Con otra muestra habríamos obtenido otro corte: la frontera aprendida es una variable aleatoria.
# Para ver su distribución, repetimos el experimento entero.
#
# ### Tarea 6. Repetir el experimento
#
# Escribe `boundary_experiment(m, n_experiments)`, que devuelve un array de forma
# `(n_experiments,)` con una estimación de la frontera por experimento. Cada experimento:
#
# 1. sortea una muestra **nueva** de `m` puntos por clase;
# 2. ajusta el árbol de la tarea 4, **llamando a tu `main` o con `DecisionTreeClassifier`**, y
#    predice en la rejilla `Xr` del principio, o en otra más fina;
# 3. localiza el cambio, como en la tarea 5.
#
# Reutiliza tus funciones y no fijes ninguna semilla. `m` y `n_experiments` valen 1 o más. Los tests
# miran con qué muestras ajustas cada árbol, y comparan su corte con tu estimación.

# %% [markdown] tags=["en"]
# ## 4. How far can we trust the estimate?
#
# Another sample would have given another cut: the learned boundary is a random variable. To see
# its distribution, we repeat the whole experiment.
#
# ### Task 6. Repeat the experiment
#
# Write `boundary_experiment(m, n_experiments)`, which returns an array of shape `(n_experiments,)`
# with one estimate of the boundary for each experiment. Each experiment:
#
# 1. draws a **new** sample of `m` points per class;
# 2. fits the tree of task 4, **by calling your `main` or with `DecisionTreeClassifier`**, and
#    predicts on the grid `Xr` from the start, or on a finer one;
# 3. finds the change, as in task 5.
#
# Reuse your functions, and do not fix any seed. `m` and `n_experiments` are 1 or more. The tests
# look at the sample that you fit each tree to, and compare its cut with your estimate.


# %% tags=["answer", "partial"]
def boundary_experiment(m, n_experiments):
    grid = np.linspace(5, 25, 100).reshape(-1, 1)
    estimates = []
    for _ in range(n_experiments):
        X, y = train_values(m)
        estimates.append(estimate_boundary(grid, main(X, y, grid, m)))
    return np.array(estimates)


# %% [markdown] tags=["es"]
# ## 5. Interpreta tus resultados
#
# Estas dos preguntas las corrige tu docente. Responde en pocas frases y con números de tus
# gráficas. La primera gráfica repite tu experimento 50 veces para cada `m`.

# %% [markdown] tags=["en"]
# ## 5. Interpret your results
#
# Your instructor marks these two questions. Answer in a few sentences, with numbers from your
# plots. The first plot repeats your experiment 50 times for each `m`.

# %% tags=["illustration"]
plots.by_sample_size(boundary_experiment, bayes_boundary_1d, f1, f2, sizes=range(10, 101, 10))

# %% [markdown] tags=["es"]
# ### Pregunta A. El tamaño de la muestra
#
# ¿Cómo se comparan las estimaciones con la frontera de Bayes cuando `m` va de 10 a 100? Di qué
# pasa con su centro y con su dispersión. ¿Por qué ninguna se acerca al otro cruce de las
# densidades?

# %% [markdown] tags=["en"]
# ### Question A. The size of the sample
#
# How do the estimates compare with the Bayes boundary as `m` goes from 10 to 100? Say what happens
# to their centre and to their spread. Why does none come near the other crossing of the densities?

# %% [markdown] tags=["written:sample_size"]
# es:
# Para todo `m`, las estimaciones se centran cerca de la frontera de Bayes, 13.93. Su desviación
# típica baja de unos 0.6 con `m = 10` a unos 0.3 con `m = 100`: diez veces más datos solo la
# reducen a la mitad, porque el corte depende de los pocos puntos del solape. El árbol hace un solo
# corte, y cerca de 6.73 casi no caen datos, así que cortar allí no separaría nada.
#
# - [+3] Respuesta completa y correcta.
# - [+1] Ves que las estimaciones se centran en la frontera de Bayes para todo m.
# - [+1] Muestras con números que su dispersión baja al crecer m.
# - [+1] Explicas que un solo corte no va donde apenas hay datos.
# - [0] Faltan números de tus gráficas.
# en:
# For every `m` the estimates centre near the Bayes boundary, 13.93. Their standard deviation falls
# from about 0.6 at `m = 10` to about 0.3 at `m = 100`: ten times the data only halves it, because
# the cut depends on the few points in the overlap. A stump makes one cut, and next to no data falls
# near 6.73, so a cut there would separate nothing.
#
# - [+3] Complete and correct.
# - [+1] You see that the estimates centre on the Bayes boundary at every m.
# - [+1] You show with numbers that their spread falls as m grows.
# - [+1] You explain that a single cut does not go where there is hardly any data.
# - [0] Numbers from your plots are missing.

# %% tags=["illustration"]
plots.repetitions(boundary_experiment, bayes_boundary_1d, error_rates, f1, f2, m=100, count=10)

# %% [markdown] tags=["es"]
# ### Pregunta B. Diez experimentos iguales
#
# ¿Cómo se comparan con la frontera de Bayes las estimaciones de 10 experimentos con `m = 100`?
# Explica por qué no coinciden entre sí, di si su media queda más cerca que una estimación típica y
# cuánto error de más cuesta usarlas como umbral.

# %% [markdown] tags=["en"]
# ### Question B. Ten identical experiments
#
# How do the estimates from 10 experiments at `m = 100` compare with the Bayes boundary? Explain why
# they differ from one another, say whether their mean is closer than a typical estimate, and say
# how much extra error it costs to use them as the threshold.

# %% [markdown] tags=["written:repeatability"]
# es:
# Cada experimento tiene su propia muestra, así que las estimaciones se reparten a los dos lados de
# 13.93, típicamente a 0.3; algunas coinciden, porque el paso de la rejilla es 0.2. Su media suele
# quedar más cerca, a unos 0.1. Ninguna baja del error de Bayes, 4.46 %, pero la curva del error es
# plana en su mínimo: desviarse 0.3 cuesta solo unos 0.4 puntos porcentuales.
#
# - [+2] Respuesta completa y correcta.
# - [+1] Atribuyes las diferencias a la muestra, y ves que la media queda más cerca.
# - [+1] Cuantificas el error de más, y ves que es pequeño.
# - [0] Faltan números de tus gráficas.
# en:
# Each experiment has its own sample, so the estimates scatter on both sides of 13.93, typically by
# 0.3; some coincide, because the grid's step is 0.2. Their mean is usually closer, within about
# 0.1. None beats the Bayes error of 4.46 %, but the error curve is flat at its minimum, so being
# off by 0.3 costs only about 0.4 percentage points.
#
# - [+2] Complete and correct.
# - [+1] You put the differences down to the sample, and see that the mean is closer.
# - [+1] You put a figure on the extra error, and see that it is small.
# - [0] Numbers from your plots are missing.
