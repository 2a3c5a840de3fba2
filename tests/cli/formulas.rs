//! Formulas: rows, numbers, references, macros, and the LaTeX that other tools understand.

use crate::support::{Site, assert_has, assert_lacks};

const PAGE: &str = "content/en/a.md";

fn site_with(page: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write("templates/page.html", "{{ content }}")
        .write("templates/module.html", "{{ content }}");
    site.write("templates/home.html", "").write(PAGE, page);
    site
}

fn html(page: &str) -> String {
    let site = site_with(page);
    site.run("build").succeeds_cleanly();
    site.read("public/en/a/index.html")
}

#[test]
fn equations_are_numbered_through_the_page_and_can_be_referred_to() {
    let page = html(
        r"By $\eqref{eq:last}$ and $\text{see \ref{x}}$:

$$\begin{equation} a = b \label{x} \end{equation}$$

$$\begin{align} c &= d \\ e &= f \notag \\ g &= h \tag{A} \label{tagged} \\ i &= j \\ \end{align}$$

$$ k = l $$

$$ m = n \label{eq:last} $$

$$ o = p \tag{*} $$

[Back](#x) to $\eqref{tagged}$",
    );
    let tags: Vec<&str> = page
        .split("</mtext></mtd>")
        .filter_map(|before| before.rsplit_once("<mtext"))
        .map(|(_, tag)| tag)
        .collect();
    assert_eq!(
        tags[..6],
        [
            " id=\"x\">(1)",
            ">(2)",
            " id=\"tagged\">(A)",
            ">(3)",
            " id=\"eq:last\">(4)",
            ">(*)"
        ]
    );
    for link in [
        "<a href=\"#eq%3Alast\">(4)</a>",
        "<a href=\"#x\">1</a>",
        "<a href=\"#tagged\">(A)</a>",
    ] {
        assert_has(&page, link);
    }
}

#[test]
fn a_line_break_starts_a_row_wherever_it_stands() {
    for (formula, rows) in [
        (r"$$ a = b \\ c = d $$", 2),
        (r"$$ a &= b \\[2pt] c &= d \\ e &= f $$", 3),
        (r"$$\begin{equation} a \\ b \end{equation}$$", 3),
        (r"$$\boxed{a \\ b}$$", 2),
        (r"$$ a \\ $$", 0),
        (r"$\sum_{\substack{a \\ b}} x$", 2),
        (
            r"$\begin{smallmatrix} a & b \cr c & d \end{smallmatrix}$",
            2,
        ),
        (r"$$\begin{split} a &= b \\ &= c \end{split}$$", 2),
    ] {
        let page = html(formula);
        assert_eq!(page.matches("<mtr").count(), rows, "{formula}: {page}");
        assert_lacks(&page, "<mi>p</mi>");
    }
}

#[test]
fn a_macro_gives_what_its_body_would() {
    for (with_macros, written_out) in [
        (
            r"$\newcommand{\R}{\mathbb{R}}$ $x \in \R$",
            r"$x \in \mathbb{R}$",
        ),
        (
            r"$\newcommand\p[2][n]{#2^{#1}} \p{x} + \p[3]y$",
            r"$x^{n} + y^{3}$",
        ),
        (r"$\def\a#1{\alpha#1}\def\b{\a x}\b y$", r"$\alpha x y$"),
        (
            r"$\DeclareMathOperator*{\top}{top} \top_x y$",
            r"$\operatorname*{top}_x y$",
        ),
        (
            "+++\n[macros]\nnorm = '\\lVert #1 \\rVert'\n+++\n$\\norm{v}$",
            r"$\lVert v \rVert$",
        ),
        (
            r"$\mbox{if } \textcolor{red}{x}$",
            r"$\text{if } {\color{red}x}$",
        ),
    ] {
        let formula = |page: String| page[page.find("<math").unwrap()..].to_owned();
        assert_eq!(
            formula(html(with_macros)),
            formula(html(written_out)),
            "{with_macros}"
        );
    }
    assert_has(&html(r"$\boxed{-x}$"), "<mrow class=\"boxed\">");
    let twice = html(r"$\newcommand{\sq}[1]{#1 \cdot #1} \sq{\fact{1500}}$");
    assert_eq!(twice.matches("<mn>1500</mn>").count(), 2);
}

#[test]
fn what_is_not_understood_is_told_what_to_write() {
    for (formula, column, remedy) in [
        (
            r"$$\begin{eqnarray} a &=& b \end{eqnarray}$$",
            9,
            "write `align` in its place, with `&=` for `&=&`, and `&` for `& &`",
        ),
        (r"$\mbox{a} \text{a_b}$", 18, r"write `\_`"),
        (
            r"$$x \label{one}$$ $\eqref{ono}$",
            20,
            "did you mean `one`?",
        ),
        (r"$$x \label{a}$$ $$y \label{a}$$", 21, "used twice"),
        (r"$\mbox{a} + \Foo$", 13, r"\newcommand{\Foo}"),
        (r"$\def\a{\a\a} \a$", 15, "defined through itself"),
        (r"$\def\a#1{\a{{#1}}} \a x$", 21, "limit"),
        (r"$\newcommand{\a}$", 2, "incomplete"),
        (r"$\def\a{\fact{1}}$", 2, "as an argument"),
        (r"$x \boxed$", 4, "lacks an argument"),
    ] {
        site_with(formula)
            .run("check")
            .exits(1)
            .says(&format!("{PAGE}:1:{column}\n"))
            .says(remedy);
    }
}

#[test]
fn an_operators_name_is_text() {
    let page =
        html(r"$\operatorname{<script>a</script>} \operatorname*{a<b}_x \operatorname{a\&lt;}$");
    for text in [
        ">&lt;script&gt;a&lt;/script&gt;</mo>",
        ">a&lt;b</mo>",
        ">a&amp;lt;</mo>",
    ] {
        assert_has(&page, text);
    }
}

#[test]
fn a_sites_macro_holds_on_every_page_unless_the_page_has_its_own() {
    let site = site_with(r"$\best$");
    site.write("content/en/b.md", "+++\nmacros.best = 'b'\n+++\n$\\best$\n");
    site.write(
        "content/site.toml",
        site.read("content/site.toml") + "[macros]\nbest = '\\alpha'\n",
    );
    site.run("build").succeeds_cleanly();
    assert_has(&site.read("public/en/a/index.html"), "<mi>α</mi>");
    assert_has(&site.read("public/en/b/index.html"), "<mi>b</mi>");
    site.edit("content/site.toml", "'\\alpha'", "\"\\beta\"");
    site.run("check")
        .exits(1)
        .says("content/site.toml:")
        .says("single quotes");
}

#[test]
fn the_names_of_tex_and_latex_are_commands() {
    let page = html(r"$\LaTeX$, $\TeX$ and $\text{in \LaTeX}$");
    assert_has(&page, "<mtext>TeX</mtext>");
    assert_has(&page, "<mtext>LaTeX</mtext>");
}

#[test]
fn the_variables_of_a_shell_are_text() {
    for text in [
        "$HOME/$USER",
        "PATH=$PATH:$HOME",
        "$HOME$USER",
        "${dir}/${file}",
        "$a/$b/$c",
    ] {
        assert_has(&html(text), &format!("<p>{text}</p>"));
    }
    assert_has(
        &html("Put $HOME/bin in `$PATH` now."),
        "Put $HOME/bin in <code>$PATH</code> now.",
    );
    for formula in ["the $n$th", "$x^-$s", "$a$/$b$", "$|a|$s", "$AB$s"] {
        assert_lacks(&html(formula), "$");
    }
}

#[test]
fn other_spellings_give_the_same_formula() {
    for (written, plain) in [
        ("$`x^2`$", "$x^2$"),
        ("```math\nx^2\n```", "$$x^2$$"),
        (
            r"$\text{if $n$ is odd}$",
            r"${\text{if }{n}\text{ is odd}}$",
        ),
        (r"$a \dotsb b \pod{3}$", r"$a \cdots b \quad(3)$"),
        (
            r"$\left< a \right> \big< \leftarrow <$",
            r"$\left\langle a \right\rangle \big\langle \leftarrow <$",
        ),
        (r"$\operatorname{f}\limits_a$", r"$\operatorname*{f}_a$"),
        (
            r"$$\begin{alignedat}{2} a &= b \end{alignedat}$$",
            r"$$\begin{aligned} a &= b \end{aligned}$$",
        ),
    ] {
        assert_eq!(html(written), html(plain));
    }
    assert_has(&html(r"$\text{50\% of}$"), "50%\u{a0}of");
    assert_has(&html(r"$\widetilde{ab}$"), "<mover");
    assert_has(&html(r"$\operatorname{\mathbf{x}}$"), "𝐱");
}
