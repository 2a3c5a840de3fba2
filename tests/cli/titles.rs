//! Titles and headings keep their formulas and markup wherever they are shown.

use crate::support::{Site, assert_has, assert_lacks};

const TEN_CUBED: &str = "<math><msup><mn>10</mn><mn>3</mn></msup></math>";

/// Builds a site with `page` as `a.md`, and a page `b.md` that refers to it. Returns the HTML of both.
fn built(page: &str, references: &str) -> (String, String) {
    let site = Site::new(&["en"]);
    site.write("content/en/guide/a.md", page)
        .write("content/en/guide/b.md", format!("# B\n\n{references}\n"));
    site.run("build").succeeds_cleanly();
    let html = |name| site.read(&format!("public/en/guide/{name}/index.html"));
    (html("a"), html("b"))
}

#[test]
fn a_title_keeps_its_formula_on_every_page_that_shows_it() {
    for page in [
        "# Why $10^3$ cups\n",
        "+++\ntitle = \"Why $10^3$ cups\"\n+++\n",
        "+++\ntitle = \"Why $10^3$ \\u0063ups\"\n+++\n",
    ] {
        let (own, other) = built(page, "See [](a.md).");
        let title = format!("Why {TEN_CUBED} cups");
        assert_has(&own, &format!(">{title}</h1>"));
        assert_has(&own, "<title>Why 10^3 cups");
        assert_has(&own, r#"og:title" content="Why 10^3 cups""#);
        assert_has(&own, &format!("aria-current=\"page\">{title}</a>"));
        assert_has(&other, &format!("See <a href=\"../a/\">{title}</a>."));
        assert_has(&other, &format!("{title}</bdi>"));
        assert_has(&other, "/math.");
        assert_lacks(&other, "103 cups");
    }
}

#[test]
fn headings_keep_their_markup_in_the_contents_and_their_ids() {
    let (own, other) = built(
        "# A\n\n## The $\\frac{1}{2}$ rule\n\n## 10<sup>3</sup>\n\n## Prices in 2024[^n]\n\n\
         ## *Run* [`ls`](b.md)\n\n[^n]: Note\n",
        "[](a.md#the-12-rule) [](a.md#103) [](a.md#prices-in-20241) [](a.md#run-ls)",
    );
    for (id, words) in [
        (
            "the-12-rule",
            "The <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> rule",
        ),
        ("103", "10<sup>3</sup>"),
        ("prices-in-20241", "Prices in 2024"),
        ("run-ls", "<em>Run</em> <code>ls</code>"),
    ] {
        assert_has(&own, &format!("<li><a href=\"#{id}\">{words}</a></li>"));
        assert_has(&other, &format!("<a href=\"../a/#{id}\">{words}</a>"));
    }
}

#[test]
fn where_no_markup_can_stand_a_formula_is_typed_on_one_line() {
    for (written, plain) in [
        (r"$\frac{1}{2}$", "1/2"),
        (r"$1\frac{1}{2}$", "1 1/2"),
        (r"$\frac{a+b}{2n}$", "(a+b)/(2n)"),
        (r"$2^{n+1} - x_1^2 y$", "2^(n+1)−x_1^2 y"),
        (r"$O(n \log n)$", "O(n log n)"),
        (r"$n \log_2 n$", "n log_2 n"),
        (r"$\sqrt{n+1}$", "√(n+1)"),
        (r"$\sqrt[3]{x}$", "x^(1/3)"),
        (r"$\binom{n}{k}$", "(n k)"),
        (r"$f'(x)$", "f′(x)"),
        (
            "2<sup>n+1</sup>, H<sub>2</sub>O, 10<sub>2</sub>",
            "2^(n+1), H2O, 10_2",
        ),
        ("Prices in 2024[^n]\n\n[^n]: Note", "Prices in 2024"),
    ] {
        let (own, _) = built(&format!("# {written}\n"), "");
        assert_has(&own, &format!("<title>{plain} · "));
    }
}

#[test]
fn a_title_that_only_looks_like_markdown_stays_as_it_is() {
    for (title, html) in [
        ("__init__.py", "__init__.py"),
        ("Vec<T>", "Vec&lt;T&gt;"),
        ("A* and IDA*", "A* and IDA*"),
        ("From $5-$6", "From $5-$6"),
    ] {
        let (own, _) = built(&format!("+++\ntitle = '{title}'\n+++\n"), "");
        assert_has(&own, &format!("<h1>{html}</h1>"));
    }
}

#[test]
fn a_broken_formula_in_a_title_is_reported_at_its_line() {
    let site = Site::new(&["en"]);
    for title in [r"'$\fracc$'", r#""$\\fracc$""#] {
        site.write(
            "content/en/a.md",
            format!("+++\ndraft = false\ntitle = {title}\n+++\n"),
        );
        site.run("build")
            .exits(1)
            .says("a.md:3")
            .says("this formula is broken");
    }
}

#[test]
fn a_translated_title_keeps_its_formula_when_its_source_moves_on() {
    let site = Site::new(&["en", "de"]);
    let page =
        |word, text| format!("+++\ntitle = \"{word} $\\\\frac{{1}}{{2}}$\"\n+++\n\n{text}\n");
    site.write("content/en/a.md", page("Why", "One cup."))
        .write("content/de/a.md", page("Warum", "Eine Tasse."));
    site.run("accept de a").exits(0);
    site.write(
        "content/en/a.md",
        page("Why", "One cup.\n\nAnd then some more."),
    );
    site.run("build").exits(0);
    let html = site.read("public/de/a/index.html");
    assert_has(&html, "<h1>Warum <math><mfrac>");
    assert_has(&html, "<title>Warum 1/2");
    assert_has(&html, "And then some more.");
}

#[test]
fn a_label_in_the_summary_keeps_its_power() {
    let site = Site::new(&["en"]);
    let summary = "- [Why $10^3$ cups](a.md)\n- [10<sup>3</sup> pots](b.md)\n- [$5-$6](c.md)\n";
    site.write("content/en/SUMMARY.md", summary)
        .write("content/en/a.md", "# Why $10^3$ cups\n")
        .write("content/en/b.md", "# 10<sup>3</sup> pots\n")
        .write("content/en/c.md", "# Prices\n");
    site.run("build").succeeds_cleanly();
    let page = site.read("public/en/c/index.html");
    for label in [
        &*format!("Why {TEN_CUBED} cups"),
        "10<sup>3</sup> pots",
        "$5-$6",
    ] {
        assert_has(&page, &format!(">{label}</a></li>"));
    }
}
