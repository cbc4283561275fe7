# %% [markdown] tags=["es"]
# # Árboles de decisión
#
# Un árbol de decisión clasifica haciendo preguntas sencillas, una tras otra: «¿mide el pétalo más
# de 2.5 cm?». Todo el aprendizaje consiste en elegir bien cada pregunta. En esta práctica vas a:
#
# 1. medir lo mezcladas que están las clases, con el índice de Gini y con la entropía;
# 2. programar la búsqueda del mejor corte, que es el corazón del algoritmo;
# 3. entrenar árboles con scikit-learn, leerlos y ver cuándo sobreajustan;
# 4. dibujar las regiones en que un árbol divide el plano.
#
# **Cómo trabajar.** Ejecuta las celdas en orden y sustituye cada `...` por tu código. La celda
# `grader.check` pasa los tests públicos; la nota incluye además tests ocultos con otros datos, así
# que cada función debe usar sus argumentos y no las variables del cuaderno. En todas las tareas
# los datos llegan como arrays de NumPy, y **las etiquetas son enteros no negativos, de cualquier
# número de clases y no siempre consecutivos** (por ejemplo, 2, 5 y 7).

# %% [markdown] tags=["en"]
# # Decision trees
#
# A decision tree classifies by asking simple questions, one after another: "is the petal longer
# than 2.5 cm?". All the learning lies in choosing each question well. In this assignment you will:
#
# 1. measure how mixed the classes are, with the Gini index and with entropy;
# 2. program the search for the best split, which is the heart of the algorithm;
# 3. train trees with scikit-learn, read them and see when they overfit;
# 4. draw the regions into which a tree divides the plane.
#
# **How to work.** Run the cells in order and replace each `...` with your code. The `grader.check`
# cell runs the public tests; your grade also counts hidden tests on other data, so each function
# must use its arguments and not the notebook's variables. In every task the data arrive as NumPy
# arrays, and **labels are non-negative integers, from any number of classes and not always
# consecutive** (2, 5 and 7, for example).

# %% tags=["setup"]
import tarealab

grader, plots = tarealab.start("trees", "en")

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

# %% [markdown] tags=["es"]
# ## 1. Veinte puntos y un corte
#
# Empezamos con un problema que cabe en un dibujo: 20 puntos, dos características y dos clases. Un
# **corte** elige una característica $j$ (la columna $j$ de `X`, contando desde 0) y un umbral $t$.
# Los puntos con $x_j \le t$ van al lado izquierdo, y los demás, al derecho.
#
# Aquí tienes tres cortes candidatos. Antes de calcular nada: ¿cuál elegirías, y por qué?

# %% [markdown] tags=["en"]
# ## 1. Twenty points and a split
#
# We start with a problem that fits in one picture: 20 points, two features and two classes. A
# **split** picks a feature $j$ (column $j$ of `X`, counting from 0) and a threshold $t$. Points
# with $x_j \le t$ go to the left side, and the rest go to the right.
#
# Here are three candidate splits. Before you compute anything: which would you choose, and why?

# %%
X_toy = np.column_stack(
    [
        [0.8, 1.3, 1.9, 2.4, 2.9, 3.4, 3.9, 4.4, 6.3, 8.1]
        + [1.6, 3.1, 5.2, 5.7, 6.0, 6.8, 7.3, 7.7, 8.6, 9.2],
        [3.1, 5.9, 1.4, 4.4, 6.6, 2.3, 5.2, 3.7, 0.9, 1.7]
        + [8.7, 8.1, 6.2, 3.4, 7.6, 4.8, 9.0, 2.8, 7.1, 4.1],
    ]
)
y_toy = np.repeat([0, 1], 10)

# %% tags=["illustration"]
plots.candidate_cuts(X_toy, y_toy, [(0, 2.65), (0, 4.8), (1, 5.55)])

# %% [markdown] tags=["es"]
# ## 2. Medir la impureza
#
# Un buen corte deja a cada lado un grupo casi **puro**, con una sola clase. Si $p_k$ es la
# proporción de la clase $k$ en un grupo, las dos medidas habituales de impureza son
#
# $$G = 1 - \sum_k p_k^2 \qquad\qquad H = -\sum_k p_k \log_2 p_k .$$
#
# El **índice de Gini** $G$ es la probabilidad de que dos puntos del grupo, sacados al azar con
# reemplazo, sean de clases distintas. La **entropía** $H$ mide, en bits, la incertidumbre sobre la
# clase de un punto. Ambas valen 0 en un grupo puro y son máximas cuando todas las clases son igual
# de frecuentes.
#
# ### Tarea 1. El índice de Gini
#
# Escribe `gini(y)`. Recibe las etiquetas `y`, de forma `(n,)` con $n \ge 1$, y devuelve el número
# $G$, con un error de 1e-6 como mucho. Por ejemplo, `[0, 0, 0, 1]` da $1 - (9/16 + 1/16) = 0.375$.
# Te puede servir `np.unique`, que también sabe contar.

# %% [markdown] tags=["en"]
# ## 2. Measuring impurity
#
# A good split leaves on each side a group that is nearly **pure**, with a single class. If $p_k$ is
# the proportion of class $k$ in a group, the two usual measures of impurity are
#
# $$G = 1 - \sum_k p_k^2 \qquad\qquad H = -\sum_k p_k \log_2 p_k .$$
#
# The **Gini index** $G$ is the probability that two points of the group, drawn at random with
# replacement, belong to different classes. The **entropy** $H$ measures, in bits, the uncertainty
# about a point's class. Both are 0 for a pure group, and greatest when all the classes are equally
# frequent.
#
# ### Task 1. The Gini index
#
# Write `gini(y)`. It takes the labels `y`, of shape `(n,)` with $n \ge 1$, and returns the number
# $G$, to within 1e-6. For example, `[0, 0, 0, 1]` gives $1 - (9/16 + 1/16) = 0.375$. You may want
# `np.unique`, which can also count.


# %% tags=["answer", "partial"]
def gini(y):
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return 1 - np.sum(shares**2)


# %% [markdown] tags=["es"]
# ### Tarea 2. La entropía
#
# Escribe `entropy(y)`. Recibe las etiquetas `y`, de forma `(n,)` con $n \ge 1$, y devuelve el
# número $H$ **en bits** (logaritmo en base 2), con un error de 1e-6 como mucho. Una clase que no
# aparece no aporta nada: por convenio, $0 \log_2 0 = 0$.

# %% [markdown] tags=["en"]
# ### Task 2. Entropy
#
# Write `entropy(y)`. It takes the labels `y`, of shape `(n,)` with $n \ge 1$, and returns the
# number $H$ **in bits** (base-2 logarithm), to within 1e-6. A class that does not appear adds
# nothing: by convention, $0 \log_2 0 = 0$.


# %% tags=["answer", "partial"]
def entropy(y):
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(shares * np.log2(shares))


# %% [markdown] tags=["es"]
# Así se comportan tus dos funciones con dos clases. Las curvas tienen casi la misma forma, y por
# eso suelen elegir el mismo corte, aunque no siempre. A partir de aquí usaremos el índice de Gini.

# %% [markdown] tags=["en"]
# This is how your two functions behave with two classes. The curves have nearly the same shape, so
# they usually choose the same split, though not always. From here on we use the Gini index.

# %% tags=["illustration"]
plots.impurities(gini, entropy)

# %% [markdown] tags=["es"]
# ## 3. Elegir el corte
#
# Dejar puro un lado con un solo punto no tiene mérito. Por eso el **coste** de un corte pondera la
# impureza de cada lado por su tamaño. Si de los $n$ puntos quedan $n_L$ a la izquierda y $n_R$ a la
# derecha,
#
# $$J = \frac{n_L}{n}\, G_L + \frac{n_R}{n}\, G_R .$$
#
# ### Tarea 3. El coste de un corte
#
# Escribe `split_cost(x, y, threshold)`, que devuelve el número $J$ con un error de 1e-6 como mucho.
#
# - `x` es una sola característica e `y` son las etiquetas, ambas de forma `(n,)` y sin ordenar.
# - El lado izquierdo es `x <= threshold`: un punto que cae justo en el umbral va a la izquierda.
# - Un lado puede quedar vacío, y entonces aporta 0 a la suma.

# %% [markdown] tags=["en"]
# ## 3. Choosing the split
#
# There is no merit in making a side pure by leaving one point in it. So the **cost** of a split
# weights each side's impurity by its size. If $n_L$ of the $n$ points fall on the left and $n_R$ on
# the right,
#
# $$J = \frac{n_L}{n}\, G_L + \frac{n_R}{n}\, G_R .$$
#
# ### Task 3. The cost of a split
#
# Write `split_cost(x, y, threshold)`, which returns the number $J$ to within 1e-6.
#
# - `x` is a single feature and `y` holds the labels, both of shape `(n,)` and unsorted.
# - The left side is `x <= threshold`: a point exactly on the threshold goes left.
# - A side may be empty, and then it adds 0 to the sum.


# %% tags=["answer", "partial"]
def split_cost(x, y, threshold):
    left = x <= threshold
    return sum(len(side) * gini(side) for side in (y[left], y[~left]) if len(side)) / len(y)


# %% tags=["illustration"]
plots.cost_curves(split_cost, X_toy, y_toy)

# %% [markdown] tags=["es"]
# El coste es una función escalonada: solo cambia cuando el umbral pasa por un dato. Basta, pues,
# con probar un umbral entre cada dos valores distintos consecutivos de cada característica.
#
# ### Tarea 4. El mejor corte
#
# Escribe `best_split(X, y)`. Recibe `X`, de forma `(n, d)`, e `y`, de forma `(n,)`, y devuelve
# `feature, threshold`: el índice de la columna (de 0 a `d - 1`) y el umbral del corte
# `X[:, feature] <= threshold` de **menor coste** $J$ entre todos los posibles.
#
# - Si hay empate, vale cualquiera de los mejores cortes, y vale cualquier umbral que reparta los
#   puntos de la misma manera.
# - El mínimo debe ser exacto: una rejilla fija de umbrales, o redondear el umbral, puede fallar.
# - Una columna puede tener valores repetidos, y un lado puede quedarse con un solo punto.
# - Puedes suponer que algún corte reduce la impureza.

# %% [markdown] tags=["en"]
# The cost is a step function: it changes only when the threshold passes a data point. So it is
# enough to try one threshold between each two consecutive distinct values of each feature.
#
# ### Task 4. The best split
#
# Write `best_split(X, y)`. It takes `X`, of shape `(n, d)`, and `y`, of shape `(n,)`, and returns
# `feature, threshold`: the column index (from 0 to `d - 1`) and the threshold of the split
# `X[:, feature] <= threshold` with the **least cost** $J$ of all.
#
# - If there is a tie, any of the best splits is right, and so is any threshold that divides the
#   points in the same way.
# - The minimum must be exact: a fixed grid of thresholds, or a rounded threshold, can miss it.
# - A column may hold repeated values, and a side may be left with a single point.
# - You may assume that some split lowers the impurity.


# %% tags=["answer", "partial"]
def best_split(X, y):
    candidates = []
    for feature, x in enumerate(X.T):
        values = np.unique(x)
        for threshold in (values[:-1] + values[1:]) / 2:
            candidates.append((split_cost(x, y, threshold), feature, threshold))
    return min(candidates)[1:]


# %% [markdown] tags=["es"]
# Un árbol no es más que este paso repetido: se corta, y se vuelve a buscar el mejor corte dentro de
# cada lado que aún no es puro. La **profundidad** es el número máximo de preguntas encadenadas. El
# algoritmo (CART) es *voraz*: nunca revisa un corte anterior. Míralo crecer con tu función:

# %% [markdown] tags=["en"]
# A tree is just this step repeated: split, then look for the best split again inside each side that
# is not yet pure. The **depth** is the greatest number of questions in a row. The algorithm (CART)
# is *greedy*: it never revisits an earlier split. Watch it grow with your function:

# %% tags=["illustration"]
plots.growing_tree(best_split, X_toy, y_toy)

# %% [markdown] tags=["es"]
# ## 4. Un árbol para las flores de iris
#
# El conjunto *iris* tiene 150 flores de tres especies, con el largo y el ancho del sépalo y del
# pétalo. Apartamos un tercio para medir la exactitud con flores que el árbol no ha visto. No hace
# falta escalar las características, porque un corte solo depende del orden de los valores.

# %% [markdown] tags=["en"]
# ## 4. A tree for the irises
#
# The *iris* data set has 150 flowers of three species, with the length and width of the sepal and
# of the petal. We set a third aside to measure accuracy on flowers that the tree has not seen. The
# features need no scaling, because a split depends only on the order of the values.

# %%
X_iris, y_iris = load_iris(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X_iris, y_iris, test_size=0.33, random_state=42)

# %% tags=["illustration"]
plots.iris_features(X_train, y_train)

# %% [markdown] tags=["es"]
# Este es el árbol de profundidad 2 que encuentra scikit-learn. Cada nodo muestra su pregunta (si se
# cumple, se sigue por la izquierda), su índice de Gini, cuántas flores le llegan (`samples`),
# cuántas son de cada especie (`value`) y la especie mayoritaria (`class`), que es la que predice.

# %% [markdown] tags=["en"]
# This is the tree of depth 2 that scikit-learn finds. Each node shows its question (if it holds, go
# left), its Gini index, how many flowers reach it (`samples`), how many are of each species
# (`value`) and the majority species (`class`), which is the one that it predicts.

# %% tags=["illustration"]
plots.iris_tree(DecisionTreeClassifier(max_depth=2, random_state=0).fit(X_train, y_train))

# %% [markdown] tags=["es"]
# Cada corte reduce la impureza, ponderada por el número de puntos, en $n\,G - n_L G_L - n_R G_R$.
# La **importancia** de una característica es la suma de las reducciones de los cortes que la usan,
# normalizada para que entre todas sumen 1.
#
# ### Tarea 5. Entrenar y evaluar
#
# Escribe `fit_tree(X_train, y_train, X_test, y_test, max_depth)`. Ajusta un
# `DecisionTreeClassifier` con esa profundidad máxima (un entero, o `None` para no limitarla), solo
# con los datos de entrenamiento y sin escalarlos. Deja los demás hiperparámetros en su valor por
# defecto. `X_train` tiene forma `(n, d)` y `X_test`, `(m, d)`; hay una etiqueta por fila.
#
# Devuelve `train_accuracy, test_accuracy, importances`, con un error de 1e-6 como mucho:
#
# - la fracción de aciertos (entre 0 y 1) en entrenamiento y en prueba;
# - las importancias, de forma `(d,)` y en el orden de las columnas, que el árbol ajustado guarda en
#   `feature_importances_`.
#
# scikit-learn deshace al azar los empates entre cortes. Vale cualquier `random_state`, o ninguno.

# %% [markdown] tags=["en"]
# Each split lowers the impurity, weighted by the number of points, by $n\,G - n_L G_L - n_R G_R$.
# A feature's **importance** is the sum of these drops over the splits that use it, normalised so
# that all the features add up to 1.
#
# ### Task 5. Train and evaluate
#
# Write `fit_tree(X_train, y_train, X_test, y_test, max_depth)`. Fit a `DecisionTreeClassifier` with
# that maximum depth (an integer, or `None` for no limit) to the training data alone, unscaled.
# Leave the other hyperparameters at their defaults. `X_train` has shape `(n, d)` and `X_test` has
# shape `(m, d)`; there is one label for each row.
#
# Return `train_accuracy, test_accuracy, importances`, to within 1e-6:
#
# - the fraction of right predictions (from 0 to 1) on the training set and on the test set;
# - the importances, of shape `(d,)` and in column order, which the fitted tree keeps in
#   `feature_importances_`.
#
# scikit-learn breaks ties between splits at random. Any `random_state`, or none, is right.


# %% tags=["answer", "partial"]
def fit_tree(X_train, y_train, X_test, y_test, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test), tree.feature_importances_


# %% tags=["illustration"]
plots.importances(fit_tree, X_train, y_train, X_test, y_test, max_depth=2)

# %% [markdown] tags=["es"]
# ### Pregunta 1. ¿Qué variable importa?
#
# Con profundidad 2, según cómo caiga un empate, las importancias salen $(0, 0, 0.56, 0.44)$ o
# $(0, 0, 0, 1)$, con el mismo acierto. Usa los histogramas y el árbol para explicar qué dos cortes
# empatan y por qué. ¿Demuestra una importancia de 0 que una variable no informa sobre la especie?

# %% [markdown] tags=["en"]
# ### Question 1. Which feature matters?
#
# At depth 2, depending on how a tie falls, the importances come out as $(0, 0, 0.56, 0.44)$ or as
# $(0, 0, 0, 1)$, with the same accuracy. Use the histograms and the tree to explain which two
# splits tie, and why. Does an importance of 0 prove that a feature says nothing about the species?

# %% [markdown] tags=["written:importances"]
# es:
# En la raíz, largo del pétalo <= 2.45 y ancho del pétalo <= 0.8 separan exactamente a setosa: es la
# misma partición, y por tanto el mismo coste. El segundo corte usa siempre el ancho, así que el
# largo recibe toda la reducción de la raíz o nada. Una importancia de 0 solo dice que este árbol no
# usó la característica: una muy informativa puede quedar tapada por otra correlacionada con ella.
#
# - [+3] Respuesta completa y correcta.
# - [+1] Identificas los dos cortes que empatan, y que dan la misma partición.
# - [+1] Explicas cómo reparte el empate las importancias.
# - [+1] Ves que una importancia de 0 no prueba que la característica no informe.
# en:
# At the root, petal length <= 2.45 and petal width <= 0.8 both separate setosa exactly: the same
# partition, so the same cost. The second split always uses petal width, so length gets either the
# whole of the root's drop or nothing. An importance of 0 says only that this tree did not use the
# feature: a highly informative one can be masked by another that is correlated with it.
#
# - [+3] Complete and correct.
# - [+1] You identify the two splits that tie, and that they give the same partition.
# - [+1] You explain how the tie shares out the importances.
# - [+1] You see that an importance of 0 does not prove that a feature says nothing.

# %% [markdown] tags=["es"]
# ## 5. Las regiones de decisión
#
# Con solo dos características podemos ver el clasificador entero: basta con pedirle una predicción
# en cada nodo de una rejilla fina. `xx, yy = np.meshgrid(xs, ys)` da dos matrices de la misma
# forma, y el nodo `[i, j]` de la rejilla es el punto `(xx[i, j], yy[i, j])`.
#
# ### Tarea 6. La superficie de decisión
#
# Escribe `decision_surface(X, y, pair, xx, yy, max_depth)`. `X` tiene forma `(n, d)`, `y` tiene
# forma `(n,)` y `pair` es una lista con dos índices de columna, como `[0, 2]` o `[3, 1]`.
#
# - Entrena un árbol como el de la tarea 5 con todas las filas, pero **solo esas dos columnas**,
#   sin escalar. `max_depth` es un entero o `None`, y vale cualquier `random_state`.
# - `xx` lleva los valores de la columna `pair[0]`, e `yy`, los de `pair[1]`. La rejilla no tiene
#   por qué ser cuadrada.
# - Devuelve la etiqueta predicha en cada nodo, en un array **con la forma de `xx`**.

# %% [markdown] tags=["en"]
# ## 5. The decision regions
#
# With only two features we can see the whole classifier: just ask it for a prediction at each node
# of a fine grid. `xx, yy = np.meshgrid(xs, ys)` gives two matrices of the same shape, and node
# `[i, j]` of the grid is the point `(xx[i, j], yy[i, j])`.
#
# ### Task 6. The decision surface
#
# Write `decision_surface(X, y, pair, xx, yy, max_depth)`. `X` has shape `(n, d)`, `y` has shape
# `(n,)`, and `pair` is a list of two column indices, such as `[0, 2]` or `[3, 1]`.
#
# - Fit a tree like that of task 5 to all the rows, but to **those two columns only**, unscaled.
#   `max_depth` is an integer or `None`, and any `random_state` is right.
# - `xx` holds the values of column `pair[0]`, and `yy` those of `pair[1]`. The grid need not be
#   square.
# - Return the predicted label at each node, in an array **shaped like `xx`**.


# %% tags=["answer", "partial"]
def decision_surface(X, y, pair, xx, yy, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth).fit(X[:, pair], y)
    return tree.predict(np.column_stack([xx.ravel(), yy.ravel()])).reshape(xx.shape)


# %% [markdown] tags=["es"]
# Estas son tus superficies para los seis pares de características. Prueba con otras profundidades.

# %% [markdown] tags=["en"]
# Here are your surfaces for all six pairs of features. Try other depths too.

# %% tags=["illustration"]
plots.pair_surfaces(decision_surface, X_iris, y_iris, max_depth=3)

# %% [markdown] tags=["es"]
# ## 6. ¿Hasta dónde dejarlo crecer?
#
# Con el pétalo, el problema es fácil. Pongámoslo difícil: usamos solo las dos medidas del sépalo,
# en las que dos de las especies se solapan, y dejamos que el árbol crezca.

# %% [markdown] tags=["en"]
# ## 6. How far should it grow?
#
# With the petal, the problem is easy. Let us make it hard: we use only the two sepal measurements,
# in which two of the species overlap, and let the tree grow.

# %% tags=["illustration"]
plots.overfitting(fit_tree, decision_surface, X_train[:, :2], y_train, X_test[:, :2], y_test)

# %% [markdown] tags=["es"]
# Es tentador quedarse con la profundidad que más acierta en test. Pero entonces esas flores habrían
# intervenido en la elección, y su exactitud ya no mediría qué pasa con flores nuevas.
#
# Para comparar modelos se aparta un **conjunto de validación**: una parte de los datos de
# entrenamiento que no se usa al ajustar y en la que se mide cada candidato. Con pocos datos es
# mejor la **validación cruzada**: se reparten en $k$ pliegues, cada uno sirve de validación una vez
# mientras se ajusta con los demás, y se promedian las $k$ exactitudes. Así se valida un árbol:

# %% [markdown] tags=["en"]
# It is tempting to keep the depth that does best on the test set. But those flowers would then have
# taken part in the choice, and their accuracy would no longer measure what happens with new ones.
#
# To compare models, we set aside a **validation set**: a part of the training data that is left out
# of the fit, and on which each candidate is scored. With few data, **cross-validation** is better:
# split them into $k$ folds, let each be the validation set once while the others are fitted, and
# average the $k$ accuracies. This is how one tree is validated:

# %% tags=["illustration"]
plots.validation_folds(X_train[:, :2], y_train, max_depth=3)

# %% [markdown] tags=["es"]
# ### Pregunta 2. La profundidad
#
# Describe cómo cambian con la profundidad el acierto en entrenamiento y el acierto en test, y
# relaciónalo con la forma de las regiones. ¿Por qué ni el árbol sin límite acierta todas las flores
# de entrenamiento? ¿Cómo elegirías la profundidad sin mirar el conjunto de test?

# %% [markdown] tags=["en"]
# ### Question 2. Depth
#
# Describe how the training accuracy and the test accuracy change with depth, and relate this to the
# shape of the regions. Why does even the unlimited tree miss some training flowers? How would you
# choose the depth without looking at the test set?

# %% [markdown] tags=["written:depth"]
# es:
# La exactitud en entrenamiento sube con la profundidad, mientras que la de prueba alcanza su máximo
# pronto y después baja: el árbol profundo recorta cajas finas alrededor de flores sueltas, que
# ajustan el ruido. No llega a 1 porque hay flores de especies distintas con las mismas dos medidas
# del sépalo, y ningún corte las separa. La profundidad se elige por validación cruzada, o con un
# conjunto de validación, dentro de los datos de entrenamiento; el de prueba se reserva para una
# sola medida final.
#
# - [+3] Respuesta completa y correcta.
# - [+1] Describes las dos curvas, y relacionas el sobreajuste con las regiones.
# - [+1] Ves que hay flores de especies distintas con las mismas medidas.
# - [+1] Eliges la profundidad validando dentro de los datos de entrenamiento.
# en:
# Training accuracy rises with depth, while test accuracy peaks at a small depth and then falls: the
# deep tree carves thin boxes round single flowers, which fit noise. It stays below 1 because some
# flowers of different species have the same two sepal measurements, and no split can part them.
# Choose the depth by cross-validation, or a validation set, within the training data, and keep the
# test set for one final measurement.
#
# - [+3] Complete and correct.
# - [+1] You describe both curves, and relate the overfitting to the regions.
# - [+1] You see that some flowers of different species have the same measurements.
# - [+1] You choose the depth by validating within the training data.
