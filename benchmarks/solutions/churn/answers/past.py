# %% wrong: a row short
past = customers.iloc[1:4000]
