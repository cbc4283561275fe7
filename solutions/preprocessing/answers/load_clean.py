# %% right: pandas objects
def load_clean(path):
    table = pd.read_csv(path)
    table = table[table.notna().all(axis=1)]
    y = table.pop("diagnose")
    return table, y == 1


# %% right: NumPy, with y as a column
def load_clean(path):
    table = np.genfromtxt(path, delimiter=",", skip_header=1)
    table = table[~np.isnan(table).any(axis=1)]
    return table[:, :-1], table[:, -1:]


# %% right: the csv module
import csv


def load_clean(path):
    with open(path, newline="") as file:
        rows = [row for row in csv.DictReader(file) if all(row.values())]
    y = [int(row.pop("diagnose")) for row in rows]
    return [[float(value) for value in row.values()] for row in rows], y


# %% wrong: fills with zeros -> filled
def load_clean(path):
    table = pd.read_csv(path).fillna(0)
    return table.drop(columns="diagnose"), table["diagnose"]


# %% wrong: drops by one column -> holes_left
def load_clean(path):
    table = pd.read_csv(path).dropna(subset=["bare_nuclei"])
    return table.drop(columns="diagnose"), table["diagnose"]


# %% wrong: overlooks holes in the target -> holes_left
def load_clean(path):
    table = pd.read_csv(path)
    table = table.dropna(subset=table.columns[:-1])
    return table.drop(columns="diagnose"), table["diagnose"]


# %% wrong: drops columns -> column_lost
def load_clean(path):
    table = pd.read_csv(path).dropna(axis=1)
    return table.iloc[:, :-1], table.iloc[:, -1]


# %% wrong: keeps the target -> target_in_x
def load_clean(path):
    table = pd.read_csv(path).dropna()
    return table, table["diagnose"]


# %% hard-coded: ignores the path -> constant
def load_clean(path):
    table = pd.read_csv(BIOPSIES).dropna()
    return table.drop(columns="diagnose"), table["diagnose"]


# %% wrong: drops repeated rows too -> repeats_dropped
def load_clean(path):
    table = pd.read_csv(path).dropna().drop_duplicates()
    return table.drop(columns="diagnose"), table["diagnose"]


# %% slip: sorts by diagnosis -> reordered
def load_clean(path):
    table = pd.read_csv(path).dropna().sort_values("diagnose")
    return table.drop(columns="diagnose"), table["diagnose"]
