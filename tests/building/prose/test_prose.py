"""Prose as it is written in Jupyter, Quarto, R Markdown and MyST."""

import re

import pytest
from PIL import Image
from prose_reading import FIRST_LINE, Rendered, words

from lab_build.problems import CourseError
from lab_build.render.prose import Prose, Typesetter

AS_TYPED = [
    *("$5 or $10", "$5-$10", "5$, or 10$", "5$-10$", "US$5/US$6", "costs $5, or 5$ more"),
    *("price ($) and wage ($)", "in $/kg and $/lb", "cars$speed and cars$dist", "d$y ~ d$x"),
    *("in $ per $ spent", "$5 (US$)", "rated $$ or $$ here", "It is $5 where x_1 is in US$."),
    *("x^2+y^2", "a^n-b^n", "y~x+z~w", "about ~5 or ~6", "y ~ x", "[^a-z]", "a@b.org", "@cache"),
    *("<script>", "a < b > c", "<sub> alone", "% of all", "the set {1, 2}", "--out", r"C:\Users"),
    *("2*3 + 4*5", "y ~ a*b + c*d", "a*b*c", "x**2 + y**2", "(a+b)*(c+d)*2", "(*) or (*)"),
    *("0 ‘***’ 0.001 ‘**’ 0.01 ‘*’", "[x] alone", "| x | is its size"),
]
SHOWN = {
    **{each: each for each in AS_TYPED},
    r"\[1\] x\[i\] \(see the note\) \$x\$": "[1] x[i] (see the note) $x$",
    r"2$\times$2, p$<$0.05, 10$^2$": r"2⟨\times⟩2, p⟨<⟩0.05, 10⟨^2⟩",
    r"$ \beta $, $ y = a $, $n log n$, $2 SE$": r"⟨\beta⟩, ⟨y = a⟩, ⟨n log n⟩, ⟨2 SE⟩",
    "TSS$/(n - 1)$": "TSS⟨/(n - 1)⟩",
    r"$5 and $x$, $6 or `a$b`": "$5 and ⟨x⟩, $6 or a$b",
    r"\(b_1\) \[ y \] \\(c\\) $`d`$ {math}`e`": "⟨b_1⟩ ⟦y⟧ ⟨c⟩ ⟨d⟩ ⟨e⟩",
    r"$\text{if $x$} a*b*c$ $a$$b$": r"⟨\text{if $x$} a*b*c⟩ ⟨a⟩⟨b⟩",
    "So:\n$$\na\n+ b\n\n    - c\n=\n$$\nwhere": "So: ⟦a + b - c =⟧ where",
    "> $$\n> a\n> > b\n> $$": "⟦a > b⟧",
    "- one\n  $$\n  a\n  $$\n- two": "one ⟦a⟧ two",
    "```math\na\n```\n```{math}\nb\n```": "⟦a⟧ ⟦b⟧",
    "$$\na % why\n+ 5\\%\n$$": r"⟦a + 5\%⟧",
    "| $P(>|t|)$ | `a|b` |\n|-|-|\n| $E[Y\\|X]$ | $\\|x\\|^2$ |": r"⟨P(>|t|)⟩ a|b ⟨E[Y|X]⟩ ⟨\|x\|^2⟩",
    "|a ($)|b ($)|\n|-|-|\n|$5|$x$|\n<!-- c -->\n|6$|7$|": "a ($) b ($) $5 ⟨x⟩ 6$ 7$",
    "`$a$ <!-- b -->`\n\n    $c$\n\n~~~\n\\(d\\) :::\n~~~": r"$a$ <!-- b --> $c$ \(d\) :::",
    "a <!-- b\n\n```\n$$ --> c\n\n% d\n% e\n\n[//]: # (f)\n\n::: hidden\ng\n:::": "a c",
    "95\n% is most\n\n\\newpage\n\n+++\n\n1--2 --- so": "95 % is most 1–2 — so",
    "::: {.content-visible when-format=pdf}\na\n:::\n::: {.columns}\n[b]{.smallcaps}\n:::": "b",
    r"\newcommand{\n}[2][p]{\lVert#2\rVert_#1} $\n{x} \n[2]y$": r"⟨\lVert x\rVert_p \lVert y\rVert_2⟩",
    r"$\let\o\vec \renewcommand\vec[1]{\o{#1}!}$ $\vec x$": r"⟨\vec{x}!⟩",
    r"$$\DeclareMathOperator*{\m}{m} \def\a#1{(#1)}$$ $\m\a b$": r"⟨\operatorname*{m}(b)⟩",
    r"\begin{align} a \\ b \notag \\ c \label{c} \end{align} \eqref{c} $\ref{c}^2$": (
        r"⟦\begin{align*} a \tag{1}\\ b \\ c \tag{2}\end{align*}⟧ (2) ⟨\text{2}^2⟩"
    ),
    '```{lemma, a, name="B"}\nSo.\n```\n\\@ref(lem:a)': "Lemma 1: B So. 1",
    r"a\index{b} $\text{c_d}$": r"a ⟨\text{c\_d}⟩",
    "a\n\n    <!-- b -->\n\n\\[1] c": "a [1] c",
    "$5 \\def\\a{b}\n$$c$$ $6, \\(\\a\\) US$.": "$5 ⟦c⟧ $6, ⟨b⟩ US$.",
    "$$a$$ (OLS)": "⟦a⟧ (OLS)",
    r"\begin{eqnarray*} a &=& b \end{eqnarray*}": r"⟦\begin{align*} a &= b \end{align*}⟧",
    "@eq-b, [-@eq-b], {eq}`c`\n$$a$$ {#eq-b}\n$$\nd\n$$ (c)": r"Equation 1, 1, (2) ⟦a\tag{1}⟧ ⟦d \tag{2}⟧",
    r"\begin{equation} a (\#eq:a) \end{equation} \@ref(eq:a)": r"⟦a \tag{1}⟧ (1)",
    r"$$a \tag{*} \label{s}$$ $\eqref{s}$": r"⟦a \tag{*}⟧ (*)",
    "::: {#thm-a}\n## Name\nSo.\n:::\n@thm-a": "Theorem 1: Name So. Theorem 1",
    "```{prf:lemma}\n:label: a\nSo.\n```\n{prf:ref}`a`": "Lemma 1 So. Lemma 1",
    "|a|\n|-|\n|b|\n\n: Some $x$ {#tbl-a}\n\n@tbl-a": "Table 1: Some ⟨x⟩ a b Table 1",
    "## Fit {#sec-a}\n(b)=\n## Test {-}\n@sec-a {ref}`b` [](b)": "Fit Test Fit Test Test",
    "0 '***' 0.001 '**' 0.01 '*' 0.05": "0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05",
    "*i*th, 2*x*, **A**nova, *so 2*3*": "ith, 2x, Anova, so 2*3",
    "Table: (\\#tab:t) Some\n\n|a|\n|-|\n\nTable: More\n\n|b|\n|-|\n\n\\@ref(tab:t)": (
        "Table 1: Some a More b 1"
    ),
    "|a|\n|-|\n\nTable: (\\#tab:t) Some": "Table 1: Some a",
    "- [ ] a\n- [x] *b*\n- `[x] c`": "☐ a ☑ b [x] c",
}
MARKUP = {
    "CO<sub>*2*</sub> H~2~O R^2^ ~~x~~": "<sub><em>2</em></sub> H<sub>2</sub>O R<sup>2</sup> <s>",
    "::: {.callout-tip}\n## Care\nSo.\n:::": 'data-tone="tip".*<strong>Care</strong></p><p>So.',
    "```{warning}\n$a$\n```": 'data-tone="warning".*<strong>Warning</strong>.*⟨a⟩',
    "> [!NOTE]\n> So.": 'data-tone="note".*<strong>Note</strong></p><p>So.',
    '::: {.callout-note title="A" collapse="true"}\nb\n:::': "<details[^>]*><summary><strong>A<",
    "::: callout-note\n::: callout-tip\na\n:::\nb\n:::\nc": "a</p></div><p>b</p></div><p>c",
    "a[^x] b^[c] d[^x]\n\n[^x]: e": r"(.*>\d</a></sup>){3}.*note-1\"><p>e<.*note-2\"><p>c</p></li></ol>",
    "![A $b$](p.png){#fig-a width=50%}": '<figure id="fig-a">.*width:50%.*Figure 1: A .*⟨b⟩',
    "```{figure} p.png\n:name: a\n:alt: B\n\nC\n```": 'alt="B".*<figcaption>Figure 1: C',
    "Term\n: Meaning": "<dt>Term</dt><dd>Meaning</dd>",
    "(a) one\n(b) two": "one<br>",
    "| one\n|   *two*\n|\n| $|x|$": "<p>one<br>\xa0\xa0<em>two</em><br><br>[^|]*⟨",
    "(See https://a.org/b_c_(d).)": r'See <a href="(https://a.org/b_c_\(d\))">\1</a>\.\)',
    "[https://a.org](https://b.org)": '<p><a href="https://b.org">https://a.org</a></p>',
    "![(\\#fig:a) B](p.png)": 'alt="B".*<figcaption>Figure 1: B',
}
REFUSED = {
    "$95% CI$": "% hides the rest",
    "$$ a = 5% \n $$": "% hides the rest",
    "a <!-- b": "comment never ends",
    r"\[ a^2": "formula never ends",
    r"\(a_1 is": "formula never ends",
    "{.big}": "belong to nothing",
    "#. a": "kind of list",
    "$$ a": "formula never ends",
    r"$\beta is": "formula never ends",
    r"\begin{align} a": "LaTeX outside a formula",
    r"\textbf{a}": "LaTeX outside a formula",
    "::: {.callout-note}\na": "block never ends",
    ":::": "belongs to no block",
    "```{list-table}\na\n```": "directive {list-table}",
    "```{=html}\na\n```": "raw",
    "```{r, echo=FALSE}\na\n```": "would be shown",
    "`r mean(x)`": "not run",
    "{{< include a.qmd >}}": "shortcodes",
    "```{r, echo=params$key}\na\n```": "would be shown",
    **dict.fromkeys(["<span hidden>a</span>", "<p style='display: none'>"], "would be seen"),
    "<details><summary>Answer</summary>\n\na</details>": "would be seen",
    "%timeit x": "comment or text",
    **dict.fromkeys(["[@a, p. 3]", "@smith2020", "{cite}`a`"], "bibliography"),
    **dict.fromkeys(["@fig-a", r"\eqref{a}", r"$x \ref{a}$", "{eq}`a`"], "nothing has the label"),
    "$$a$$ {#eq-a} $$b$$ {#eq-a}": "used twice",
    "a[^1]": "no footnote",
    "[^1]: a": "nothing refers",
    "+---+---+": "grid tables",
    "|a|b|\n|---|": "cannot be read as a table",
    r"$\def\a{\a}\a$": "never stops",
    "[a](two.html)": "not in the site",
    "[a](data/d.csv)": "no file data/d.csv",
    "[a](#gone)": "has no #gone",
}


@pytest.fixture(scope="module")
def katex():
    made = Typesetter()
    yield made
    made.close()


@pytest.mark.parametrize("text", SHOWN)
def test_what_is_shown(tmp_path, text):
    done = Rendered(tmp_path, text)
    assert (done.words, done.problems) == (SHOWN[text], [])


@pytest.mark.parametrize("text", MARKUP)
def test_how_it_is_marked_up(tmp_path, text):
    Image.new("RGB", (3, 2)).save(tmp_path / "p.png")
    done = Rendered(tmp_path, text)
    assert re.search(MARKUP[text], done.html) and not done.problems


@pytest.mark.parametrize("text", REFUSED)
@pytest.mark.parametrize(
    "around", ["\n\n\n{}", "<!--\n-->$$\n$$\n\n{}", "````{{note}}\n:a: b\n\n{}\n````"]
)
def test_what_cannot_be_rendered_is_a_problem_at_its_line(tmp_path, text, around):
    line = FIRST_LINE + 1 + around.partition("{}")[0].count("\n")
    (problem,) = Rendered(tmp_path, "Fine.\n" + around.format(text)).problems
    assert REFUSED[text] in problem.what and problem.place.line == line


@pytest.mark.parametrize("apart", ["\n", "\n\n"])
def test_the_parts_of_a_figure_have_letters(tmp_path, apart):
    Image.new("RGB", (3, 2)).save(tmp_path / "p.png")
    parts = apart.join(f"![{x}](p.png){{#fig-{x}}}" for x in "AB")
    whole = f"::: {{#fig-two layout-ncol=2}}\n{parts}\n\nBoth\n:::"
    done = Rendered(tmp_path, whole, "![C](p.png){#fig-c}", "@fig-two, @fig-B")
    assert done.words == "(a) A (b) B Figure 1: Both Figure 2: C Figure 1, Figure 1b"


SOLUTIONS = [
    *("::: {.solution}\nX\n:::", "::: solution\nX\n:::", "::: {#sol-a}\n## Hush\nX\n:::"),
    *("```{solution}\nX\n```", ":::{prf:solution}\nX\n:::", "```{solution, name='Hush'}\nX\n```"),
    *("::: {.callout-note .answer}\nX\n:::", "```{note}\n:class: solution\nX\n```"),
    *("::: {.callout-tip}\n## Solution\nX\n:::", ":::{dropdown} Show the answer\nX\n:::"),
    *("- a\n\n  ::: {.solution}\n  X\n  :::", "```{.python .solution}\nHush\n```"),
]


@pytest.mark.parametrize("block", SOLUTIONS)
def test_a_solution_is_folded_or_where_the_key_is_hidden_left_out(tmp_path, block):
    text = block.replace("X", "Hush[^a] $h$") + "\n\n[^a]: Hush" * ("X" in block)
    homework = Rendered(tmp_path, text, "After.", cells="homework: true")
    assert "Hush" not in homework.html + homework.notebook and "⟨" not in homework.html
    assert homework.words.endswith("After.") and not homework.problems
    released = Rendered(tmp_path, text)
    for each in (released.html, released.notebook):
        assert re.search(r"(?s)<details(?![^>]* open).*Hush.*</details>", each)


def test_a_withheld_solution_keeps_its_number_and_the_marker_keeps_a_model_answer(tmp_path):
    text = "::: {#sol-a}\nb\n\n## Hush\n$$c$$ {#eq-c}\n:::\n@sol-a [Hush]{.answer} $$d$$ {#eq-d}"
    cells = "  - {written: w, prompt: Why, model_answer: '[So.]{.answer}'}"
    done = Rendered(tmp_path, text, cells=cells, settings="solutions: never")
    assert done.words == r"Solution 1 is not shown. Solution 1 ⟦d\tag{2}⟧"
    assert not done.problems and not done.prose.outline
    assert words(done.prose.block(done.cells[1], "model_answer")) == "So."
    (problem,) = Rendered(tmp_path, text, "@eq-c", settings="solutions: never").problems
    assert "or a solution" in problem.what


def test_every_html_tag_is_named(tmp_path):
    text = (
        '<b>a</b> <kbd>b</kbd> <b>c</b>\n<video controls>\n<img src="https://a.org/b">\na<b or c>d'
    )
    advice = Rendered(tmp_path, text).advice
    named = [(x.place.line - FIRST_LINE, re.findall(r"<(\w+)", x.what)[0]) for x in advice]
    assert named == [(0, "b"), (0, "kbd"), (1, "video"), (2, "img")]


def test_a_row_loses_no_cell(tmp_path):
    (problem,) = Rendered(tmp_path, "|a|\n|-|\n|b| |\n|c|d|").problems
    assert "more cells" in problem.what and problem.place.line == FIRST_LINE + 3


def test_html_and_chunks_are_shown_as_typed_with_advice(tmp_path):
    done = Rendered(tmp_path, "<b>a</b>\n\n```{r}\nx\n```")
    assert (done.words, len(done.advice), done.problems) == ("<b>a</b> x", 2, [])


@pytest.mark.parametrize(
    "macros",
    [
        "macros: |\n  % ours\n  \\newcommand{\\E}{\\mathbb{E}}\n  \\def\\n#1{|#1|}",
        "macros:\n  \\E: \\mathbb{E}\n  n: '|#1|'",
    ],
)
def test_the_course_s_macros_reach_the_page_and_the_notebook(tmp_path, macros):
    done = Rendered(tmp_path, r"$\E\n x$ \def\E{F}", r"$\E$", settings=macros)
    assert (done.words, done.problems) == (r"⟨\mathbb{E}|x|⟩ ⟨F⟩", [])
    assert done.notebook == "$\\mathbb{E}|x|$\n\n$F$"


@pytest.mark.parametrize(
    ("macros", "what"),
    [
        ("macros: |\n  \\usepackage{bm}", "defines no macro"),
        ("macros:\n  n: \\lVert #1 \\rVert", "YAML takes ` #` for a comment"),
        ('macros:\n  b: "\\beta"', "YAML eats the backslashes"),
        ("macros:\n  b1: x", "cannot be a macro's name"),
        ("macros:\n  n: ['|#1|', 1]", "is a list"),
    ],
)
def test_a_bad_macro_is_a_problem_in_course_yaml(tmp_path, macros, what):
    (problem,) = Rendered(tmp_path, "a", settings=macros).problems
    assert what in problem.what and problem.place[:2] == (tmp_path / "course.yaml", 4)


def test_a_language_is_given_by_its_tag(tmp_path):
    with pytest.raises(CourseError, match=r"course\.yaml:3:.*not `German`.*`de`"):
        Rendered(tmp_path, "a", settings="language: German")


def test_a_comment_in_plain_text_is_refused(tmp_path):
    done = Rendered(tmp_path, cells="  - {demo: d, code: '1', alt: A <!-- b -->}")
    assert "would be published" in done.problems[0].what


def test_texts_share_footnotes_and_links_and_prefer_their_own(tmp_path):
    texts = ["a[^1][^z] [b][w]\n\n[^1]: c", "d[^1]\n\n[^1]: e", "[^z]: f\n\n[w]: https://x.org"]
    done = Rendered(tmp_path, *texts)
    assert (done.words, done.problems) == ("a12 b c f d1 e", [])
    assert re.findall('href="(.*?)"', done.html) == [
        "#note-1",
        "#note-2",
        "https://x.org",
        "#note-3",
    ]


QUESTION = """
  - question: q
    prompt: Which?
    choices:
      - {text: '1. First^[Or *not*.]', correct: true}
      - text: '# of $x$'
    hints:
      - '## Aside\n\n        $$h$$ {#eq-hint} unlike @eq-late'
  - text: '$$l$$ {#eq-late}'
"""


def test_choices_stay_on_one_line_and_hints_take_no_number_from_the_page(tmp_path):
    done = Rendered(tmp_path, cells=QUESTION)
    question = done.cells[0]
    choices = [words(done.prose.inline(question, "choices", i, "text")) for i in (0, 1)]
    assert choices == ["1. First (Or not.)", "# of ⟨x⟩"]
    assert words(done.prose.block(question, "hints", 0)) == r"Aside ⟦h\tag{2}⟧ unlike Equation 1"
    assert not done.prose.outline and not done.problems
    assert "students may not" in Rendered(tmp_path, "@eq-hint", cells=QUESTION).problems[0].what


def test_links_lead_to_lessons_anchors_and_data(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/my d.csv").write_text("x")
    (tmp_path / "two.yaml").write_text(
        "title: Two\ncells:\n- text: '## The Line'\n- text: $$a$$ {#eq-a}\n- scratch: play"
    )
    links = {
        **dict.fromkeys(["two.html", "./two.qmd", "two"], "two.html"),
        **{f"two.html#{x}": "two.html#part-the-line" for x in ("The-Line", "part-the-line")},
        **dict.fromkeys(["two.yaml#play", "two.html#cell-play"], "two.html#cell-play"),
        **{"#eq-a": "two.html#eq-a", "#here": "#part-here", "index.html": "index.html"},
        **{"<data/my d.csv>": "data/my%20d.csv", "https://x.org/$a$b": "https://x.org/$a$b"},
    }
    done = Rendered(tmp_path, "# Here\n" + " ".join(f"[a]({each})" for each in links), "@eq-a")
    assert re.findall('href="(.*?)"', done.html)[:-1] == list(links.values())
    assert done.words.endswith("Equation 1 of “Two”") and not done.problems
    assert "[a](two.ipynb#cell-play)" in done.notebook and 'id="part-here"' in done.notebook
    assert list(done.book.downloads) == ["data/my d.csv"] and not list(done.book.withheld())
    done.course.data = {}
    assert [each.place.line for each in done.book.withheld()] == [FIRST_LINE + 1]
    alone = Prose(done.book, done.prose.typeset, lambda name, _: name)
    assert re.findall('href="(.*?)"', alone.block(done.cells[0], "text")) == ["https://x.org/$a$b"]


@pytest.mark.slow
def test_katex_sets_all_that_we_hand_it_and_its_errors_have_their_lines(tmp_path, katex):
    texts = [each for each in SHOWN if "⟦" in SHOWN[each] or "⟨" in SHOWN[each]]
    texts += [r"$\mbox{Var} \bm x \mathbbm 1 \argmin \plim$", r"$$a &= b \\ &= c$$ {#eq-a}"]
    for name in ("equation", "multline", "gather", "flalign", "align*", "displaymath", "aligned"):
        texts.append(rf"$$\begin{{{name}}} a \\ b \end{{{name}}}$$ {{#eq-a}}")
        texts.append(rf"\begin{{{name}}} a \label{{a}} \\ b \\ \end{{{name}}}")
    texts.append(r"\begin{alignat}{2} a &= b & c &= d \end{alignat}")
    assert [x for text in texts for x in Rendered(tmp_path, text, typeset=katex).problems] == []
    (problem,) = Rendered(tmp_path, "a\n$$\nb \\\\\n\\gone\n$$", typeset=katex).problems
    assert problem.place.line == FIRST_LINE + 3 and "`macros`" in problem.remedy
