# %% [markdown] tags=["es"]
# # La frontera de Bayes en dos dimensiones
#
# Si conociéramos la distribución de cada clase, no habría nada que aprender: el mejor clasificador
# posible se podría calcular. En esta práctica las conocemos, porque los datos los generamos
# nosotros. Así tendremos una vara de medir para los clasificadores que solo ven una muestra.
#
# **Al terminar sabrás:**
#
# - leer en una matriz de covarianza la forma de una nube de puntos, y generar esa nube;
# - calcular el clasificador de Bayes, su frontera y su error;
# - explicar cómo mueven la frontera las probabilidades a priori;
# - juzgar cuánto se acercan a ese ideal una SVM, una regresión logística y un bosque aleatorio.
#
# **Cómo trabajar.** Ejecuta las celdas en orden y sustituye cada `...` por tu código, sin cambiar
# el nombre ni los parámetros de la función. `grader.check` pasa los tests públicos. La nota incluye
# además tests ocultos con otros datos, así que usa los argumentos de la función y no las variables
# del cuaderno. Los vectores y las matrices llegan como arrays de NumPy. Vale cualquier método
# correcto, y cada función puede llamar a las anteriores.

# %% [markdown] tags=["en"]
# # The Bayes boundary in two dimensions
#
# If we knew the distribution of each class there would be nothing to learn: the best possible
# classifier could simply be calculated. In this lab we do know them, because we make the data
# ourselves. That gives us a yardstick for classifiers that only ever see a sample.
#
# **By the end you will be able to:**
#
# - read the shape of a cloud of points from its covariance matrix, and generate that cloud;
# - compute the Bayes classifier, its boundary and its error;
# - explain how the prior probabilities move the boundary;
# - judge how close an SVM, a logistic regression and a random forest come to that ideal.
#
# **How to work.** Run the cells in order and replace each `...` with your code, keeping the
# function's name and parameters. `grader.check` runs the public tests. Your grade also includes
# hidden tests on other data, so use the function's arguments and not the notebook's variables.
# Vectors and matrices arrive as NumPy arrays. Any correct method is accepted, and each function
# may call the earlier ones.

# %% tags=["setup"]
import tarealab

grader, plots = tarealab.start("bayes-2d", "en")

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.stats import multivariate_normal
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

# %% [markdown] tags=["es"]
# ## 1. La normal multivariante
#
# Una normal en $d$ dimensiones queda determinada por su media $\mu$ y su matriz de covarianza
# $\Sigma$. Su densidad es
#
# $$
# f(x) = \frac{1}{(2\pi)^{d/2}\,|\Sigma|^{1/2}}
# \exp\left(-\frac{1}{2}(x-\mu)^\top \Sigma^{-1} (x-\mu)\right),
# $$
#
# donde $|\Sigma|$ es el determinante. En el plano,
#
# $$
# \Sigma = \begin{pmatrix} \sigma_1^2 & \rho\,\sigma_1\sigma_2 \\
# \rho\,\sigma_1\sigma_2 & \sigma_2^2 \end{pmatrix}.
# $$
#
# La diagonal contiene las **varianzas**, y $\rho$ es la correlación. Las curvas de nivel son
# elipses centradas en $\mu$. Observa cómo el signo de $\rho$ decide su inclinación, y cómo la
# campana sube al estrecharse, porque el volumen que encierra es siempre 1.

# %% [markdown] tags=["en"]
# ## 1. The multivariate normal
#
# A normal distribution in $d$ dimensions is fixed by its mean $\mu$ and its covariance matrix
# $\Sigma$. Its density is
#
# $$
# f(x) = \frac{1}{(2\pi)^{d/2}\,|\Sigma|^{1/2}}
# \exp\left(-\frac{1}{2}(x-\mu)^\top \Sigma^{-1} (x-\mu)\right),
# $$
#
# where $|\Sigma|$ is the determinant. In the plane,
#
# $$
# \Sigma = \begin{pmatrix} \sigma_1^2 & \rho\,\sigma_1\sigma_2 \\
# \rho\,\sigma_1\sigma_2 & \sigma_2^2 \end{pmatrix}.
# $$
#
# The diagonal holds the **variances**, and $\rho$ is the correlation. The contours are ellipses
# centred on $\mu$. See how the sign of $\rho$ sets their tilt, and how the bell rises as it
# narrows, because the volume under it is always 1.

# %% tags=["illustration"]
plots.density_shapes(correlations=(0, -0.5, 0.8))

# %% [markdown] tags=["es"]
# ### Un vistazo a los datos
#
# Trabajaremos con dos problemas. En ambos, la clase 0 es una nube redonda y la clase 1 tiene
# correlación $-0.5$. Solo cambian las medias: alejadas en `separated` y próximas en `overlapping`.
# Antes de seguir, piensa por dónde trazarías tú la frontera en cada uno.

# %% [markdown] tags=["en"]
# ### A look at the data
#
# We will work with two problems. In both, class 0 is a round cloud and class 1 has correlation
# $-0.5$. Only the means change: far apart in `separated` and close together in `overlapping`.
# Before you go on, think about where you would draw the boundary in each.

# %%
round_cov = np.array([[1.0, 0.0], [0.0, 1.0]])
tilted_cov = np.array([[1.0, -0.5], [-0.5, 1.0]])

# es: Cada problema es (mu0, cov0, mu1, cov1). Pásalo a una función con un asterisco: *separated.
# en: Each problem is (mu0, cov0, mu1, cov1). Pass it to a function with a star: *separated.
separated = (np.array([1.0, 1.0]), round_cov, np.array([-1.0, -1.0]), tilted_cov)
overlapping = (np.array([-1.2, 0.2]), round_cov, np.array([-1.5, 1.5]), tilted_cov)

# %% tags=["illustration"]
plots.two_problems()

# %% [markdown] tags=["es"]
# ### Tarea 1. Genera una muestra
#
# Escribe `sample(n0, n1, mu0, cov0, mu1, cov1)`. Las medias tienen forma `(2,)`, las covarianzas
# `(2, 2)`, y `n0` y `n1` son enteros mayores que 1. Devuelve `X, y`:
#
# - `X`, de forma `(n0 + n1, 2)`: exactamente `n0` puntos de la normal `mu0, cov0` y `n1` de la
#   normal `mu1, cov1`, todos independientes, sin redondear y en cualquier orden;
# - `y`, de forma `(n0 + n1,)`: la clase de cada fila, 0 o 1.
#
# Cada llamada debe dar una muestra nueva: no fijes la semilla dentro de la función. Los tests
# juzgan la distribución de varios miles de puntos, con margen de sobra para el azar.
#
# *Pista.* NumPy y SciPy saben generar normales multivariantes. Si prefieres hacerlo a mano: cuando
# $z$ es un vector columna de normales estándar y $\Sigma = LL^\top$, el vector $\mu + Lz$ tiene
# covarianza $\Sigma$.

# %% [markdown] tags=["en"]
# ### Task 1. Draw a sample
#
# Write `sample(n0, n1, mu0, cov0, mu1, cov1)`. The means have shape `(2,)`, the covariances
# `(2, 2)`, and `n0` and `n1` are integers above 1. Return `X, y`:
#
# - `X`, of shape `(n0 + n1, 2)`: exactly `n0` points from the normal `mu0, cov0` and `n1` from the
#   normal `mu1, cov1`, all independent, not rounded, and in any order;
# - `y`, of shape `(n0 + n1,)`: the class of each row, 0 or 1.
#
# Each call must give a new sample, so do not fix the seed inside the function. The tests judge the
# distribution of several thousand points, with ample room for chance.
#
# *Hint.* NumPy and SciPy can both draw from a multivariate normal. If you would rather do it by
# hand: when $z$ is a column vector of standard normals and $\Sigma = LL^\top$, the vector
# $\mu + Lz$ has covariance $\Sigma$.


# %% tags=["answer", "partial"]
def sample(n0, n1, mu0, cov0, mu1, cov1):
    rng = np.random.default_rng()
    X0 = rng.multivariate_normal(mu0, cov0, n0)
    X1 = rng.multivariate_normal(mu1, cov1, n1)
    return np.vstack([X0, X1]), np.repeat([0, 1], [n0, n1])


# %% [markdown] tags=["es"]
# Estos son los histogramas 2D de tu muestra. Con pocos puntos apenas se adivinan las dos campanas;
# al crecer la muestra, el histograma se acerca a la densidad. Fíjate en cuántos puntos hacen falta,
# ya en dos dimensiones.

# %% [markdown] tags=["en"]
# These are 2D histograms of your sample. With few points you can barely make out the two bells; as
# the sample grows, the histogram approaches the density. Notice how many points that takes, even
# in two dimensions.

# %% tags=["illustration"]
plots.histograms(sample, separated, sizes=(50, 500, 5_000, 50_000))

# %% [markdown] tags=["es"]
# ### Tarea 2. La densidad
#
# Escribe `gaussian_pdf(X, mu, cov)`: la densidad $f$ (no su logaritmo) en cada fila de `X`. Debe
# funcionar en **cualquier dimensión** $d \ge 1$ y con cualquier número de filas $n \ge 1$: `X`
# tiene forma `(n, d)`, `mu` `(d,)` y `cov` `(d, d)`. Devuelve un array `(n,)`, con un error
# absoluto de como mucho `1e-6`.
#
# *Pista.* Traduce la fórmula con `np.linalg` y contrasta el resultado con `multivariate_normal` de
# SciPy. Procura operar con todas las filas a la vez y sin crear una matriz `(n, n)`: más adelante
# la evaluarás en cientos de miles de puntos.

# %% [markdown] tags=["en"]
# ### Task 2. The density
#
# Write `gaussian_pdf(X, mu, cov)`: the density $f$ (not its logarithm) at each row of `X`. It must
# work in **any dimension** $d \ge 1$ and for any number of rows $n \ge 1$: `X` has shape `(n, d)`,
# `mu` `(d,)` and `cov` `(d, d)`. Return an array `(n,)`, with an absolute error of at most `1e-6`.
#
# *Hint.* Translate the formula with `np.linalg`, and compare your result with SciPy's
# `multivariate_normal`. Try to handle all the rows at once, without making an `(n, n)` matrix:
# later you will evaluate it at hundreds of thousands of points.


# %% tags=["answer", "partial"]
def gaussian_pdf(X, mu, cov):
    centred = np.asarray(X) - mu
    squared_distance = np.einsum("ij,ij->i", centred @ np.linalg.inv(cov), centred)
    constant = (2 * np.pi) ** (len(mu) / 2) * np.sqrt(np.linalg.det(cov))
    return np.exp(-squared_distance / 2) / constant


# %% tags=["illustration"]
plots.densities(gaussian_pdf, separated, overlapping)

# %% [markdown] tags=["es"]
# ## 2. El clasificador de Bayes
#
# Sea $p_0$ la probabilidad **a priori** de la clase 0 (`prior0` en el código), y $p_1 = 1 - p_0$
# la de la clase 1. Una vez visto el punto $x$, el teorema de Bayes da
#
# $$
# P(y = k \mid x) = \frac{p_k\,f_k(x)}{p_0\,f_0(x) + p_1\,f_1(x)}.
# $$
#
# Quien elige siempre la clase más probable se equivoca lo menos posible. Ese es el **clasificador
# de Bayes**. Como el denominador es común a las dos clases, basta comparar los numeradores.
#
# ### Tarea 3. Clasifica
#
# Escribe `bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5)`: la etiqueta, 0 o 1, que el
# clasificador de Bayes da a cada fila de `X`. `X` tiene forma `(n, 2)`, y el resultado `(n,)`. Aquí
# y en lo que sigue, `0 < prior0 < 1`. Deben coincidir todas las etiquetas; en los tests no hay
# empates.

# %% [markdown] tags=["en"]
# ## 2. The Bayes classifier
#
# Let $p_0$ be the **prior** probability of class 0 (`prior0` in the code), and $p_1 = 1 - p_0$
# that of class 1. Once we have seen the point $x$, Bayes' theorem gives
#
# $$
# P(y = k \mid x) = \frac{p_k\,f_k(x)}{p_0\,f_0(x) + p_1\,f_1(x)}.
# $$
#
# Always choosing the more probable class makes the fewest mistakes possible. That is the **Bayes
# classifier**. Both classes share the denominator, so it is enough to compare the numerators.
#
# ### Task 3. Classify
#
# Write `bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5)`: the label, 0 or 1, that the Bayes
# classifier gives each row of `X`. `X` has shape `(n, 2)`, and the result `(n,)`. Here and from
# now on, `0 < prior0 < 1`. Every label must match; the tests hold no ties.


# %% tags=["answer", "partial"]
def bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5):
    weight0 = prior0 * gaussian_pdf(X, mu0, cov0)
    weight1 = (1 - prior0) * gaussian_pdf(X, mu1, cov1)
    return (weight1 > weight0).astype(int)


# %% [markdown] tags=["es"]
# Estas son tus regiones de decisión para `overlapping`. Cuanto más frecuente es una clase, más
# terreno gana. Con `prior0 = 10/11` hay diez puntos de la clase 0 por cada uno de la clase 1, y
# hasta la media de la clase 1 se clasifica como 0.

# %% [markdown] tags=["en"]
# These are your decision regions for `overlapping`. The commoner a class is, the more ground it
# gains. At `prior0 = 10/11` there are ten points of class 0 for each one of class 1, and even the
# mean of class 1 is classified as 0.

# %% tags=["illustration"]
plots.bayes_regions(bayes_predict, overlapping, priors=(1 / 11, 0.5, 10 / 11))

# %% [markdown] tags=["es"]
# ## 3. La frontera
#
# La **frontera de Bayes** es el conjunto de puntos donde las dos clases empatan:
# $p_0 f_0(x) = p_1 f_1(x)$. Tomando logaritmos, es la curva $g(x) = 0$, con
#
# $$
# g(x) = \log\frac{p_0}{p_1} - \frac{1}{2}\log\frac{|\Sigma_0|}{|\Sigma_1|}
# - \frac{1}{2}(x-\mu_0)^\top \Sigma_0^{-1}(x-\mu_0)
# + \frac{1}{2}(x-\mu_1)^\top \Sigma_1^{-1}(x-\mu_1).
# $$
#
# Como $g$ es un polinomio de grado 2, la frontera es una **cónica**: una elipse, una parábola o una
# hipérbola, que tiene dos ramas. Si $\Sigma_0 = \Sigma_1$, los términos cuadráticos se cancelan y
# queda una **recta**.
#
# ### Tarea 4. Traza la frontera
#
# Escribe `bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4))`. Devuelve un
# solo array `(k, 2)` con puntos de la frontera, en cualquier orden, dentro de la ventana
# `limits = (xmin, xmax, ymin, ymax)`. Tú eliges `k`; bastan unos cientos. Se comprueban dos cosas:
#
# - **Que no sobre nada:** cada punto tuyo está a 0.1 o menos de la curva verdadera.
# - **Que no falte nada:** cada punto de la curva dentro de la ventana está a 0.25 o menos de uno
#   tuyo.
#
# Los puntos que caigan fuera de la ventana se ignoran. Si la frontera no pasa por ella, devuelve un
# array vacío, de forma `(0, 2)`, y no `None`. Los tests incluyen rectas (también verticales y
# horizontales), los tres tipos de cónica, probabilidades a priori distintas y ventanas en otros
# lugares del plano, de hasta 10 unidades de lado.
#
# *Pista.* Evalúa $g$ en una rejilla fina (150 × 150, por ejemplo) y busca dónde **cambia de signo**
# entre vecinos, o pide a `plt.contour` la curva de nivel 0 y mira su atributo `allsegs`. También
# puedes resolver la ecuación de segundo grado, con cuidado en los tramos verticales.

# %% [markdown] tags=["en"]
# ## 3. The boundary
#
# The **Bayes boundary** is the set of points where the two classes tie:
# $p_0 f_0(x) = p_1 f_1(x)$. Taking logarithms, it is the curve $g(x) = 0$, where
#
# $$
# g(x) = \log\frac{p_0}{p_1} - \frac{1}{2}\log\frac{|\Sigma_0|}{|\Sigma_1|}
# - \frac{1}{2}(x-\mu_0)^\top \Sigma_0^{-1}(x-\mu_0)
# + \frac{1}{2}(x-\mu_1)^\top \Sigma_1^{-1}(x-\mu_1).
# $$
#
# Since $g$ is a polynomial of degree 2, the boundary is a **conic**: an ellipse, a parabola or a
# hyperbola, which has two branches. If $\Sigma_0 = \Sigma_1$, the quadratic terms cancel and leave
# a **straight line**.
#
# ### Task 4. Trace the boundary
#
# Write `bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4))`. Return a
# single array `(k, 2)` of points on the boundary, in any order, within the window
# `limits = (xmin, xmax, ymin, ymax)`. You choose `k`; a few hundred are enough. Two things are
# checked:
#
# - **Nothing extra:** each of your points is within 0.1 of the true curve.
# - **Nothing missing:** each point of the curve inside the window is within 0.25 of one of yours.
#
# Points outside the window are ignored. If no part of the boundary is inside it, return an empty
# array, of shape `(0, 2)`, and not `None`.
#
# The tests include straight lines (vertical and horizontal ones too), all three kinds of conic,
# unequal priors, and windows elsewhere in the plane, up to 10 units a side.
#
# *Hint.* Evaluate $g$ on a fine grid (150 × 150, say) and look for where it **changes sign**
# between neighbours, or ask `plt.contour` for the level 0 and look at its `allsegs` attribute. You
# can also solve the quadratic equation, taking care where the curve is vertical.


# %% tags=["answer", "partial"]
def bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4)):
    xmin, xmax, ymin, ymax = limits
    xx, yy = np.meshgrid(np.linspace(xmin, xmax, 100), np.linspace(ymin, ymax, 100))
    points = np.column_stack([xx.ravel(), yy.ravel()])

    def log_weight(prior, mu, cov):
        centred = points - mu
        squared_distance = np.einsum("ij,ij->i", centred @ np.linalg.inv(cov), centred)
        return np.log(prior) - (np.log(np.linalg.det(cov)) + squared_distance) / 2

    g = (log_weight(prior0, mu0, cov0) - log_weight(1 - prior0, mu1, cov1)).reshape(xx.shape)
    grid = points.reshape(*xx.shape, 2)
    crossings = []
    for one, next_one in [(np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])]:
        changes = (g[one] > 0) != (g[next_one] > 0)
        start, end = grid[one][changes], grid[next_one][changes]
        share = g[one][changes] / (g[one][changes] - g[next_one][changes])
        crossings.append(start + share[:, None] * (end - start))
    return np.vstack(crossings)


# %% [markdown] tags=["es"]
# Estas son tus fronteras para los dos problemas. ¿Se parecen a las que imaginaste? En
# `overlapping` aparece la segunda rama de la hipérbola: lejos de ambas medias gana la clase cuya
# densidad decae más despacio en esa dirección, aunque su media no sea la más cercana.

# %% [markdown] tags=["en"]
# Here are your boundaries for the two problems. Are they what you had imagined? In `overlapping`
# the hyperbola's second branch comes into view: far from both means, the winner is the class whose
# density falls more slowly in that direction, even if its mean is not the nearer one.

# %% tags=["illustration"]
plots.boundaries(bayes_boundary_2d, separated, overlapping, priors=(0.5, 10 / 11))

# %% [markdown] tags=["es"]
# ## 4. El error de Bayes
#
# Donde las clases se solapan, hasta el mejor clasificador falla: en cada punto pierde la masa de la
# clase que no elige. Su probabilidad de error es el **error de Bayes**,
#
# $$
# E = \int_{\mathbb{R}^2} \min\{p_0 f_0(x),\; p_1 f_1(x)\}\,dx = p_0\,e_0 + p_1\,e_1,
# $$
#
# donde $e_k$ es la fracción de la clase $k$ que clasifica mal. Ningún clasificador puede bajar de
# ahí, por muchos datos que tenga.
#
# ### Tarea 5. Calcula el error de Bayes
#
# Escribe `bayes_error(mu0, cov0, mu1, cov1, prior0=0.5)`. Devuelve $E$ como un número entre 0 y 1
# (no un porcentaje), con un error de como mucho 0.005. Elige el camino:
#
# - **Integrar** sobre una rejilla. Las clases pueden estar en cualquier lugar del plano y ser
#   anchas o estrechas, así que ajusta la rejilla a sus medias y a sus desviaciones típicas.
# - **Simular** y contar los fallos. Con $N$ puntos el error típico es $\sqrt{E(1-E)/N}$: usa **al
#   menos 200 000** en total para que el azar no te cueste puntos.
#
# Las dos formas tardan menos de un segundo si operas con arrays enteros en vez de punto a punto.

# %% [markdown] tags=["en"]
# ## 4. The Bayes error
#
# Where the classes overlap, even the best classifier makes mistakes: at each point it loses the
# mass of the class that it does not choose. Its probability of error is the **Bayes error**,
#
# $$
# E = \int_{\mathbb{R}^2} \min\{p_0 f_0(x),\; p_1 f_1(x)\}\,dx = p_0\,e_0 + p_1\,e_1,
# $$
#
# where $e_k$ is the fraction of class $k$ that it gets wrong. No classifier can do better, however
# much data it has.
#
# ### Task 5. Compute the Bayes error
#
# Write `bayes_error(mu0, cov0, mu1, cov1, prior0=0.5)`. Return $E$ as a number between 0 and 1
# (not a percentage), to within 0.005. Choose your route:
#
# - **Integrate** over a grid. The classes may be anywhere in the plane, and wide or narrow, so fit
#   the grid to their means and standard deviations.
# - **Simulate** and count the mistakes. With $N$ points the standard error is $\sqrt{E(1-E)/N}$:
#   use **at least 200,000** in all, so that chance cannot cost you marks.
#
# Either takes under a second if you work on whole arrays rather than point by point.


# %% tags=["answer", "partial"]
def bayes_error(mu0, cov0, mu1, cov1, prior0=0.5):
    # The minimum is below both densities, so only the box where both have mass matters.
    reach0, reach1 = 5.5 * np.sqrt(np.diag(cov0)), 5.5 * np.sqrt(np.diag(cov1))
    low, high = np.maximum(mu0 - reach0, mu1 - reach1), np.minimum(mu0 + reach0, mu1 + reach1)
    if np.any(low >= high):
        return 0.0
    axes, steps = np.linspace(low, high, 150, retstep=True)
    points = np.column_stack([values.ravel() for values in np.meshgrid(*axes.T)])
    weight0 = prior0 * gaussian_pdf(points, mu0, cov0)
    weight1 = (1 - prior0) * gaussian_pdf(points, mu1, cov1)
    return float(np.minimum(weight0, weight1).sum() * steps.prod())


# %% [markdown] tags=["es"]
# La línea de puntos es el error de quien ignora $x$ y responde siempre la clase más frecuente. La
# distancia de cada curva a esa línea es lo que ganamos por mirar los datos.

# %% [markdown] tags=["en"]
# The dotted line is the error of ignoring $x$ and always answering with the commoner class. The
# gap between it and each curve is what we gain by looking at the data.

# %% tags=["illustration"]
plots.error_by_prior(bayes_error, separated, overlapping)

# %% [markdown] tags=["es"]
# ## 5. Aprender la frontera de los datos
#
# En la práctica no conocemos $f_0$ ni $f_1$: solo tenemos una muestra. Ajustamos el modelo con un
# conjunto de **entrenamiento** y medimos su **exactitud** (*accuracy*, la fracción de aciertos) en
# un conjunto de **prueba** que no ha visto.
#
# En scikit-learn todos los modelos se manejan igual: `fit` aprende, `predict` clasifica y `score`
# da la exactitud. Una *pipeline* encadena varios pasos y se comporta como un solo modelo. La
# siguiente estandariza cada columna y después ajusta una SVM. El escalado importa porque el kernel
# RBF, $\exp(-\gamma\,\|a-b\|^2)$, se basa en distancias: mira qué ocurre sin él cuando una columna
# viene en unidades 100 veces menores.

# %% [markdown] tags=["en"]
# ## 5. Learning the boundary from data
#
# In practice we know neither $f_0$ nor $f_1$: all we have is a sample. We fit a model to a
# **training** set, and measure its **accuracy** (the fraction that it gets right) on a **test**
# set that it has not seen.
#
# Every scikit-learn model is handled in the same way: `fit` learns, `predict` classifies and
# `score` gives the accuracy. A *pipeline* chains several steps and behaves as one model. The one
# below standardises each column and then fits an SVM. Scaling matters because the RBF kernel,
# $\exp(-\gamma\,\|a-b\|^2)$, rests on distances: see what happens without it when one column comes
# in units 100 times smaller.


# %%
def scaled_svc():
    return make_pipeline(StandardScaler(), SVC(gamma=0.5))


# %% tags=["illustration"]
plots.scaling(SVC(gamma=0.5), scaled_svc())

# %% [markdown] tags=["es"]
# ### Tarea 6. Compara tres clasificadores
#
# Escribe `compare_classifiers(X_train, y_train, X_test, y_test)`. Las `X` tienen forma `(n, 2)`, y
# las `y` forma `(n,)`, con etiquetas 0 y 1. Ajusta estos tres modelos con todos los datos de
# entrenamiento, **tal como llegan, sin escalarlos**, y deja los demás hiperparámetros en sus
# valores por defecto. Devuelve un diccionario con la exactitud de cada uno, entre 0 y 1, en los
# datos de **prueba**:
#
# | clave | modelo | tolerancia |
# | --- | --- | --- |
# | `"svc"` | `SVC(gamma=0.2)` | 0.001 |
# | `"logistic"` | `LogisticRegression()` | 0.001 |
# | `"forest"` | `RandomForestClassifier()` | 0.03, porque es aleatorio; vale cualquier semilla |
#
# Para probarla, `plots.example_data()` devuelve los cuatro argumentos para `overlapping`.

# %% [markdown] tags=["en"]
# ### Task 6. Compare three classifiers
#
# Write `compare_classifiers(X_train, y_train, X_test, y_test)`. Each `X` has shape `(n, 2)`, and
# each `y` shape `(n,)`, with labels 0 and 1. Fit these three models to all the training data, **as
# it comes, without scaling**, and leave every other hyperparameter at its default. Return a
# dictionary with the accuracy of each, between 0 and 1, on the **test** data:
#
# | key | model | tolerance |
# | --- | --- | --- |
# | `"svc"` | `SVC(gamma=0.2)` | 0.001 |
# | `"logistic"` | `LogisticRegression()` | 0.001 |
# | `"forest"` | `RandomForestClassifier()` | 0.03, because it is random; any seed will do |
#
# To try it out, `plots.example_data()` returns the four arguments for `overlapping`.


# %% tags=["answer", "partial"]
def compare_classifiers(X_train, y_train, X_test, y_test):
    models = {
        "svc": SVC(gamma=0.2),
        "logistic": LogisticRegression(),
        "forest": RandomForestClassifier(),
    }
    return {key: model.fit(X_train, y_train).score(X_test, y_test) for key, model in models.items()}


# %% [markdown] tags=["es"]
# Primero, tus tres exactitudes frente al techo que marca tu error de Bayes. Se miden en 10 000
# puntos de prueba, así que su error típico ronda 0.004. Después, las regiones de decisión de cada
# modelo, con tu frontera de Bayes encima.

# %% [markdown] tags=["en"]
# First, your three accuracies against the ceiling set by your Bayes error. They are measured on
# 10,000 test points, so their standard error is about 0.004. Then each model's decision regions,
# with your Bayes boundary on top.

# %% tags=["illustration"]
plots.accuracies(compare_classifiers, bayes_error)

# %% tags=["illustration"]
plots.three_classifiers(bayes_boundary_2d)

# %% [markdown] tags=["es"]
# En una SVM, el kernel decide qué formas puede tomar la frontera. Las dos primeras solo pueden
# trazar rectas, y difieren un poco porque no minimizan la misma pérdida. La RBF y la cúbica pueden
# curvarse, cada una a su manera.

# %% [markdown] tags=["en"]
# In an SVM, the kernel decides which shapes the boundary can take. The first two can only draw
# straight lines, and differ a little because they do not minimise the same loss. The RBF and the
# cubic can bend, each in its own way.

# %% tags=["illustration"]
plots.four_svms(bayes_boundary_2d)

# %% [markdown] tags=["es"]
# ### Pregunta escrita
#
# Responde en uno o dos párrafos, apoyándote en las figuras y en tus números.
#
# **(a)** De los clasificadores de las figuras, ¿cuál se acerca más al de Bayes, y por qué? Ten en
# cuenta tanto la exactitud en prueba como la forma de la frontera, donde hay datos y donde no.
#
# **(b)** ¿Por qué el bosque aleatorio obtiene una exactitud de 1.0 en entrenamiento? ¿Contradice
# eso que nadie pueda bajar del error de Bayes?

# %% [markdown] tags=["en"]
# ### Written question
#
# Answer in a paragraph or two, drawing on the figures and on your numbers.
#
# **(a)** Of the classifiers in the figures, which comes closest to the Bayes classifier, and why?
# Consider both the test accuracy and the shape of the boundary, where there is data and where there
# is none.
#
# **(b)** Why does the random forest score an accuracy of 1.0 in training? Does that contradict the
# claim that nothing can beat the Bayes error?

# %% [markdown] tags=["written:closest"]
# es:
# **(a)** La SVC con kernel RBF. La frontera de Bayes es una curva suave, que ese kernel puede
# seguir donde hay datos, y su exactitud en prueba es la más próxima al techo de 1 - 0.253 = 0.747.
# Los modelos lineales quedan a menos de un error típico, porque la rama principal es casi recta en
# la zona densa: vale «empatan en exactitud» si se comparan también las formas. Lejos de los datos
# ningún modelo es fiable, y eso apenas cuesta exactitud. **(b)** Cada árbol crece hasta que sus
# hojas son puras, y cada punto de entrenamiento está en un 63 % de las muestras *bootstrap*, así
# que la mayoría vota su propia etiqueta: el bosque memoriza el ruido, como muestran sus islas. No
# hay contradicción, porque el error de Bayes acota el error esperado en puntos nuevos, y en ellos
# el bosque es el peor de los tres.
#
# - [+4] Respuesta completa y correcta.
# - [+1] Eliges un modelo con la exactitud en prueba y el techo de Bayes a la vista.
# - [+1] Comparas la forma de las fronteras, donde hay datos y donde no.
# - [+1] Explicas que los árboles memorizan los puntos de entrenamiento.
# - [+1] Ves que el error de Bayes se refiere a puntos nuevos.
# en:
# **(a)** The RBF SVC. The Bayes boundary is a smooth curve, which the RBF kernel can follow where
# there is data, so its test accuracy is nearest to the ceiling of 1 - 0.253 = 0.747. The linear
# models are within a standard error of it, because the main branch is nearly straight across the
# dense region: accept "a tie in accuracy" if the shapes are compared too. Far from the data no
# model is reliable, and that costs almost no accuracy. **(b)** Each tree grows until its leaves are
# pure, and each training point is in about 63 % of the bootstrap samples, so most trees vote for
# its own label: the forest memorises the noise, as its islands show. There is no contradiction,
# because the Bayes error bounds the expected error on new points. On those the forest is the worst
# of the three.
#
# - [+4] Complete and correct.
# - [+1] You choose a model with the test accuracy and the Bayes ceiling in view.
# - [+1] You compare the boundaries' shapes, where there is data and where there is none.
# - [+1] You explain that the trees memorise the training points.
# - [+1] You see that the Bayes error is about new points.
