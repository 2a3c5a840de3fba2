//! `llms_txt`: the pages as Markdown, and their list. `privacy.rs` tests what a copy must not have.

use crate::support::{Site, assert_has, small_site};

const PAGE: &str = r#"+++
title = "The *rules*"
summary = "How to play."
[macros]
N = '\mathbb{N}'
+++

See [Nim](../nim.md#rule), [below](#steps) and ![a plan](plan.png).[^why] Take $\fact{@nim.single} \in \N$ stones.

## Steps

:::tip Be quick
- [x] Count
:::

```sh title="start.sh"
echo {{ @nim.single }}
```

[^why]: It wins.
"#;

const COPY: &str = r"# The *rules*

How to play.

See [Nim](https://example.org/en/nim/#rule), [below](https://example.org/en/guide/rules/#steps) and ![a plan](https://example.org/en/guide/plan.png).[^1] Take ${1092} \in \mathbb{N}$ stones.

## Steps

> **Tip: Be quick**
>
> - [x] Count

**start.sh**

```sh
echo 1092
```

[^1]: It wins.
";

#[test]
fn a_copy_has_what_its_page_shows_and_the_list_follows_the_navigation() {
    let site = small_site();
    site.edit("content/site.toml", "search", "llms_txt = true\nsearch")
        .write("content/en/guide/rules.md", PAGE)
        .write("content/en/guide/plan.png", "");
    site.run("build").exits(0);
    assert_eq!(site.read("public/en/guide/rules/index.md"), COPY);
    let russian = site.read("public/ru/nim/index.md");
    assert_has(&russian, "имеют 1092\u{a0}позиции, а двух не бывает.");
    assert_has(&russian, "Выигрышные ходы");
    let rules = "- [The rules](https://example.org/en/guide/rules/index.md): How to play.\n";
    assert_eq!(
        site.read("public/en/guide/index.md"),
        format!("# Guide\n\n{rules}")
    );
    assert_eq!(
        site.read("public/llms.txt"),
        format!(
            "# Test\n\n## Guide\n\n{rules}\n## Pages\n\n- [Nim](https://example.org/en/nim/index.md)\n"
        )
    );
    assert_has(
        &site.read("public/ru/llms.txt"),
        "[Ним](https://example.org/ru/nim/index.md)",
    );
    assert_has(
        &site.read("public/en/nim/index.html"),
        "href=\"../../en/nim/index.md\"",
    );

    site.write("static/llms.txt", "Mine").run("build").exits(0);
    assert_eq!(site.read("public/llms.txt"), "Mine");
    site.edit("content/site.toml", "llms_txt = true", "")
        .run("build")
        .exits(0);
    assert!(!site.published().keys().any(|path| path.ends_with(".md")));
}

#[test]
fn the_mkdocs_plugin_chooses_the_sections() {
    let site = Site::blank();
    let config = "site_name: Tools\nsite_url: https://example.org/t/\nsite_description: Small tools.\nuse_directory_urls: false\n\
                  plugins:\n- llmstxt:\n    markdown_description: Read *this*.\n    full_output: llms-full.txt\n    preprocess: clean.py\n    \
                  sections:\n      Start:\n      - index.md: The first page\n      - absent.md\n      Use:\n      - use/*.md\n";
    site.write("mkdocs.yml", config);
    for name in ["index", "use/a", "use/b", "other"] {
        site.write(
            &format!("docs/{name}.md"),
            format!("# Of {name}\n\nText.\n"),
        );
    }
    site.run("build")
        .exits(0)
        .says("`preprocess` of llmstxt is not carried out")
        .says("mkdocs.yml:13")
        .says("with 2 warnings");
    let opening = "# Tools\n\n> Small tools.\n\nRead *this*.\n\n";
    let list = "## Start\n\n- [Of index](https://example.org/t/index.md): The first page\n\n## Use\n\n\
                - [Of use/a](https://example.org/t/use/a.md)\n- [Of use/b](https://example.org/t/use/b.md)\n";
    assert_eq!(site.read("site/llms.txt"), format!("{opening}{list}"));
    let text =
        "# Start\n\n# Of index\n\nText.\n\n# Use\n\n# Of use/a\n\nText.\n\n# Of use/b\n\nText.\n";
    assert_eq!(site.read("site/llms-full.txt"), format!("{opening}{text}"));
}

#[test]
fn a_bare_folder_does_not_take_its_own_copies_for_pages() {
    let site = Site::blank();
    site.write("proofpress.toml", "llms_txt = true\n")
        .write("index.md", "# Home\n");
    site.run("build --site .").succeeds_cleanly();
    assert_eq!(site.read("public/index.md"), "# Home\n");
    site.run("build --site .").exits(0).says("0 files written");
}
