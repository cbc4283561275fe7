"""Synthetic students of bayes-1d who each write their own code and prose, and some who copy.

Answers are drawn from a grammar in which `«a¦b»` is a choice, and earlier choices are commoner.
They are read and never run.
"""

import ast
import random
import re

from support.reference import assignment
from tarea.course.lesson import with_answers
from tarealab.conventions import WRITTEN_PLACEHOLDER

CODE = {
    "bayes_boundary_1d": """def bayes_boundary_1d(mean1, desv1, mean2, desv2):
«    $a = «1 / desv1**2 - 1 / desv2**2¦1 / (2 * desv1**2) - 1 / (2 * desv2**2)¦\
desv2**2 - desv1**2¦desv1**-2 - desv2**-2¦1 / (desv1 * desv1) - 1 / (desv2 * desv2)»
    $b = «-2 * (mean1 / desv1**2 - mean2 / desv2**2)¦mean2 / desv2**2 - mean1 / desv1**2¦\
2 * (mean2 * desv1**2 - mean1 * desv2**2)¦2 * mean2 / desv2**2 - 2 * mean1 / desv1**2»
    $c = «(mean1 / desv1)**2 - (mean2 / desv2)**2¦mean1**2 / desv1**2 - mean2**2 / desv2**2¦\
mean1**2 / (2 * desv1**2) - mean2**2 / (2 * desv2**2)» «+ 2 * ¦+ ¦- »«np¦math».log(«desv1 / desv2¦\
desv2 / desv1¦desv1) - np.log(desv2»)¦\
    $u = «desv1**2¦desv1 * desv1¦np.square(desv1)»
    $v = «desv2**2¦desv2 * desv2¦np.square(desv2)»
    $a = «$v - $u¦1 / $u - 1 / $v¦0.5 / $u - 0.5 / $v»
    $b = «2 * (mean2 * $u - mean1 * $v)¦-2 * mean1 / $u + 2 * mean2 / $v¦mean2 / $v - mean1 / $u»
    $c = «mean1**2 * $v - mean2**2 * $u¦mean1**2 / $u - mean2**2 / $v» + \
«np.log($u / $v)¦2 * $u * $v * np.log(desv1 / desv2)¦$u * $v * np.log($u / $v)»»
«    return «np.sort¦sorted»(np.roots([$a, $b, $c])«¦.real»)¦\
    if «desv1 == desv2¦$a == 0¦abs($a) < 1e-«12¦9¦10¦8»¦np.isclose(desv1, desv2)»:
        return «np.array([¦list([»«(mean1 + mean2) / 2¦-$c / $b¦0.5 * (mean1 + mean2)»])
«    $d = «np.sqrt¦math.sqrt»($b«**2¦ * $b» - 4 * $a * $c)
    $r = «[(-$b - $d) / (2 * $a), (-$b + $d) / (2 * $a)]¦(-$b + np.array([-1, 1]) * $d) / 2 / $a¦\
[(-$b + $s * $d) / (2 * $a) for $s in (1, -1)]»¦\
    $r = «np.roots([$a, $b, $c])¦np.poly1d([$a, $b, $c]).r¦np.real(np.roots([$a, $b, $c]))»»
    return «np.sort($r)¦np.array(sorted($r))¦sorted($r)¦np.array([min($r), max($r)])»»""",
    "error_rates": """def error_rates(threshold, mean1, desv1, mean2, desv2):
«    $a = «1 - norm.cdf¦norm.sf¦1.0 - stats.norm.cdf»(«threshold, mean1, desv1¦\
threshold, loc=mean1, scale=desv1¦(threshold - mean1) / desv1»)
    $b = «norm¦stats.norm».cdf(«threshold, mean2, desv2¦threshold, loc=mean2, scale=desv2¦\
(threshold - mean2) / desv2»)¦\
    $u = «norm¦stats.norm»(«mean1, desv1¦loc=mean1, scale=desv1»)
    $v = «norm¦stats.norm»(«mean2, desv2¦loc=mean2, scale=desv2»)
    $a = «1 - $u.cdf(threshold)¦$u.sf(threshold)¦quad($u.pdf, threshold, np.inf)[0]»
    $b = «$v.cdf(threshold)¦1 - $v.sf(threshold)¦quad($v.pdf, -np.inf, threshold)[0]»»
    return «$a, $b¦float($a), float($b)¦[$a, $b]¦np.array([$a, $b])»""",
    "train_values": """def train_values(m):
«    $u = f1.rvs(«m¦size=m¦(m, 1)»)
    $v = f2.rvs(«m¦size=m¦(m, 1)»)¦\
    $u = np.random.normal(«mean1, desv1, m¦12, 1, m¦loc=mean1, scale=desv1, size=m»)
    $v = np.random.normal(«mean2, desv2, m¦17, 2, m¦loc=mean2, scale=desv2, size=m»)¦\
    $s = np.random.default_rng()
    $u = «$s.normal(mean1, desv1, m)¦mean1 + desv1 * $s.standard_normal(m)»
    $v = «$s.normal(mean2, desv2, m)¦mean2 + desv2 * $s.standard_normal(m)»¦\
    $u = [f1.rvs() for $i in range(m)]
    $v = [f2.rvs() for $i in range(m)]»
    $a = «np.concatenate([$u, $v])¦np.concatenate(($u, $v))¦np.hstack([$u, $v])¦np.append($u, $v)¦\
np.r_[$u, $v]¦np.array(list($u) + list($v))»«¦.reshape(-1, 1)¦.reshape(2 * m, 1)¦[:, None]»
    $b = «np.concatenate([np.zeros(m), np.ones(m)])¦np.array([0] * m + [1] * m)¦\
np.repeat([0, 1], m)¦np.hstack((np.zeros(m, dtype=int), np.ones(m, dtype=int)))¦\
np.arange(2 * m) >= m¦np.append(np.zeros(len($u)), np.ones(len($v)))»«¦¦.astype(int)»
«    return $a, $b¦    return $a, $b¦    $i = np.random.permutation(«2 * m¦len($b)¦$a.shape[0]»)
    return $a[$i], $b[$i]»""",
    "main": """def main(X, y, Xr, m):
    $a = «X.reshape(-1, 1)¦np.array(X).reshape(-1, 1)¦np.reshape(X, (-1, 1))¦\
np.asarray(X).reshape(2 * m, 1)¦X.reshape(len(y), -1)¦X if X.ndim == 2 else X[:, np.newaxis]»
    $u = DecisionTreeClassifier(max_depth=1«¦, random_state=«0¦42¦1¦123¦7»¦, criterion="gini"»)
«    $u.fit($a, «y¦np.ravel(y)¦y.astype(int)»)
    $r = $u.predict(«Xr¦Xr.reshape(-1, 1)¦np.array(Xr)»)¦\
    $r = $u.fit($a, «y¦np.ravel(y)¦y.astype(int)»).predict(«Xr¦Xr.reshape(-1, 1)»)»
«¦¦¦    plt.«plot¦scatter¦step»(Xr, $r«¦, color="«red¦k¦green¦b»"¦, lw=«2¦3¦1.5»»)
    plt.show()
»    return $r«¦.astype(int)¦.ravel()»""",
    "estimate_boundary": """def estimate_boundary(Xr, yr):
    $a = «Xr.ravel()¦Xr.flatten()¦np.ravel(Xr)¦Xr[:, 0]¦np.array(Xr).reshape(-1)¦Xr.squeeze()»
«    $i = «np.where(¦np.nonzero(»«np.diff(yr) != 0¦yr[1:] != yr[:-1]¦np.diff(yr)¦\
np.abs(np.diff(yr)) > 0»)[0][0]
    return «($a[$i] + $a[$i + 1]) / 2¦0.5 * ($a[$i] + $a[$i + 1])¦$a[$i:$i + 2].mean()¦$a[$i]»¦\
    for $i in range(«len(yr) - 1¦len($a) - 1¦yr.shape[0] - 1¦0, yr.size - 1»):
        if «yr[$i] != yr[$i + 1]¦yr[$i + 1] != yr[0]¦yr[$i] + yr[$i + 1] == 1»:
            return «($a[$i] + $a[$i + 1]) / 2¦float($a[$i])¦np.mean([$a[$i], $a[$i + 1]])»«¦
    return «None¦np.nan¦$a[-1]»»¦\
    $i = «np.argmax(yr != yr[0])¦np.argmin(yr == yr[0])¦list(yr).index(1 - yr[0])¦\
np.sum(yr == yr[0])»
    return «($a[$i - 1] + $a[$i]) / 2¦float($a[$i])¦$a[$i] - ($a[$i] - $a[$i - 1]) / 2»¦\
    $i = «0¦1»
    while «yr[$i] == yr[0]¦$i < len(yr) and yr[$i] == yr[0]¦yr[$i] == yr[$i + 1]»:
        $i «+= 1¦= $i + 1»
    return «$a[$i]¦($a[$i - 1] + $a[$i]) / 2»»""",
    "boundary_experiment": """def boundary_experiment(m, n_experiments):
    $s = «Xr¦np.linspace(5, 25, 100).reshape(-1, 1)¦np.linspace(5, 25, 100)[:, None]¦Xr.copy()»
«    $r = []
    for $i in range(n_experiments):
        $a, $b = train_values(m)
        $c = main(«$a¦$a.reshape(-1, 1)», $b, $s, m)
        $r.append(«estimate_boundary($s, $c)¦float(estimate_boundary($s, $c))»)
    return «np.array($r)¦$r¦np.asarray($r, dtype=float)¦np.array($r).ravel()»¦\
    $r = np.«zeros¦empty»(n_experiments)
    for $i in range(«n_experiments¦len($r)¦0, n_experiments»):
        $a, $b = train_values(m)
        $r[$i] = estimate_boundary($s, main(«$a¦$a.reshape(-1, 1)», $b, $s, m))
    return $r¦\
    return np.array([estimate_boundary($s, main(*train_values(m), $s, m)) \
for $i in range(n_experiments)])»""",
}
SCRATCH = """«print(bayes_boundary_1d(«12, 1, 17, 2¦0, 1, «1¦2¦3¦5», «1¦2¦3»¦\
mean1, desv1, mean2, desv2»))¦$a, $b = train_values(«10¦100¦5¦1000¦20¦50»)
print($a.shape, $b.«shape¦mean()¦sum()»)¦for $i in [«10, 100, 1000¦5, 50, 500¦10, 20, 50, 100»]:
    print($i, «np.std¦np.mean¦np.var»(boundary_experiment($i, «50¦20¦100¦30¦200»)))¦\
plt.hist(boundary_experiment(«100¦10¦1000», «50¦100¦200»), bins=«10¦20¦15¦30»)»"""
SENTENCES = [
    "«As¦When¦If¦Whenever» «m¦the sample size¦the number of points¦the amount of data» "
    "«grows¦increases¦gets larger¦goes up», «the estimates¦the boundaries¦the cuts¦my thresholds» "
    "«get closer to¦concentrate around¦approach¦cluster near» «the Bayes boundary¦the true value¦"
    "the theoretical one¦#».",
    "«With¦For¦Using¦At» m = «10¦100¦1000» «the standard deviation¦the spread¦the error¦the range» "
    "«is¦was¦comes to¦falls to» «about¦around¦roughly¦» #«, which is «large¦small¦acceptable»¦ "
    "in «my plot¦the figure¦this run»¦».",
    "«This is because¦That happens since¦The reason is that¦I think that» «the tree¦the stump¦"
    "the classifier¦the model» «only sees¦depends on¦is driven by¦reacts to» «a few points¦the "
    "values¦the examples¦those fish» «near the crossing¦in the overlap¦between both means¦close "
    "to the cut».",
    "«However,¦Even so,¦But¦Still,» «the error¦the Bayes error¦the overlap¦some confusion» «never "
    "disappears¦stays¦cannot be removed¦does not reach zero» «however much data we have¦with more "
    "samples¦even for large m¦because the classes overlap».",
    "«Each run¦Every experiment¦Repeating it¦A new execution» «gives¦produces¦leads to¦ends in» "
    "«a different boundary¦another result¦slightly other numbers¦a new cut», «because the data are "
    "random¦as no seed is fixed¦since the sample changes¦due to chance».",
    "«The grid¦The step of Xr¦The resolution¦The spacing of the grid» «also limits¦bounds¦"
    "restricts¦caps» «the precision¦how close we get¦the accuracy¦the estimate», «to about 0.2¦so "
    "values repeat¦by half a step¦which shows in the histogram».",
]
REMARKS = (
    "# «compute¦get¦now¦find¦first» «the result¦the values¦what we need¦the answer»«¦ «as in the "
    "slides¦using numpy¦step by step¦with the formula from above»»"
)
NAMES = "a b c d aux tmp res val out x1 x2 z k w p q r s t data vals cut idx n1 n2 arr vec".split()  # noqa: SIM905
_CHOICE = re.compile("«([^«»]*)»")


def _draw(grammar, rng):
    def choose(match):
        options = match[1].split("¦")
        return rng.choices(options, [1 / rank for rank in range(1, len(options) + 1)])[0]

    while "«" in grammar:
        grammar = _CHOICE.sub(choose, grammar)
    names = dict(zip("abcdirsuv", rng.sample(NAMES, 9), strict=True))
    return re.sub(r"\$(\w)", lambda match: names[match[1]], grammar)


def _prose(rng):
    text = " ".join(_draw(s, rng) for s in rng.sample(SENTENCES, rng.randint(1, 4)))
    return re.sub("#", lambda _: str(round(rng.uniform(0, 2), rng.randint(1, 2))), text)


def _commented(code, rng):
    lines = []
    for line in code.split("\n"):
        if line.startswith("    ") and rng.random() < 0.15:
            lines.append(" " * (len(line) - len(line.lstrip())) + _draw(REMARKS, rng))
        lines.append(line)
    return "\n".join(lines)


def independent(rng):
    """Code by question, two written answers, and scratch cells. One question in 20 is blank."""
    code = {name: _draw(text, rng) for name, text in CODE.items() if rng.random() > 0.05}
    scratch = [_draw(SCRATCH, rng) for _ in range(rng.randint(0, 2))]
    return (
        {name: _commented(text, rng) for name, text in code.items()},
        [_prose(rng), _prose(rng)],
        scratch,
    )


def disguised(code, rng):
    """With other names, layout and comments, and its independent statements in another order."""
    tree = ast.parse(code)
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    new = {name: f"{rng.choice(NAMES)}_{number}" for number, name in enumerate(sorted(own))}
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            node.left, node.right = rng.sample([node.left, node.right], 2)
        elif isinstance(node, ast.FunctionDef):
            _shuffle(node.body, rng)
    return _commented(ast.unparse(tree), rng)


def _shuffle(body, rng):
    def names(node):
        return {n.id for n in ast.walk(node) if isinstance(n, ast.Name)}

    for at in range(len(body) - 1):
        one, other = body[at : at + 2]
        are_plain = isinstance(one, ast.Assign) and isinstance(other, ast.Assign)
        if are_plain and not names(one.targets[0]) & names(other) and rng.random() < 0.7:
            body[at : at + 2] = other, one


def copy_of(work, rng):
    """All of its answers' code, disguised. Half of those who copy write their own prose."""
    code, prose, _ = work
    reworded = [text.replace(" the ", " our ", 1).replace("gives", "yields") for text in prose]
    return (
        {name: disguised(text, rng) for name, text in code.items()},
        reworded if rng.random() < 0.5 else [_prose(rng), _prose(rng)],
        [],
    )


def cells_of(work):
    code, prose, scratch = work
    cells = with_answers(assignment("bayes-1d").bundle.templates["en"], code)
    blanks = [cell for cell in cells if cell.source == WRITTEN_PLACEHOLDER["en"]]
    for cell, text in zip(blanks, prose, strict=False):
        cell.source = text
    return cells + [cells[0].model_copy(update={"kind": "code", "source": s}) for s in scratch]


def planted_class(size, copies, seed):
    """Each student's cells, and the pairs of whom one copied from the other."""
    rng = random.Random(seed)
    works = {f"synthetic-{n:04}": independent(rng) for n in range(size)}
    sources = rng.sample(sorted(works), copies)
    pairs = {(source, f"synthetic-{size + n:04}") for n, source in enumerate(sources)}
    for source, copier in sorted(pairs):
        works[copier] = copy_of(works[source], rng)
    return {name: cells_of(work) for name, work in works.items()}, pairs
