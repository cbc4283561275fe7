# ---
# jupyter:
#   jupytext:
#     text_representation:
#       extension: .py
#       format_name: percent
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown] tags=["es"]
# # El tamaño de un error
#
# Vas a resumir en un solo número los errores de un modelo.

# %% [markdown] tags=["en"]
# # The size of an error
#
# You will sum up a model's errors in a single number.

# %% tags=["setup"]
import tarealab

grader, plots = tarealab.start("mine", "es")

# %%
import numpy as np

errors = np.array([0.5, -1.0, 0.2, 1.4, -0.3, -4.0, 0.8])

# %% [markdown] tags=["es"]
# Escribe `rms(x)`. Recibe un array `x` de forma `(n,)` y devuelve, con un error menor que 1e-6,
# su media cuadrática: $\sqrt{\frac{1}{n}\sum_i x_i^2}$.

# %% [markdown] tags=["en"]
# Write `rms(x)`. It takes an array `x` of shape `(n,)` and returns, to 1e-6, its root mean
# square: $\sqrt{\frac{1}{n}\sum_i x_i^2}$.


# %% tags=["answer"]
def rms(x):
    return np.sqrt(np.mean(x**2))


# %% tags=["illustration"]
plots.errors_and_rms(errors, rms)

# %% [markdown] tags=["es"]
# ¿Por qué un solo error grande pesa más aquí que en la media de los valores absolutos?

# %% [markdown] tags=["en"]
# Why does one large error weigh more here than in the mean of the absolute values?

# %% [markdown] tags=["written:outliers"]
# Respuesta modelo, que no se reparte: al elevar al cuadrado, cada error pesa según su tamaño.
