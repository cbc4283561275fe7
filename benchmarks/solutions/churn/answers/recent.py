# %% wrong: rows of the past
recent = customers.iloc[3000:4000]
