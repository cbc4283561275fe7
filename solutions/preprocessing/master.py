# %% [markdown] tags=["es"]
# # Preprocesamiento: nulos, escalado y PCA
#
# Los datos reales llegan con huecos, con texto donde hacen falta números y con columnas
# redundantes. En esta práctica prepararás un conjunto de biopsias de mama hasta poder
# verlo entero en un plano.
#
# Al terminar sabrás:
#
# - distinguir los tipos de aprendizaje y explicar para qué se aparta un conjunto de prueba;
# - eliminar o imputar los valores que faltan;
# - codificar etiquetas y estandarizar columnas, sin fugas de información;
# - deducir, programar e interpretar el análisis de componentes principales (PCA).
#
# Ejecuta las celdas en orden y sustituye cada `...` por tu código, sin cambiar el nombre ni los
# parámetros de las funciones. Cada `grader.check` ejecuta los tests públicos. La nota incluye
# también tests ocultos con otros datos, así que trabaja siempre con los argumentos que recibes.
# Los arrays te llegan como arrays de NumPy, y puedes resolver las tareas con NumPy, pandas o
# scikit-learn.

# %% [markdown] tags=["en"]
# # Preprocessing: nulls, scaling and PCA
#
# Real data arrive with holes, with text where numbers are needed, and with redundant
# columns. In this lab you will prepare a set of breast biopsies until you can see all of it on a
# plane.
#
# By the end you will be able to:
#
# - tell the kinds of learning apart, and explain why a test set is held out;
# - drop or impute missing values;
# - encode labels and standardise columns, with no data leakage;
# - derive, program and interpret principal component analysis (PCA).
#
# Run the cells in order and replace each `...` with your code, keeping the functions' names and
# parameters. Each `grader.check` runs the public tests. Your grade also counts hidden tests on
# other data, so always work from the arguments you are given. Arrays reach you as NumPy arrays,
# and you may solve the tasks with NumPy, pandas or scikit-learn.

# %% tags=["setup"]
import tarealab

grader, plots = tarealab.start("preprocessing", "en")

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

BIOPSIES = "data/breast_cancer_conNulos.csv"

# %% [markdown] tags=["es"]
# ## 1. Aprender de los datos
#
# Organizamos los datos en una matriz $X$ con $n$ filas (los ejemplos) y $d$ columnas (las
# características).
#
# - En el **aprendizaje supervisado**, cada fila viene con una respuesta $y$ que queremos predecir.
#   Si es una cantidad, como el tamaño de un tumor, el problema es de **regresión**. Si es una
#   categoría, como benigno o maligno, es de **clasificación**.
# - En el **aprendizaje no supervisado** no hay $y$. Buscamos estructura en $X$: grupos de filas
#   parecidas o, como hace PCA, unas pocas direcciones que la resuman.
#
# Un modelo sirve si acierta con casos que no ha visto. Por eso se ajusta con un **conjunto de
# entrenamiento** y se evalúa con un **conjunto de prueba**, apartado desde el principio.

# %% [markdown] tags=["en"]
# ## 1. Learning from data
#
# We lay the data out as a matrix $X$ with $n$ rows (the examples) and $d$ columns (the features).
#
# - In **supervised learning**, each row comes with a response $y$ that we want to predict. If it is
#   a quantity, such as a tumour's size, the problem is **regression**. If it is a category, such
#   as benign or malignant, it is **classification**.
# - In **unsupervised learning** there is no $y$. We look for structure in $X$: groups of similar
#   rows or, as PCA does, a few directions that sum it up.
#
# A model is useful if it gets unseen cases right. So it is fitted to a **training set** and scored
# on a **test set**, held out from the start.

# %% tags=["illustration"]
plots.kinds_of_learning()

# %% [markdown] tags=["es"]
# ## 2. Los datos y sus huecos
#
# El archivo describe 699 biopsias de mama. Cada una tiene nueve características de sus células,
# puntuadas de 1 a 10, y un diagnóstico, `diagnose`: 0 si el tumor es benigno y 1 si es maligno.
#
# > Datos recogidos y etiquetados por el Dr. William H. Wolberg (Hospitales de la Universidad de
# > Wisconsin, Madison): *Breast Cancer Wisconsin (Original)*, 1990, UCI Machine Learning
# > Repository, doi:10.24432/C5HP4Z, licencia CC BY 4.0. Esta copia procede de la tabla `biopsy` del
# > paquete MASS de R; omite el identificador, renombra las columnas y codifica el diagnóstico.
#
# Mira la columna `bare_nuclei` en estas filas. Un campo vacío se lee como `NaN`:

# %% [markdown] tags=["en"]
# ## 2. The data and their holes
#
# The file describes 699 breast biopsies. Each has nine features of its cells, scored from 1 to 10,
# and a diagnosis, `diagnose`: 0 if the tumour is benign and 1 if it is malignant.
#
# > Data collected and labelled by Dr. William H. Wolberg (University of Wisconsin Hospitals,
# > Madison): *Breast Cancer Wisconsin (Original)*, 1990, UCI Machine Learning Repository,
# > doi:10.24432/C5HP4Z, licence CC BY 4.0. This copy comes from the `biopsy` table of R's MASS
# > package; it leaves out the sample id, renames the columns and encodes the diagnosis.
#
# Look at the column `bare_nuclei` in these rows. An empty field is read as `NaN`:

# %% tags=["illustration"]
pd.read_csv(BIOPSIES).iloc[20:26]

# %% tags=["illustration"]
plots.holes(BIOPSIES)

# %% [markdown] tags=["es"]
# ### Tarea 1. Eliminar las filas incompletas
#
# Cuando hay pocos huecos, lo más sencillo es prescindir de sus filas.
#
# Escribe `load_clean(path)`, que lee el CSV de la ruta `path` y devuelve `X, y` **sin las filas a
# las que les falte algún valor**: `X`, de forma `(n, 9)`, con las características, e `y`, de forma
# `(n,)`, con la columna `diagnose`. Conserva los valores, que son enteros, el orden de filas y
# columnas, y las filas repetidas.
#
# Los tests usan también otros archivos con la misma cabecera. En ellos puede haber campos vacíos
# en cualquier columna, incluida `diagnose`, y un 0 es un valor como cualquier otro.

# %% [markdown] tags=["en"]
# ### Task 1. Drop the incomplete rows
#
# When there are few holes, the simplest cure is to do without their rows.
#
# Write `load_clean(path)`, which reads the CSV at `path` and returns `X, y` **without the rows that
# lack any value**: `X`, of shape `(n, 9)`, with the features, and `y`, of shape `(n,)`, with the
# column `diagnose`. Keep the values, which are whole numbers, the order of rows and columns, and
# repeated rows.
#
# The tests also use other files with the same header. These may have empty fields in any column,
# `diagnose` included, and a 0 is a value like any other.


# %% tags=["answer", "partial"]
def load_clean(path):
    table = pd.read_csv(path).dropna()
    return table.drop(columns="diagnose").to_numpy(float), table["diagnose"].to_numpy(int)


# %% tags=["illustration"]
plots.features_by_diagnosis(load_clean, BIOPSIES)

# %% [markdown] tags=["es"]
# ### Tarea 2. Imputar
#
# Al eliminar una fila perdemos también los valores que sí tenía. La alternativa es **imputar**:
# rellenar cada hueco con una estimación. Las más simples son la media de su columna y la mediana,
# a la que afectan menos los valores extremos.
#
# Escribe `impute(X, strategy)`. `X` es un array `(n, d)` de números reales con `NaN` en los huecos,
# y cada columna tiene al menos un valor conocido. Devuelve un array `(n, d)` igual a `X` salvo en
# los `NaN`, que sustituyes por la media (si `strategy` es `"mean"`) o la mediana (si es
# `"median"`) de los valores conocidos de **su columna**. La mediana de un número par de valores es
# la media de los dos centrales. Tolerancia: 1e-6.

# %% [markdown] tags=["en"]
# ### Task 2. Impute
#
# Dropping a row also loses the values it did have. The alternative is to **impute**: fill each hole
# with an estimate. The simplest are its column's mean, and its median, which extreme values affect
# less.
#
# Write `impute(X, strategy)`. `X` is an array `(n, d)` of floats with `NaN` in the holes, and each
# column has at least one known value. Return an array `(n, d)` equal to `X` except at each `NaN`,
# which you replace with the mean (if `strategy` is `"mean"`) or the median (if it is `"median"`) of
# the known values of **its column**. The median of an even number of values is the mean of the
# middle two. Tolerance: 1e-6.


# %% tags=["answer", "partial"]
def impute(X, strategy):
    centre = np.nanmean if strategy == "mean" else np.nanmedian
    return np.where(np.isnan(X), centre(X, axis=0), X)


# %% [markdown] tags=["es"]
# Así, todos los huecos de una columna reciben el mismo valor, digan lo que digan las demás. La
# **imputación por regresión** sí las aprovecha: con las filas completas ajusta un modelo que
# predice la columna $j$ a partir de las otras,
#
# $$\hat{x}_j = b + \sum_{l \ne j} w_l \, x_l,$$
#
# y rellena cada hueco con su predicción. Para comparar los tres métodos, tapamos 100 valores
# conocidos de `bare_nuclei`, que hacen de conjunto de prueba, e intentamos recuperarlos:

# %% [markdown] tags=["en"]
# That gives all the holes in a column the same value, whatever the other columns say. **Imputation
# by regression** does use them: on the complete rows it fits a model that predicts column $j$ from
# the others,
#
# $$\hat{x}_j = b + \sum_{l \ne j} w_l \, x_l,$$
#
# and fills each hole with its prediction. To compare the three methods, we cover up 100 known
# values of `bare_nuclei`, which serve as a test set, and try to recover them:

# %% tags=["illustration"]
plots.imputations(load_clean, impute, BIOPSIES)

# %% [markdown] tags=["es"]
# ## 3. Codificar y escalar
#
# ### Tarea 3. De etiquetas a números
#
# Nuestro diagnóstico ya es 0 o 1, pero las clases suelen venir escritas con palabras.
#
# Escribe `encode_labels(labels)`. `labels` es un array `(n,)` de textos o de números. Devuelve un
# array `(n,)` con la posición de cada etiqueta, contando desde 0, entre las etiquetas distintas
# **ordenadas**. Por ejemplo, `["b", "c", "a", "b"]` da `[1, 2, 0, 1]`. El orden es el de `sorted`:
# los números, por su valor; los textos, por el código de sus caracteres, que pone `"Z"` antes que
# `"a"` (`"B"` y `"b"` son etiquetas distintas).

# %% [markdown] tags=["en"]
# ## 3. Encoding and scaling
#
# ### Task 3. From labels to numbers
#
# Our diagnosis is already 0 or 1, but classes often come written as words.
#
# Write `encode_labels(labels)`. `labels` is an array `(n,)` of strings or of numbers. Return an
# array `(n,)` with each label's position, counting from 0, among the **sorted** distinct labels.
# For example, `["b", "c", "a", "b"]` gives `[1, 2, 0, 1]`. The order is that of `sorted`: numbers
# by value, and strings by their characters' codes, which put `"Z"` before `"a"` (`"B"` and `"b"`
# are different labels).


# %% tags=["answer", "partial"]
def encode_labels(labels):
    return np.unique(labels, return_inverse=True)[1]


# %% [markdown] tags=["es"]
# ### Tarea 4. Estandarizar
#
# En cualquier método basado en distancias o en varianzas manda la columna más dispersa, aunque solo
# lo sea por estar en milímetros y no en metros. **Estandarizar** las pone a todas en pie de
# igualdad:
#
# $$z_{ij} = \frac{x_{ij} - \mu_j}{\sigma_j}, \qquad \mu_j = \frac{1}{n} \sum_i x_{ij}, \qquad
# \sigma_j = \sqrt{\frac{1}{n} \sum_i (x_{ij} - \mu_j)^2}.$$
#
# Escribe `standardize(X)`. `X` es un array `(n, d)` de números reales, sin `NaN` ni columnas
# constantes. Devuelve el array `(n, d)` de los $z_{ij}$, con tolerancia 1e-6. Usa la desviación
# típica **poblacional**: el divisor es $n$, no $n - 1$.

# %% [markdown] tags=["en"]
# ### Task 4. Standardise
#
# In any method based on distances or variances the most spread-out column rules, even if it is only
# so for being in millimetres rather than metres. **Standardising** puts them all on an equal
# footing:
#
# $$z_{ij} = \frac{x_{ij} - \mu_j}{\sigma_j}, \qquad \mu_j = \frac{1}{n} \sum_i x_{ij}, \qquad
# \sigma_j = \sqrt{\frac{1}{n} \sum_i (x_{ij} - \mu_j)^2}.$$
#
# Write `standardize(X)`. `X` is an array `(n, d)` of floats, with no `NaN` and no constant column.
# Return the array `(n, d)` of the $z_{ij}$, to 1e-6. Use the **population** standard deviation: the
# divisor is $n$, not $n - 1$.


# %% tags=["answer", "partial"]
def standardize(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


# %% [markdown] tags=["es"]
# Las nueve columnas de las biopsias ya comparten escala, así que lo veremos mejor con otros datos:
# 178 vinos de tres variedades, con 13 medidas químicas. La prolina ronda los 750 mg/l y el tono, 1.
# Mira qué parte de la distancia entre dos vinos aporta cada columna, y qué le pasa a un
# clasificador que decide por los 5 vecinos más próximos.

# %% [markdown] tags=["en"]
# The biopsies' nine columns already share a scale, so other data show it better: 178 wines of three
# cultivars, with 13 chemical measurements. Proline is around 750 mg/l, and hue around 1. See what
# part of the distance between two wines comes from each column, and what happens to a classifier
# that goes by the 5 nearest neighbours.

# %% tags=["illustration"]
plots.scaling(standardize)

# %% [markdown] tags=["es"]
# ### Fugas de información
#
# Imputar, estandarizar o elegir columnas también es **aprender de los datos**: se calculan medias,
# desviaciones o correlaciones. Si en ese cálculo entran las filas de prueba, dejan de ser nuevas, y
# la exactitud medida en ellas puede engañar. Eso es una **fuga de información** (*data leakage*).
#
# Para verla, sorteamos 100 filas con 2000 columnas de puro ruido y etiquetas al azar, donde nada
# puede pasar de 0.5. Nos quedamos con las 20 columnas más correlacionadas con la etiqueta,
# entrenamos con la mitad de las filas y medimos con la otra mitad. Solo cambia con qué filas se
# eligen las columnas:

# %% [markdown] tags=["en"]
# ### Data leakage
#
# Imputing, standardising and choosing columns are **learning from data** too: they compute means,
# deviations or correlations. If the test rows enter that computation they are no longer unseen, and
# the accuracy measured on them can mislead. That is **data leakage**.
#
# To see it, we draw 100 rows with 2,000 columns of pure noise and random labels, where nothing can
# do better than 0.5. We keep the 20 columns most correlated with the label, train on half of the
# rows and measure on the other half. All that changes is which rows choose the columns:

# %% tags=["illustration"]
plots.leakage(rows=100, columns=2000, kept=20)

# %% [markdown] tags=["es"]
# En scikit-learn, `make_pipeline` encadena el preprocesamiento y el modelo, de modo que `fit` solo
# les muestra el conjunto de entrenamiento, también en cada pliegue de una validación cruzada.
#
# ### Pregunta 1. ¿Antes o después de separar?
#
# Un compañero imputa y estandariza todas las biopsias, y después las separa en entrenamiento y
# prueba para evaluar un clasificador. ¿Qué problema tiene ese orden? ¿Cómo lo harías tú?
# ¿Esperas un efecto tan grande como el de la figura?

# %% [markdown] tags=["en"]
# In scikit-learn, `make_pipeline` chains the preprocessing and the model, so that `fit` shows them
# only the training set, in each fold of a cross-validation too.
#
# ### Question 1. Before or after the split?
#
# A classmate imputes and standardises all the biopsies, and then splits them into training and test
# sets to score a classifier. What is wrong with that order? How would you do it?
# Do you expect an effect as large as the figure's?

# %% [markdown] tags=["written:leakage"]
# es:
# Las medias, las medianas y las desviaciones se aprenden de los datos, y aquí incluyen las filas de
# prueba. Ese conjunto deja de ser nuevo, y la exactitud puede salir optimista. El efecto es mucho
# menor que al elegir columnas, porque esos estadísticos no miran las etiquetas y apenas cambian con
# cientos de filas. Hay que separar primero, calcularlos solo con el conjunto de entrenamiento y
# aplicar esos mismos valores a los dos.
#
# - [+2] Respuesta completa y correcta.
# - [+1] Ves que los estadísticos llevan información del conjunto de prueba.
# - [+1] Separas primero, y aplicas a los dos conjuntos los estadísticos del de entrenamiento.
# - [0] Estandarizar cada conjunto con sus propios estadísticos tampoco vale: quedan en escalas
#   distintas.
# en:
# The means, medians and deviations are learnt from data, and here they include the test rows. The
# test set is no longer unseen, so the score may be optimistic. The effect is far smaller than that
# of choosing columns, because these statistics do not look at the labels and hardly change over
# hundreds of rows. Split first, compute them on the training set alone, and apply those same values
# to both sets.
#
# - [+2] Complete and correct.
# - [+1] You see that the statistics carry information from the test set.
# - [+1] You split first, and apply the training set's statistics to both sets.
# - [0] Standardising each set by its own statistics will not do either: they end up on different
#   scales.

# %% [markdown] tags=["es"]
# ## 4. Análisis de componentes principales
#
# Queremos resumir $d$ columnas en unas pocas, perdiendo lo menos posible. Restamos a cada columna
# su media, lo que da la matriz centrada $X_c$, y formamos la **matriz de covarianzas**
#
# $$S = \frac{1}{n - 1} X_c^\top X_c.$$
#
# Al proyectar los datos sobre un vector unitario $v$ obtenemos los valores $X_c v$, de media 0 y
# varianza
#
# $$\frac{1}{n - 1} \lVert X_c v \rVert^2 = v^\top S v.$$
#
# Buscamos la dirección de mayor varianza. Con un multiplicador de Lagrange para la restricción
# $v^\top v = 1$,
#
# $$\nabla_v \left[ v^\top S v - \lambda \, (v^\top v - 1) \right] = 0 \iff S v = \lambda v.$$
#
# Así que $v$ es un **vector propio** de $S$, y la varianza en esa dirección es su valor propio:
# $v^\top S v = \lambda$. Como $S$ es simétrica, tiene $d$ vectores propios ortonormales. Ordenados
# de modo que $\lambda_1 \ge \dots \ge \lambda_d$, son las **componentes principales**: cada una
# recoge la mayor varianza posible entre las direcciones perpendiculares a las anteriores.
#
# La varianza total es la traza de $S$, y a la componente $j$ le corresponde la proporción
#
# $$r_j = \frac{\lambda_j}{\lambda_1 + \dots + \lambda_d}.$$

# %% [markdown] tags=["en"]
# ## 4. Principal component analysis
#
# We want to sum up $d$ columns in a few, losing as little as we can. We subtract from each column
# its mean, which gives the centred matrix $X_c$, and form the **covariance matrix**
#
# $$S = \frac{1}{n - 1} X_c^\top X_c.$$
#
# Projecting the data onto a unit vector $v$ gives the values $X_c v$, with mean 0 and variance
#
# $$\frac{1}{n - 1} \lVert X_c v \rVert^2 = v^\top S v.$$
#
# We seek the direction of greatest variance. With a Lagrange multiplier for the constraint
# $v^\top v = 1$,
#
# $$\nabla_v \left[ v^\top S v - \lambda \, (v^\top v - 1) \right] = 0 \iff S v = \lambda v.$$
#
# So $v$ is an **eigenvector** of $S$, and the variance along it is its eigenvalue:
# $v^\top S v = \lambda$. Since $S$ is symmetric, it has $d$ orthonormal eigenvectors. Ordered so
# that $\lambda_1 \ge \dots \ge \lambda_d$, they are the **principal components**: each takes the
# most variance it can among the directions perpendicular to those before it.
#
# The total variance is the trace of $S$, and component $j$'s share of it is
#
# $$r_j = \frac{\lambda_j}{\lambda_1 + \dots + \lambda_d}.$$

# %% tags=["illustration"]
plots.directions()

# %% [markdown] tags=["es"]
# ### Tarea 5. PCA
#
# Escribe `pca(X, k)`, para un array `X` de números reales, de forma `(n, d)` y sin `NaN`, y un
# entero `k` entre 1 y `d`. Devuelve `scores, ratios`, con tolerancia 1e-6:
#
# - `scores`, de forma `(n, k)`: su columna $j$ es $X_c v_j$, la proyección de los datos centrados
#   sobre la componente $j$, de mayor a menor varianza. Tanto $v_j$ como $-v_j$ son vectores
#   propios, así que cada columna vale con cualquiera de los dos signos.
# - `ratios`, de forma `(k,)`: las proporciones $r_1, \dots, r_k$ de la varianza **total**, entre 0
#   y 1.
#
# Centra `X`, pero **no la estandarices**: eso lo decide quien llama a la función. Si usas
# `np.linalg.eigh`, consulta en qué orden devuelve los valores propios y cómo dispone los vectores.

# %% [markdown] tags=["en"]
# ### Task 5. PCA
#
# Write `pca(X, k)`, for an array `X` of floats, of shape `(n, d)` and with no `NaN`, and an integer
# `k` from 1 to `d`. Return `scores, ratios`, to 1e-6:
#
# - `scores`, of shape `(n, k)`: its column $j$ is $X_c v_j$, the centred data projected onto
#   component $j$, from most variance to least. Both $v_j$ and $-v_j$ are eigenvectors, so either
#   sign is right for each column.
# - `ratios`, of shape `(k,)`: the shares $r_1, \dots, r_k$ of the **total** variance, between 0
#   and 1.
#
# Centre `X`, but **do not standardise it**: that is for the caller to decide. If you use
# `np.linalg.eigh`, look up the order of its eigenvalues and how it lays out the vectors.


# %% tags=["answer", "partial"]
def pca(X, k):
    centred = X - X.mean(axis=0)
    covariance = centred.T @ centred / (len(X) - 1)
    variances, components = np.linalg.eigh(covariance)
    largest = np.argsort(variances)[::-1][:k]
    return centred @ components[:, largest], variances[largest] / variances.sum()


# %% [markdown] tags=["es"]
# Probemos primero con un clásico: las 150 flores *iris* de Anderson y Fisher, con cuatro medidas en
# centímetros. Tu `encode_labels` convierte el nombre de cada especie en un color.

# %% [markdown] tags=["en"]
# First we try a classic: Anderson and Fisher's 150 iris flowers, with four measurements in
# centimetres. Your `encode_labels` turns the name of each species into a colour.

# %% tags=["illustration"]
plots.iris_components(encode_labels, pca)

# %% [markdown] tags=["es"]
# Y ahora las biopsias, pasando por tus funciones `load_clean`, `standardize` y `pca`. El
# diagnóstico solo se usa para colorear los puntos.

# %% [markdown] tags=["en"]
# And now the biopsies, by way of your `load_clean`, `standardize` and `pca`. The diagnosis is used
# only to colour the points.

# %% tags=["illustration"]
plots.biopsy_components(load_clean, standardize, pca, BIOPSIES)

# %% [markdown] tags=["es"]
# ## 5. Correlación
#
# ¿Por qué bastan tan pocas componentes? Una **matriz de dispersión** enfrenta cada columna con cada
# una de las demás. En iris, varias parejas caen casi sobre una recta:

# %% [markdown] tags=["en"]
# ## 5. Correlation
#
# Why are so few components enough? A **scatter matrix** plots each column against each of the
# others. In iris, several pairs fall almost on a line:

# %% tags=["illustration"]
plots.iris_scatter_matrix()

# %% [markdown] tags=["es"]
# La **correlación de Pearson** mide esa relación lineal con un número entre -1 y 1, que no depende
# de las unidades:
#
# $$R_{jl} = \frac{S_{jl}}{\sqrt{S_{jj} \, S_{ll}}}.$$
#
# $R$ es la matriz de covarianzas de las columnas una vez llevadas a varianza 1. Por eso, hacer PCA
# con datos estandarizados equivale a buscar los vectores propios de $R$.
#
# ### Tarea 6. La matriz de correlaciones
#
# Escribe `correlation(X)`. `X` es un array `(n, d)` de números reales, sin `NaN` ni columnas
# constantes. Devuelve la matriz `(d, d)` de las correlaciones de Pearson entre sus **columnas**,
# con tolerancia 1e-6.

# %% [markdown] tags=["en"]
# **Pearson's correlation** measures that linear relation with a number between -1 and 1, which does
# not depend on the units:
#
# $$R_{jl} = \frac{S_{jl}}{\sqrt{S_{jj} \, S_{ll}}}.$$
#
# $R$ is the covariance matrix of the columns once they are brought to variance 1. So PCA on
# standardised data amounts to finding the eigenvectors of $R$.
#
# ### Task 6. The correlation matrix
#
# Write `correlation(X)`. `X` is an array `(n, d)` of floats, with no `NaN` and no constant column.
# Return the matrix `(d, d)` of Pearson correlations between its **columns**, to 1e-6.


# %% tags=["answer", "partial"]
def correlation(X):
    return np.corrcoef(X, rowvar=False)


# %% tags=["illustration"]
plots.correlations(load_clean, correlation, BIOPSIES)

# %% [markdown] tags=["es"]
# ### Pregunta 2. Interpreta las componentes
#
# (a) ¿Qué parte de la varianza de las biopsias explica la primera componente? Usa la matriz de
# correlaciones para explicar por qué es tan grande. ¿Cuánto explicaría si las nueve columnas no
# estuvieran correlacionadas?
#
# (b) PCA no ha visto el diagnóstico y, sin embargo, la proyección casi separa las dos clases. ¿Por
# qué? ¿Ocurrirá lo mismo con cualquier conjunto de datos?

# %% [markdown] tags=["en"]
# ### Question 2. Interpret the components
#
# (a) How much of the biopsies' variance does the first component explain? Use the correlation
# matrix to explain why it is so large. How much would it explain if the nine columns were
# uncorrelated?
#
# (b) PCA never saw the diagnosis, and yet the projection almost separates the two classes. Why?
# Will the same happen with any data set?

# %% [markdown] tags=["written:components"]
# es:
# **(a)** Un 66 %. Todas las correlaciones son positivas y casi todas altas, así que las columnas
# suben juntas y una sola dirección recoge casi toda su variación. Con columnas estandarizadas sin
# correlación, $R = I$, y cada componente explicaría 1/9, un 11 %. **(b)** Los tumores malignos
# puntúan más alto en todas las características, de modo que la separación entre las clases es la
# principal fuente de varianza. No hay garantía: PCA no es supervisado, y las clases pueden diferir
# en una dirección de poca varianza, que descartaría.
#
# - [+4] Respuesta completa y correcta.
# - [+1] Das el 66 %, y lo explicas por las correlaciones altas.
# - [+1] Deduces que sin correlación sería 1/9.
# - [+1] Ves que la diferencia entre las clases es la mayor fuente de varianza.
# - [+1] Ves que con otros datos puede no ocurrir.
# en:
# **(a)** About 66 %. All the correlations are positive and most are high, so the columns rise
# together and one direction holds most of their variation. Uncorrelated standardised columns have
# $R = I$, so each component would explain 1/9, about 11 %. **(b)** Malignant tumours score higher
# on every feature, so the gap between the classes is itself the main source of variance. There is
# no guarantee: PCA is unsupervised, and classes may differ along a direction of small variance,
# which it would discard.
#
# - [+4] Complete and correct.
# - [+1] You give the 66 %, and explain it by the high correlations.
# - [+1] You deduce that with no correlation it would be 1/9.
# - [+1] You see that the gap between the classes is the main source of variance.
# - [+1] You see that it need not happen with other data.
