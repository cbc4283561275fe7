# %% [markdown] tags=["es"]
# # Máquinas de vectores de soporte: el problema primal y el dual
#
# Cuando una recta separa dos clases, hay otras infinitas que también lo hacen. Una máquina de
# vectores de soporte (SVM) elige la que deja la franja vacía más ancha. En esta práctica vas a:
#
# 1. calcular márgenes y la función objetivo que minimiza una SVM;
# 2. entrenar una SVM lineal y ver qué puntos la sostienen y qué papel tiene $C$;
# 3. pasar al problema dual, donde un *kernel* permite trazar fronteras curvas;
# 4. elegir $C$ y $\gamma$ por validación cruzada.
#
# **Cómo trabajar.** Ejecuta las celdas en orden y sustituye cada `...` por tu código. La celda
# `grader.check` pasa los tests públicos; la nota incluye además tests ocultos con otros datos, así
# que cada función debe usar sus argumentos y no las variables del cuaderno. Los datos llegan como
# arrays de NumPy, y pueden tener cualquier número $d$ de columnas.
#
# **Convenio para toda la práctica.** Las etiquetas son $-1$ y $+1$, y el clasificador es
#
# $$a(x) = \operatorname{sign}\big(\langle x, w\rangle - w_0\big).$$
#
# Fíjate en que $w_0$ va **restando**.

# %% [markdown] tags=["en"]
# # Support vector machines: the primal and the dual problem
#
# When one line separates two classes, infinitely many others do too. A support vector machine (SVM)
# chooses the one that leaves the widest empty band. In this assignment you will:
#
# 1. compute margins, and the objective function that an SVM minimises;
# 2. train a linear SVM, and see which points hold it up and what $C$ does;
# 3. move to the dual problem, where a *kernel* allows curved boundaries;
# 4. choose $C$ and $\gamma$ by cross-validation.
#
# **How to work.** Run the cells in order and replace each `...` with your code. The `grader.check`
# cell runs the public tests; your grade also counts hidden tests on other data, so each function
# must use its arguments and not the notebook's variables. The data arrive as NumPy arrays, and may
# have any number $d$ of columns.
#
# **Convention for the whole assignment.** The labels are $-1$ and $+1$, and the classifier is
#
# $$a(x) = \operatorname{sign}\big(\langle x, w\rangle - w_0\big).$$
#
# Note that $w_0$ is **subtracted**.

# %% tags=["setup"]
import tarealab

grader, plots = tarealab.start("svm", "en")

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

# %% [markdown] tags=["es"]
# ## 1. Los datos
#
# Generamos 200 puntos de cada clase, con distribuciones normales. La clase $-1$ está centrada en
# $(0, 0)$. Con la clase $+1$ en $(4, 6)$, las dos nubes son **separables** por una recta; con ella
# en $(1, 2)$, **se solapan**.

# %% [markdown] tags=["en"]
# ## 1. The data
#
# We draw 200 points of each class from normal distributions. Class $-1$ is centred at $(0, 0)$.
# With class $+1$ at $(4, 6)$, the two clouds are **separable** by a line; with it at $(1, 2)$, they
# **overlap**.

# %%
rng = np.random.default_rng(1)
negatives = rng.multivariate_normal([0, 0], [[1, 0.3], [0.3, 0.7]], 200, method="cholesky")
positives = rng.multivariate_normal([0, 0], [[1, -0.5], [-0.5, 1.6]], 200, method="cholesky")

X_separable = np.vstack([negatives, positives + [4, 6]])
X_overlapping = np.vstack([negatives, positives + [1, 2]])
labels = np.repeat([-1, 1], 200)

# %% tags=["illustration"]
plots.data_sets(X_separable, X_overlapping, labels)

# %% [markdown] tags=["es"]
# ## 2. El margen
#
# El **margen** del punto $x_i$, de etiqueta $y_i$, es
#
# $$M_i = y_i\,\big(\langle x_i, w\rangle - w_0\big).$$
#
# Es positivo si el punto está bien clasificado y negativo si no, y $|M_i| / \|w\|$ es su distancia
# a la frontera. Las rectas $\langle x, w\rangle - w_0 = \pm 1$ delimitan una franja de anchura
# $2 / \|w\|$, y $M_i \ge 1$ significa que el punto está en su lado y no invade la franja.
#
# ### Tarea 1. Los márgenes
#
# Escribe `margins(X, y, w, w0)`. `X` tiene forma `(n, d)`, `y` tiene forma `(n,)`, `w` tiene forma
# `(d,)` y `w0` es un número. Devuelve los $M_i$, sin dividir entre $\|w\|$, en un array de forma
# `(n,)` y con un error de 1e-6 como mucho.

# %% [markdown] tags=["en"]
# ## 2. The margin
#
# The **margin** of the point $x_i$, with label $y_i$, is
#
# $$M_i = y_i\,\big(\langle x_i, w\rangle - w_0\big).$$
#
# It is positive if the point is classified correctly and negative if not, and $|M_i| / \|w\|$ is
# its distance to the boundary. The lines $\langle x, w\rangle - w_0 = \pm 1$ bound a band of width
# $2 / \|w\|$, and $M_i \ge 1$ means that the point is on its own side and stays out of the band.
#
# ### Task 1. The margins
#
# Write `margins(X, y, w, w0)`. `X` has shape `(n, d)`, `y` has shape `(n,)`, `w` has shape `(d,)`
# and `w0` is a number. Return the $M_i$, not divided by $\|w\|$, in an array of shape `(n,)`, to
# within 1e-6.


# %% tags=["answer", "partial"]
def margins(X, y, w, w0):
    return y * (X @ w - w0)


# %% [markdown] tags=["es"]
# Estos son tus márgenes para una recta elegida a ojo. Cambia `w` y `w0`: ¿a cuántos errores logras
# bajar? ¿Qué pasa con la franja si multiplicas los dos por 3?

# %% [markdown] tags=["en"]
# Here are your margins for a line chosen by eye. Change `w` and `w0`: how few errors can you
# get? What happens to the band if you multiply both by 3?

# %% tags=["illustration"]
plots.margin_histogram(margins, X_overlapping, labels, w=[1.0, 1.0], w0=1.5)

# %% [markdown] tags=["es"]
# ## 3. El problema primal
#
# **Margen duro.** Si las clases son separables, buscamos la franja vacía más ancha:
#
# $$\min_{w,\,w_0}\ \tfrac12 \|w\|^2 \quad\text{sujeto a}\quad M_i \ge 1 \ \text{ para todo } i.$$
#
# **Margen blando.** Si se solapan, ese problema no tiene solución. Concedemos entonces a cada punto
# una *holgura* $\xi_i$, que se paga a un precio $C > 0$:
#
# $$\min_{w,\,w_0,\,\xi}\ \tfrac12 \|w\|^2 + C \sum_i \xi_i
# \quad\text{sujeto a}\quad M_i \ge 1 - \xi_i,\quad \xi_i \ge 0.$$
#
# La holgura más barata es $\xi_i = \max(0,\, 1 - M_i)$, la **pérdida bisagra** (*hinge*). Al
# sustituirla y dividir entre $C$ queda un problema sin restricciones y con la misma solución:
#
# $$Q(w, w_0) = \sum_i \max(0,\, 1 - M_i) + \frac{\|w\|^2}{2C}.$$
#
# ### Tarea 2. La función objetivo
#
# Escribe `svm_objective(X, y, w, w0, C)`, con las formas de la tarea 1. Devuelve el número $Q$ de
# la última fórmula, con un error de 1e-6 como mucho. Las pérdidas se suman, no se promedian, y
# $w_0$ no entra en la norma.

# %% [markdown] tags=["en"]
# ## 3. The primal problem
#
# **Hard margin.** If the classes are separable, we look for the widest empty band:
#
# $$\min_{w,\,w_0}\ \tfrac12 \|w\|^2 \quad\text{subject to}\quad M_i \ge 1 \ \text{ for all } i.$$
#
# **Soft margin.** If they overlap, that problem has no solution. So we grant each point some
# *slack* $\xi_i$, paid for at a price $C > 0$:
#
# $$\min_{w,\,w_0,\,\xi}\ \tfrac12 \|w\|^2 + C \sum_i \xi_i
# \quad\text{subject to}\quad M_i \ge 1 - \xi_i,\quad \xi_i \ge 0.$$
#
# The cheapest slack is $\xi_i = \max(0,\, 1 - M_i)$, the **hinge loss**. Substituting it and
# dividing by $C$ leaves a problem with no constraints and the same solution:
#
# $$Q(w, w_0) = \sum_i \max(0,\, 1 - M_i) + \frac{\|w\|^2}{2C}.$$
#
# ### Task 2. The objective function
#
# Write `svm_objective(X, y, w, w0, C)`, with the shapes of task 1. Return the number $Q$ of the
# last formula, to within 1e-6. The losses are summed, not averaged, and $w_0$ is not part of the
# norm.


# %% tags=["answer", "partial"]
def svm_objective(X, y, w, w0, C):
    return np.maximum(0, 1 - margins(X, y, w, w0)).sum() + w @ w / (2 * C)


# %% [markdown] tags=["es"]
# Multiplicar $w$ y $w_0$ por un mismo factor no mueve la frontera, pero cambia la anchura de la
# franja. Tu función muestra qué factor prefiere cada $C$:

# %% [markdown] tags=["en"]
# Multiplying $w$ and $w_0$ by the same factor does not move the boundary, but it changes the
# width of the band. Your function shows which factor each $C$ prefers:

# %% tags=["illustration"]
plots.objective_curves(svm_objective, X_overlapping, labels, [1.0, 1.0], 1.5, Cs=[0.003, 0.03, 1])

# %% [markdown] tags=["es"]
# ## 4. El problema dual y los vectores de soporte
#
# Damos un multiplicador de Lagrange $\lambda_i \ge 0$ a cada restricción $M_i \ge 1 - \xi_i$, y
# otro, $\eta_i \ge 0$, a cada $\xi_i \ge 0$. El **lagrangiano** del problema de margen blando es
#
# $$L = \tfrac12 \|w\|^2 + C \sum_i \xi_i
# - \sum_i \lambda_i\,(M_i - 1 + \xi_i) - \sum_i \eta_i \xi_i.$$
#
# Si se viola una restricción, su multiplicador puede hacer $L$ tan grande como quiera; si se
# cumplen todas, el máximo de $L$ es el objetivo. Así que el primal es $\min \max L$ y, como es
# convexo y sus restricciones son lineales, podemos minimizar primero. Igualamos a 0 las derivadas
# respecto de $w$, de $w_0$ y de cada $\xi_i$:
#
# $$w = \sum_i \lambda_i y_i x_i, \qquad \sum_i \lambda_i y_i = 0, \qquad \lambda_i + \eta_i = C.$$
#
# Al sustituir en $L$, la tercera igualdad elimina las holguras y deja $\lambda_i \le C$, y la
# segunda elimina $w_0$. Por la primera, $\sum_i \lambda_i y_i \langle x_i, w\rangle = \|w\|^2$, de
# modo que $L = \sum_i \lambda_i - \tfrac12 \|w\|^2$. Queda maximizarlo, y ese es el problema
# **dual**:
#
# $$\max_{\lambda}\ \sum_i \lambda_i
# - \tfrac12 \sum_{i,j} \lambda_i \lambda_j\, y_i y_j \langle x_i, x_j\rangle
# \quad\text{sujeto a}\quad 0 \le \lambda_i \le C,\quad \sum_i \lambda_i y_i = 0.$$
#
# En el óptimo, cada multiplicador es 0 o su restricción se cumple con igualdad (condiciones de
# Karush-Kuhn-Tucker): $\lambda_i\,(M_i - 1 + \xi_i) = 0$ y $(C - \lambda_i)\,\xi_i = 0$. Eso
# reparte los puntos en tres grupos:
#
# | multiplicador | margen | el punto… |
# | --- | --- | --- |
# | $\lambda_i = 0$ | $M_i \ge 1$ | no influye en la solución |
# | $0 < \lambda_i < C$ | $M_i = 1$ | está justo en el borde de la franja |
# | $\lambda_i = C$ | $M_i \le 1$ | puede invadir la franja o estar mal clasificado |
#
# Los puntos con $\lambda_i > 0$ son los **vectores de soporte**. Cualquier $x_s$ del segundo grupo
# cumple $y_s(\langle x_s, w\rangle - w_0) = 1$ y, como $y_s = \pm 1$, nos da el umbral:
#
# $$w_0 = \langle x_s, w\rangle - y_s.$$
#
# ### Tarea 3. Entrenar una SVM lineal
#
# Escribe `fit_linear_svm(X, y, C)`, con `X` de forma `(n, d)`, que no debes escalar, e `y` de forma
# `(n,)`. Devuelve `w, w0, support`:
#
# - `w`, de forma `(d,)`, y el número `w0` que minimizan $Q$, con un error de 0.02 como mucho en
#   cada valor;
# - `support`, los **índices de fila** de los vectores de soporte, en cualquier orden. Deben estar
#   todas las filas con $M_i < 0.98$ y ninguna con $M_i > 1.02$; las demás pueden estar o no.
#
# Vale cualquier método: `SVC` con kernel lineal, o resolver tú el problema con holguras o el dual
# con `scipy.optimize.minimize` (sobre $Q$, que no es derivable, suele atascarse). Si usas
# scikit-learn, consulta qué signo lleva su término independiente. `LinearSVC` no sirve, porque
# minimiza otra función.

# %% [markdown] tags=["en"]
# ## 4. The dual problem and the support vectors
#
# We give a Lagrange multiplier $\lambda_i \ge 0$ to each constraint $M_i \ge 1 - \xi_i$, and
# another, $\eta_i \ge 0$, to each $\xi_i \ge 0$. The **Lagrangian** of the soft-margin problem is
#
# $$L = \tfrac12 \|w\|^2 + C \sum_i \xi_i
# - \sum_i \lambda_i\,(M_i - 1 + \xi_i) - \sum_i \eta_i \xi_i.$$
#
# If a constraint is broken, its multiplier can make $L$ as large as it likes; if all are met, the
# maximum of $L$ is the objective. So the primal is $\min \max L$ and, since it is convex with
# linear constraints, we may minimise first. We set to 0 the derivatives with respect to $w$, to
# $w_0$ and to each $\xi_i$:
#
# $$w = \sum_i \lambda_i y_i x_i, \qquad \sum_i \lambda_i y_i = 0, \qquad \lambda_i + \eta_i = C.$$
#
# Put into $L$, the third equation removes the slack and leaves $\lambda_i \le C$, and the second
# removes $w_0$. By the first, $\sum_i \lambda_i y_i \langle x_i, w\rangle = \|w\|^2$, so that
# $L = \sum_i \lambda_i - \tfrac12 \|w\|^2$. It remains to maximise that, which is the **dual**:
#
# $$\max_{\lambda}\ \sum_i \lambda_i
# - \tfrac12 \sum_{i,j} \lambda_i \lambda_j\, y_i y_j \langle x_i, x_j\rangle
# \quad\text{subject to}\quad 0 \le \lambda_i \le C,\quad \sum_i \lambda_i y_i = 0.$$
#
# At the optimum, each multiplier is 0 or its constraint holds with equality (the Karush-Kuhn-Tucker
# conditions): $\lambda_i\,(M_i - 1 + \xi_i) = 0$ and $(C - \lambda_i)\,\xi_i = 0$. That sorts the
# points into three groups:
#
# | multiplier | margin | the point… |
# | --- | --- | --- |
# | $\lambda_i = 0$ | $M_i \ge 1$ | has no effect on the solution |
# | $0 < \lambda_i < C$ | $M_i = 1$ | lies exactly on the edge of the band |
# | $\lambda_i = C$ | $M_i \le 1$ | may be inside the band, or misclassified |
#
# The points with $\lambda_i > 0$ are the **support vectors**. Any $x_s$ of the second group has
# $y_s(\langle x_s, w\rangle - w_0) = 1$ and, since $y_s = \pm 1$, gives us the threshold:
#
# $$w_0 = \langle x_s, w\rangle - y_s.$$
#
# ### Task 3. Train a linear SVM
#
# Write `fit_linear_svm(X, y, C)`, with `X` of shape `(n, d)`, which you must not scale, and `y` of
# shape `(n,)`. Return `w, w0, support`:
#
# - the `w`, of shape `(d,)`, and the number `w0` that minimise $Q$, each value to within 0.02;
# - `support`, the **row indices** of the support vectors, in any order. It must hold every row with
#   $M_i < 0.98$ and none with $M_i > 1.02$; the other rows may be listed or not.
#
# Use any method: `SVC` with a linear kernel, or solving the slack problem or the dual yourself
# with `scipy.optimize.minimize` (on $Q$, which is not differentiable, it tends to stall). If you
# use scikit-learn, look up which sign its intercept carries. `LinearSVC` will not do, because it
# minimises another function.


# %% tags=["answer", "partial"]
def fit_linear_svm(X, y, C):
    model = SVC(kernel="linear", C=C, tol=1e-6).fit(X, y)
    return model.coef_[0], -model.intercept_[0], model.support_


# %% [markdown] tags=["es"]
# Aquí están tu frontera, las dos rectas del margen y, con un círculo, tus vectores de soporte.
# Primero, con las clases separables, donde un $C$ grande equivale al margen duro; después, con las
# que se solapan.

# %% [markdown] tags=["en"]
# Here are your boundary, the two margin lines and, circled, your support vectors. First for the
# separable classes, where a large $C$ amounts to the hard margin; then for those that overlap.

# %% tags=["illustration"]
plots.linear_fits(fit_linear_svm, X_separable, labels, Cs=[0.003, 0.03, 10])

# %% tags=["illustration"]
plots.linear_fits(fit_linear_svm, X_overlapping, labels, Cs=[0.003, 0.03, 10])

# %% [markdown] tags=["es"]
# ### Pregunta 1. El papel de $C$
#
# ¿Cómo cambian la anchura de la franja y el número de vectores de soporte al crecer $C$? Explícalo
# con la función $Q$. ¿Por qué quedan tantos vectores de soporte cuando las clases se solapan,
# aunque $C$ sea grande? ¿Qué le pasaría a la frontera si borrases todos los demás puntos?

# %% [markdown] tags=["en"]
# ### Question 1. The role of $C$
#
# How do the width of the band and the number of support vectors change as $C$ grows? Explain it
# with the function $Q$. Why do so many support vectors remain when the classes overlap, even for a
# large $C$? What would happen to the boundary if you deleted all the other points?

# %% [markdown] tags=["written:role_of_c"]
# es:
# Un $C$ mayor quita peso a la norma en $Q$, así que $w$ crece, la franja se estrecha y menos puntos
# tienen margen 1 o menor. Con solape, cualquier recta clasifica mal unos puntos y deja otros cerca,
# y todos ellos son vectores de soporte, sea cual sea $C$. Los demás tienen $\lambda = 0$, así que
# borrarlos no cambia la solución.
#
# - [+3] Respuesta completa y correcta.
# - [+1] Explicas con Q que un C mayor estrecha la franja y deja menos vectores de soporte.
# - [+1] Ves que los errores y los puntos de la franja son siempre vectores de soporte.
# - [+1] Ves que borrar los demás puntos no mueve la frontera.
# en:
# A larger $C$ lowers the weight of the norm in $Q$, so $w$ grows, the band narrows and fewer points
# have a margin of 1 or less. With overlap, any line misclassifies some points and leaves others
# close to it, and all of those are support vectors whatever $C$ is. The other points have $\lambda
# = 0$, so deleting them leaves the solution as it is.
#
# - [+3] Complete and correct.
# - [+1] You explain with Q that a larger C narrows the band and leaves fewer support vectors.
# - [+1] You see that errors and points in the band are always support vectors.
# - [+1] You see that deleting the other points does not move the boundary.

# %% [markdown] tags=["es"]
# ## 5. El truco del kernel
#
# En el dual, los datos solo aparecen dentro de productos escalares. Si cambiamos
# $\langle a, b\rangle$ por un **kernel** $K(a, b) = \langle \varphi(a), \varphi(b)\rangle$,
# entrenamos una SVM lineal en el espacio de $\varphi$ sin calcular nunca $\varphi$. En el espacio
# original, la frontera es curva.
#
# | `kind` | $K(a, b)$ | usa |
# | --- | --- | --- |
# | `"linear"` | $\langle a, b\rangle$ | |
# | `"poly"` | $(\langle a, b\rangle + r)^{\text{degree}}$ | `degree`, `r` |
# | `"sigmoid"` | $\tanh(\gamma \langle a, b\rangle + r)$ | `gamma`, `r` |
# | `"rbf"` | $\exp(-\gamma \lVert a - b\rVert^2)$ | `gamma` |
#
# (El sigmoide no siempre corresponde a un producto escalar, pero se usa en la práctica.)
#
# ### Tarea 4. La matriz del kernel
#
# Escribe `kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0)`, con esos valores por defecto. `A`
# tiene forma `(m, d)` y `B`, `(n, d)`. Devuelve la matriz `(m, n)` cuyo elemento `[i, j]` es el
# kernel de `A[i]` y `B[j]`, con un error de 1e-6 como mucho. Cada kernel ignora los parámetros que
# no usa: a diferencia del de scikit-learn, **nuestro `"poly"` no lleva $\gamma$**.

# %% [markdown] tags=["en"]
# ## 5. The kernel trick
#
# In the dual, the data appear only inside inner products. If we replace $\langle a, b\rangle$ with
# a **kernel** $K(a, b) = \langle \varphi(a), \varphi(b)\rangle$, we train a linear SVM in the space
# of $\varphi$ without ever computing $\varphi$. In the original space, the boundary is curved.
#
# | `kind` | $K(a, b)$ | uses |
# | --- | --- | --- |
# | `"linear"` | $\langle a, b\rangle$ | |
# | `"poly"` | $(\langle a, b\rangle + r)^{\text{degree}}$ | `degree`, `r` |
# | `"sigmoid"` | $\tanh(\gamma \langle a, b\rangle + r)$ | `gamma`, `r` |
# | `"rbf"` | $\exp(-\gamma \lVert a - b\rVert^2)$ | `gamma` |
#
# (The sigmoid does not always correspond to an inner product, but it is used in practice.)
#
# ### Task 4. The kernel matrix
#
# Write `kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0)`, with those defaults. `A` has shape
# `(m, d)` and `B` has shape `(n, d)`. Return the `(m, n)` matrix whose entry `[i, j]` is the kernel
# of `A[i]` and `B[j]`, to within 1e-6. Each kernel ignores the parameters that it does not use:
# unlike scikit-learn's, **our `"poly"` has no $\gamma$**.


# %% tags=["answer", "partial"]
def kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0):
    if kind == "linear":
        return A @ B.T
    if kind == "poly":
        return (A @ B.T + r) ** degree
    if kind == "sigmoid":
        return np.tanh(gamma * A @ B.T + r)
    if kind == "rbf":
        return np.exp(-gamma * ((A[:, None] - B[None]) ** 2).sum(axis=2))
    raise ValueError(kind)


# %% [markdown] tags=["es"]
# Un kernel mide el parecido entre dos puntos. Las figuras muestran tus kernels entre cada punto del
# plano y el de la estrella. Solo el RBF depende de la distancia; los otros, del producto escalar.

# %% [markdown] tags=["en"]
# A kernel measures how alike two points are. The plots show your kernels between each point of the
# plane and the starred one. Only the RBF depends on the distance; the others, on the dot product.

# %% tags=["illustration"]
plots.kernel_shapes(kernel_matrix, point=[1.0, 0.5], gamma=0.5, degree=2, r=1.0)

# %% [markdown] tags=["es"]
# Con un kernel ya no podemos escribir $w$, pero tampoco hace falta. Al sustituir
# $w = \sum_i \lambda_i y_i \varphi(x_i)$ en el clasificador queda la **función de decisión**
#
# $$f(x) = \sum_i \lambda_i\, y_i\, K(x, x_i) - w_0, \qquad a(x) = \operatorname{sign} f(x).$$
#
# ### Tarea 5. Decidir con el dual
#
# Escribe `dual_decision(K, lambdas, y, w0)`. `K` tiene forma `(m, n)`, y `K[j, i]` es el kernel
# entre el punto nuevo $j$ y el punto de entrenamiento $i$. `lambdas` e `y` tienen forma `(n,)`, y
# `w0` es un número. Devuelve el valor de $f$ (no su signo) en cada punto nuevo, en un array de
# forma `(m,)` y con un error de 1e-6 como mucho.

# %% [markdown] tags=["en"]
# With a kernel we can no longer write $w$ down, but we do not need to. Putting
# $w = \sum_i \lambda_i y_i \varphi(x_i)$ into the classifier gives the **decision function**
#
# $$f(x) = \sum_i \lambda_i\, y_i\, K(x, x_i) - w_0, \qquad a(x) = \operatorname{sign} f(x).$$
#
# ### Task 5. Decide with the dual
#
# Write `dual_decision(K, lambdas, y, w0)`. `K` has shape `(m, n)`, and `K[j, i]` is the kernel of
# new point $j$ and training point $i$. `lambdas` and `y` have shape `(n,)`, and `w0` is a number.
# Return the value of $f$ (not its sign) at each new point, in an array of shape `(m,)`, to within
# 1e-6.


# %% tags=["answer", "partial"]
def dual_decision(K, lambdas, y, w0):
    return K @ (lambdas * y) - w0


# %% [markdown] tags=["es"]
# En estas figuras, scikit-learn solo pone los $\lambda_i$, que calcula a partir de tu matriz del
# kernel. Las curvas $f = 0$ y $f = \pm 1$ salen de tu `dual_decision`.

# %% [markdown] tags=["en"]
# In these figures scikit-learn supplies only the $\lambda_i$, which it computes from your kernel
# matrix. The curves $f = 0$ and $f = \pm 1$ come from your `dual_decision`.

# %% tags=["illustration"]
plots.dual_fits(kernel_matrix, dual_decision, X_overlapping, labels, gamma=0.5, degree=2, r=1.0)

# %% [markdown] tags=["es"]
# ## 6. Elegir $C$ y $\gamma$
#
# Con el kernel RBF hay dos hiperparámetros: $C$ pone precio a las holguras, y $\gamma$ fija hasta
# dónde llega la influencia de cada punto (cuanto mayor, menos alcance).

# %% [markdown] tags=["en"]
# ## 6. Choosing $C$ and $\gamma$
#
# The RBF kernel leaves two hyperparameters: $C$ sets the price of slack, and $\gamma$ sets how far
# each point's influence reaches (the larger it is, the shorter the reach).

# %% tags=["illustration"]
plots.rbf_grid(X_overlapping, labels, Cs=[0.1, 1, 10], gammas=[0.1, 1, 10])

# %% [markdown] tags=["es"]
# La exactitud en entrenamiento premia al modelo que memoriza. La **validación cruzada** lo evita:
# divide los datos en 5 pliegues, entrena con cuatro, mide la exactitud en el otro, y promedia los
# cinco resultados.
#
# ### Tarea 6. La rejilla de validación cruzada
#
# Escribe `rbf_grid_scores(X, y, Cs, gammas)`. `X` tiene forma `(n, d)`, `y` tiene forma `(n,)`, y
# `Cs` y `gammas` son arrays de una dimensión, no siempre ordenados. Devuelve una matriz de forma
# `(len(Cs), len(gammas))`, con un error de 1e-6 como mucho. Su elemento `[i, j]` es la exactitud
# media (entre 0 y 1) de un `SVC` con kernel RBF, `Cs[i]` y `gammas[j]`.
#
# - Usa los pliegues de `cross_val_score` con `cv=5`, que son estratificados y no barajan las filas.
# - No escales los datos, y deja los demás hiperparámetros en su valor por defecto.

# %% [markdown] tags=["en"]
# Training accuracy rewards a model that memorises. **Cross-validation** avoids that: it divides the
# data into 5 folds, trains on four, measures the accuracy on the other, and averages the five
# results.
#
# ### Task 6. The cross-validation grid
#
# Write `rbf_grid_scores(X, y, Cs, gammas)`. `X` has shape `(n, d)`, `y` has shape `(n,)`, and `Cs`
# and `gammas` are one-dimensional arrays, not always sorted. Return a matrix of shape
# `(len(Cs), len(gammas))`, to within 1e-6. Its entry `[i, j]` is the mean accuracy (from 0 to 1) of
# an `SVC` with the RBF kernel, `Cs[i]` and `gammas[j]`.
#
# - Use the folds of `cross_val_score` with `cv=5`, which are stratified and not shuffled.
# - Do not scale the data, and leave the other hyperparameters at their defaults.


# %% tags=["answer", "partial"]
def rbf_grid_scores(X, y, Cs, gammas):
    return np.array(
        [
            [cross_val_score(SVC(C=C, gamma=gamma), X, y, cv=5).mean() for gamma in gammas]
            for C in Cs
        ]
    )


# %% tags=["illustration"]
plots.grid_scores(rbf_grid_scores, X_overlapping, labels, Cs=[0.1, 1, 10], gammas=[0.1, 1, 10])

# %% [markdown] tags=["es"]
# ### Pregunta 2. ¿Qué modelo eliges?
#
# Compara tu tabla con las nueve fronteras. ¿Qué pareja $(C, \gamma)$ acierta más en entrenamiento,
# y qué tal le va en validación cruzada? Explica la diferencia. ¿Qué pareja elegirías tú, y hasta
# qué punto te fías de una ventaja de 0.005 con 400 puntos?

# %% [markdown] tags=["en"]
# ### Question 2. Which model do you choose?
#
# Compare your table with the nine boundaries. Which pair $(C, \gamma)$ is most accurate in
# training, and how does it fare under cross-validation? Explain the difference. Which pair would
# you choose, and how far do you trust a lead of 0.005 with 400 points?

# %% [markdown] tags=["written:tuning"]
# es:
# $C = 10$, $\gamma = 10$ es la mejor en entrenamiento y de las peores en validación cruzada. Su
# corto alcance y sus holguras caras le dejan dibujar islas alrededor de puntos sueltos, que no
# sirven con datos nuevos. Cualquiera de los modelos suaves con exactitud alta es una buena
# elección: 0.005 son dos puntos de 400, muy por debajo del error típico de unos 0.015, así que
# conviene el más sencillo.
#
# - [+3] Respuesta completa y correcta.
# - [+1] Identificas la mejor pareja en entrenamiento, y que valida mal.
# - [+1] Explicas la diferencia por el sobreajuste de sus islas.
# - [+1] Justificas tu elección, y ves que 0.005 cabe en el azar.
# en:
# $C = 10$, $\gamma = 10$ is best in training and among the worst under cross-validation. Its short
# reach and dear slack let it draw islands round single points, which do not carry over to new data.
# Any of the smooth models with a high score is a sound choice: 0.005 is two points out of 400, well
# under the standard error of about 0.015, so prefer the simpler model.
#
# - [+3] Complete and correct.
# - [+1] You identify the best pair in training, and that it validates badly.
# - [+1] You explain the difference by the overfitting of its islands.
# - [+1] You justify your choice, and see that 0.005 is within chance.
