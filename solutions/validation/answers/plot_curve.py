# %% right: through pyplot, with the best point marked
def plot_curve(sizes, scores):
    plt.plot(sizes, scores)
    plt.axvline(sizes[np.argmax(scores)], linestyle=":")
    plt.xlabel("n")
    plt.ylabel("accuracy")
    return plt.gca()


# %% right: through pandas
def plot_curve(sizes, scores):
    return pd.Series(scores, sizes).plot(xlabel="n", ylabel="accuracy", logx=True)


# %% right: through seaborn, returning the figure
import seaborn as sns


def plot_curve(sizes, scores):
    table = pd.DataFrame({"n": sizes, "accuracy": scores})
    return sns.lineplot(table, x="n", y="accuracy").figure


# %% wrong: no labels
def plot_curve(sizes, scores):
    return plt.plot(sizes, scores)[0].axes


# %% wrong: the axes swapped -> no_such_line
def plot_curve(sizes, scores):
    return pd.Series(sizes, scores).plot(xlabel="accuracy", ylabel="n")


# %% wrong: against the positions
def plot_curve(sizes, scores):
    return pd.Series(scores).plot(xlabel="n", ylabel="accuracy")


# %% wrong: points with no line
def plot_curve(sizes, scores):
    return pd.Series(scores, sizes).plot(style="o", xlabel="n", ylabel="accuracy")


# %% wrong: returns the line -> no_axes
def plot_curve(sizes, scores):
    return plt.plot(sizes, scores)
