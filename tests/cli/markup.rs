//! Users' text stays text: markup is put into every place where a user can write, and none of it is live.

use html5gum::{Token, Tokenizer};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Site;

/// Every piece of markup is named `live`, so that a parser of the output can tell it from ours.
const PIECES: [&str; 14] = [
    "<live>",
    "<live a=b>",
    "</script><live>",
    "</title><live>",
    "</textarea><live>",
    "</mo></math><live>",
    "</svg><live>",
    "\" live=\"",
    "' live='",
    "\"><live>",
    "--><live>",
    "]]><live>",
    "&lt;live&gt;",
    " live=1 ",
];

/// Each command of a formula that takes an argument, with `§` for that argument.
const FORMULAS: &str = r"§ \text{§} \textbf{§} \textit{§} \texttt{§} \textrm{§} \textsf{§} \textsc{§} \emph{§} \mbox{§}
    \fbox{§} \operatorname{§} \operatorname*{§} \operatornamewithlimits{§} \operatorname{\text{§}} \mathop{§} \mathrel{§}
    \mathbin{§} \mathrm{§} \mathbf{§} \mathbb{§} \mathit{§} \boldsymbol{§} \boxed{§} \substack{§} \color{§}x
    \textcolor{§}{x} \textcolor{red}{§} \hspace{§} \kern{§} \sqrt[§]{x} \frac{§}{§} \genfrac(){§}{0}{a}{b} \pmod{§}
    \xrightarrow[§]{§} \overset{§}{x} \not§ \left§x\right§ \big§ \cancel{§} \phantom{§} x\tag{§} x\label{§}\eqref{§}
    \begin{array}{§}x\end{array} \begin{§}x\end{§} \def\m{§}\m \DeclareMathOperator{\o}{§}\o \fact{§} x^{§}_{§}";

/// Each place in a page, with `§` for the text.
const PLACES: [&str; 30] = [
    "§",
    "## §",
    "## a {#§}",
    "`§`",
    "```§\n§\n```",
    "```rust title=\"§\"\n§\n```",
    "    §",
    "[§](https://example.org)",
    "[a](<https://example.org/§>)",
    "[a](https://example.org '§')",
    "![§](https://example.org/a.png)",
    "<https://example.org/§>",
    "https://example.org/§",
    "a[^§]\n\n[^§]: §",
    "| § |\n|---|\n| § |",
    "> [!NOTE] §\n> §",
    ":::note[§]\n§\n:::",
    ":::tab[§]\n§\n:::",
    ":::theorem[§]{#t}\n§\n:::\n\n[](#t)",
    "!!! note \"§\"\n    §",
    "<b title=\"§\">§</b>",
    "<b class='§'>a</b>",
    "<div>§</div>",
    "<code>§</code>",
    "<!-- § -->",
    "{{ \"§\" }}",
    "{{ 1: § / § }}",
    "- [x] §",
    "{{#include ../included.txt}}",
    "```\n{{#include ../included.txt}}\n```",
];

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Returns a site that has `text` in its settings, words, data, modules and front matter.
fn site_with(text: &str) -> Site {
    let site = Site::blank();
    let write = |path: &str, file: &str| {
        site.write(path, file.replace('§', &quoted(text)));
    };
    write(
        "content/site.toml",
        "format = 2\ntitle = §\nbase_url = \"https://example.org/\"\nlanguages = [\"en\"]\nsearch = false\n\
         typed_numbers = \"allow\"\n",
    );
    site.write("content/included.txt", text);
    write(
        "content/modules/data.json",
        "{\"text\": §, \"rows\": [{§: §, \"n\": 1}], \"counts\": {§: 1, \"b\": 2}}",
    );
    write(
        "content/modules/data.toml",
        "data = \"data.json\"\ncategory = §\npicture = \"bars\"\nvalues.time = { value = \"rows[0].n\", unit = § }\n\
         claims.read = \"size(text) > 0 && size(rows) == 1 && counts.all(key, counts[key] > 0)\"\n\
         claims.§ = \"text != ''\"\n\
         figures.bars = { kind = \"bars\", y = \"counts\" }\nfigures.lines = { kind = \"lines\", y = { § = \"counts\" } }\n",
    );
    write(
        "content/en/data.md",
        "+++\ntitle = §\nsummary = §\nclaims.read = §\nfigures.bars = { x = §, y = § }\ntables.rows.n = §\n+++\n\
         ## {{ text }}\n\n{{ text }} {{ time }} $\\fact{text} \\text{\\fact{text}}$ [a](claim:read) \
         [a](https://example.org \"{{ text }}\")\n\n\
         ![{{ text }}](figure:bars)\n\n![a](figure:lines)\n\n![{{ text }}](table:rows)\n\n![a](table:counts)\n",
    );
    let code = "solver = \"huffman\"\ninput.sources.s.weights = { § = 3, b = 2, c = 1 }\n\
                figures.tree = { kind = \"tree\", source = \"s\" }\ncards.code.sources = [\"s\"]\n";
    // A tree with a longer label is refused as too wide.
    let label = quoted(&text[..text.len().min(20)]);
    site.write("content/modules/code.toml", code.replace('§', &label));
    write(
        "content/en/code.md",
        "![a](figure:tree)\n\n![a](card:code)\n",
    );
    write(
        "content/modules/nim.toml",
        "solver = \"nim\"\ninput.positions.§ = [1, 2]\ninput.spaces.§ = { heaps = 2, max = 2 }\ncards.game.position = §\n",
    );
    write("content/en/nim.md", "![a](card:game)\n");
    site.run("eject content/en/ui.toml").exits(0);
    let words = site.read("content/en/ui.toml");
    site.write("content/en/ui.toml", every_word_with(&words, text));
    site
}

/// Puts `text` in front of each word of a `ui.toml`.
fn every_word_with(words: &str, text: &str) -> String {
    let quoted = quoted(text);
    let opening = format!(" = {}", &quoted[..quoted.len() - 1]);
    words
        .lines()
        .map(|line| line.replacen(" = \"", &opening, 1) + "\n")
        .collect()
}

/// Writes a page for each place, and deletes those that the build refuses. Returns how many are left.
fn add_pages(site: &Site, text: &str) -> usize {
    let formulas = FORMULAS
        .split_whitespace()
        .map(|formula| format!("$${formula}$$"));
    let pages: Vec<String> = PLACES
        .map(str::to_owned)
        .into_iter()
        .chain(formulas)
        .collect();
    for (number, page) in pages.iter().enumerate() {
        site.write(
            &format!("content/en/page-{number}.md"),
            page.replace('§', text) + "\n",
        );
    }
    for line in site.run("check --message-format json").stderr.lines() {
        let found: serde_json::Value = serde_json::from_str(line).unwrap();
        if found["severity"] == "error" {
            let file = found["file"].as_str().unwrap();
            assert!(file.starts_with("content/en/page-"), "{line}");
            let _ = std::fs::remove_file(site.path(file));
        }
    }
    (0..pages.len())
        .filter(|number| site.has(&format!("content/en/page-{number}.md")))
        .count()
}

fn live_markup(html: &[u8]) -> Option<String> {
    let mut emitter = html5gum::DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter)
        .flatten()
        .find_map(|token| {
            let Token::StartTag(tag) = token else {
                return None;
            };
            let mut names = std::iter::once(&tag.name).chain(tag.attributes.keys());
            names
                .any(|name| name.starts_with(b"live"))
                .then(|| format!("{tag:?}"))
        })
}

proptest! {
    #![proptest_config(Config { cases: 12, max_shrink_iters: 4, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_markup_in_a_users_text_is_live(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 1..4)) {
        let text = pieces.concat();
        let site = site_with(&text);
        prop_assert!(add_pages(&site, &text) >= 20, "most places must take the text");
        site.run("build").exits(0);
        let published = site.published();
        prop_assert!(published.values().filter(|bytes| String::from_utf8_lossy(bytes).contains("live")).count() >= 20);
        for (path, html) in published.iter().filter(|(path, _)| path.ends_with(".html") || path.ends_with(".xml")) {
            prop_assert_eq!(live_markup(html), None, "{}", path);
        }
    }
}
