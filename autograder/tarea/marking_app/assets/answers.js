// Students' work as Jupyter shows it: formulas drawn by MathJax, and pictures that zoom in place.

const DELIMITED = /^(\$\$?|\\{1,2}[([])([^]*?)(?:\$\$?|\\{1,2}[)\]])$/;
let loading;
let macrosOf;

// Loads MathJax. It is large, so a page with no formula does not load it.
function load() {
  window.MathJax = {
    loader: { load: ["input/tex-full", "output/svg", "a11y/assistive-mml", "ui/safe"] },
    startup: { typeset: false },
    tex: {
      // An error is to be thrown, and all that a formula could \require is loaded already.
      packages: { "[-]": ["noerrors", "noundefined", "autoload", "require", "action"] },
      macros: { require: ["", 1] },
      formatError: (_, error) => { throw error; },
    },
    svg: { fontCache: "none" },
    options: {
      safeOptions: { allow: { URLs: "none", classes: "none", cssIDs: "none", styles: "none" } },
    },
  };
  const script = Object.assign(document.createElement("script"), { src: "mathjax/startup.js" });
  document.head.append(script);
  return new Promise((resolve) => script.addEventListener("load", resolve))
    .then(() => MathJax.startup.promise)
    .then(() => {
      // The page's policy refuses the <style> that MathJax would add.
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(MathJax.svgStylesheet().textContent);
      document.adoptedStyleSheets.push(sheet);
    });
}

function drawn(source) {
  const [, opening = "$$", tex = source] = DELIMITED.exec(source) ?? [];
  const display = opening === "$$" || opening.endsWith("[");
  // TeX would drop the rest of the line, which in "50% of them" is no comment.
  if (/(?<!\\)%/.test(tex)) return null;
  // This MathJax ignores a line break outside an environment, and so joins `1 \\ 2` into 12.
  for (const attempt of [tex, `\\displaylines{${tex}}`]) {
    MathJax.texReset();
    const formula = MathJax.tex2svg(attempt, { display });
    if (!formula.querySelector("[linebreak=newline]")) return formula;
  }
  return null;
}

customElements.define("tex-math", class extends HTMLElement {
  async connectedCallback() {
    await (loading ??= load());
    if (!this.isConnected || this.title || this.closest("pre, code")) return;
    // One student's \newcommand must not change what the next one seems to have written.
    if (macrosOf !== this.closest("main")) {
      macrosOf = this.closest("main");
      MathJax.startup.getComponents();
      MathJax.startup.makeMethods();
    }
    this.title = this.textContent;
    try {
      this.replaceChildren(drawn(this.title) ?? this.title);
    } catch {
      // A formula that cannot be drawn stays as it was typed.
    }
  }
});

// Zooms a picture in or out, and centres it on the point (x, y), each from 0 to 1.
function zoom(figure, x = 0.5, y = 0) {
  figure.classList.toggle("zoomed");
  figure.scrollTo(x * figure.scrollWidth - figure.clientWidth / 2, y * figure.scrollHeight - figure.clientHeight / 2);
  figure.scrollIntoView({ block: "nearest" });
}

addEventListener("click", ({ target, offsetX, offsetY }) => {
  if (target.matches(".figure img")) zoom(target.parentElement, offsetX / target.width, offsetY / target.height);
});
addEventListener("keydown", ({ target, key }) => {
  if (key === "Enter" && target.matches(".figure")) zoom(target);
});
