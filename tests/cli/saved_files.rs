//! Files as people and their editors really save them.

use std::fs;

use crate::support::{Site, assert_has, assert_lacks, files_in, small_site};

fn assert_same_site(what: &str, change: impl Fn(&Site)) {
    let [clean, changed] = [small_site(), small_site()];
    for site in [&clean, &changed] {
        site.write("content/ru/ui.toml", "back = \"Домой\"\n");
    }
    change(&changed);
    clean.run("build").succeeds_cleanly();
    changed.run("build").succeeds_cleanly();
    assert!(clean.published() == changed.published(), "{what}");
}

#[test]
fn every_encoding_of_every_kind_of_file_gives_the_same_site() {
    type Save = fn(&str) -> Vec<u8>;
    let ways: [(&str, Save); 6] = [
        ("byte order mark", |text| format!("\u{feff}{text}").into()),
        ("UTF-16", |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        }),
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("CR", |text| text.replace('\n', "\r").into()),
        ("no final newline", |text| text.trim_end().into()),
        ("decomposed", |text| {
            text.replace('й', "и\u{306}")
                .replace('ё', "е\u{308}")
                .into()
        }),
    ];
    for (what, save) in ways {
        assert_same_site(what, |site| {
            for (path, bytes) in files_in(&site.path("content")) {
                site.write(
                    &format!("content/{path}"),
                    save(&String::from_utf8(bytes).unwrap()),
                );
            }
        });
    }
}

#[test]
fn spacing_yaml_names_and_litter_give_the_same_site() {
    let page = "content/en/nim.md";
    assert_same_site("fences", |site| {
        site.write(
            page,
            format!("\n \n{}", site.read(page).replace("+++", "+++ \t")),
        );
    });
    assert_same_site("no-break spaces", |site| {
        site.edit(
            page,
            "{{ single: position / positions }}",
            "{{single\u{a0}: position\u{202f}/\u{a0}positions}}",
        );
    });
    assert_same_site("YAML", |site| {
        site.edit(
            page,
            "+++\ntitle = \"Nim\"\n[figures.moves]\nx = \"Winning moves\"\n+++",
            "--- \ntitle: Nim\nfigures:\n  moves:\n    x: Winning moves\n---",
        );
    });
    assert_same_site("names", |site| {
        for (from, to) in [
            ("en/nim.md", "en/nim.MD"),
            ("ru/nim.md", "ru/nim.markdown"),
            ("ru", "RU"),
        ] {
            fs::rename(
                site.path(&format!("content/{from}")),
                site.path(&format!("content/{to}")),
            )
            .unwrap();
        }
    });
    assert_same_site("litter", |site| {
        for folder in ["content/en", "content/modules", "static", "templates"] {
            for name in [
                ".DS_Store",
                "._nim.md",
                "Thumbs.db",
                "desktop.ini",
                "nim.md~",
                ".nim.md.swp",
                "#nim.md#",
                "nim.md.orig",
            ] {
                site.write(&format!("{folder}/{name}"), b"\0\xff");
            }
            #[cfg(unix)]
            std::os::unix::fs::symlink(
                "nobody@nowhere.1",
                site.path(&format!("{folder}/.#nim.md")),
            )
            .unwrap();
        }
    });
}

#[test]
fn tags_and_file_names_in_any_spelling_give_working_addresses() {
    let site = Site::new(&["pt_br"]);
    site.write(
        "content/PT-BR/index.md",
        "[a](<cafe\u{301} já.md>) [b](%D0%B9.md#да)\n",
    );
    site.write("content/PT-BR/café já.md", "# A\n")
        .write("content/PT-BR/и\u{306}.md", "## Да\n");
    site.run("build").exits(0);
    assert_has(
        &site.read("public/pt-BR/index.html"),
        "<a href=\"caf%C3%A9%20j%C3%A1/\">a</a> <a href=\"%D0%B9/#да\">b</a>",
    );
    assert!(site.has("public/pt-BR/café já/index.html") && site.has("public/pt-BR/й/index.html"));
}

#[test]
fn titles_and_values_stay_text_everywhere() {
    let site = Site::new(&["en"]);
    let text = r#"*a* </script><b x="y">&amp;"#;
    site.write(
        "content/modules/d.json",
        serde_json::json!({ "v": text, "y": { text: 1 } }).to_string(),
    );
    site.write(
        "content/modules/a&b.toml",
        "data = \"d.json\"\n[claims]\nc = \"v != '<b x'\"\n[figures.f]\nkind = \"bars\"\ny = \"y\"\n",
    );
    site.write("content/en/a&b.md", format!("+++\ntitle = '{text}'\nsummary = '{{{{ v }}}}'\n+++\n## {{{{ v }}}}\n$\\fact{{v}}$\n\n![{{{{ v }}}}](figure:f)\n"));
    site.run("build").succeeds_cleanly();
    let page = site.read("public/en/a&b/index.html");
    assert_has(
        &page,
        "<title>*a* &lt;/script&gt;&lt;b x=&quot;y&quot;&gt;&amp;amp; · Test</title>",
    );
    for html in [page, site.read("public/en/index.html")] {
        assert_lacks(&html, "<b x");
        assert_lacks(&html, "<em>");
    }
    assert_has(
        &site.read("public/sitemap.xml"),
        "https://example.org/en/a%26b/",
    );
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&site.read("public/data/a&b.json")).unwrap()["v"],
        text
    );
}

#[test]
fn a_translation_uses_the_sources_image_unless_it_has_its_own() {
    let site = Site::new(&["en", "de", "fr"]);
    site.write("content/en/a/b.md", "![x](c.png)\n")
        .write("content/de/a/b.md", "![y](c.png)\n")
        .write("content/fr/a/b.md", "![z](c.png)\n");
    site.write("content/en/a/c.png", "english")
        .write("content/fr/a/c.png", "french")
        .run("build")
        .exits(0);
    assert_has(
        &site.read("public/de/a/b/index.html"),
        "src=\"../../../en/a/c.png\"",
    );
    assert_has(&site.read("public/fr/a/b/index.html"), "src=\"../c.png\"");
    assert_eq!(
        [
            site.read("public/en/a/c.png"),
            site.read("public/fr/a/c.png")
        ],
        ["english", "french"]
    );
}

#[test]
fn what_cannot_be_read_safely_gets_a_clear_message() {
    let files: [(&str, &[u8], i32, &str); 10] = [
        (
            "content/en/a.md",
            b"a\ncaf\xe9 au lait, d\xe9j\xe0 vu\n",
            1,
            "pick the encoding UTF-8",
        ),
        (
            "content/ru/ui.toml",
            b"back = \"\xcd\xe0\xe7\xe0\xe4 \xe2 \xea\xe0\xf2\xe0\xeb\xee\xe3\"\n",
            1,
            "pick the encoding UTF-8",
        ),
        (
            "content/en/a.md",
            b"---\ntitle: Nim: a game\n---\n",
            1,
            "title: \"Nim: a game\"",
        ),
        (
            "content/en/a.md",
            b"+++\ntitel = \"A\"\n+++\n",
            0,
            "did you mean `title`",
        ),
        ("content/de/a.md", b"# A\n", 0, "add \"de\" to `languages`"),
        (
            "content/en/Nim/index.md",
            b"# A\n",
            1,
            "content/en/Nim/index.md and content/en/nim.md",
        ),
        (
            "content/en/a.md",
            b"---\ntitle: No\nsummary: Has {{ n: a / b }}\n---\n",
            1,
            "summary: \"Has",
        ),
        ("content/ru/a.md.txt", b"A", 0, "remove the .txt"),
        ("static/EN/a.txt", b"A", 1, "one address"),
        (
            "static/en/nim/index.html",
            b"A",
            1,
            "static/en/nim/index.html and content/en/nim.md",
        ),
    ];
    for (path, bytes, status, said) in files {
        small_site()
            .write(path, bytes)
            .run("check")
            .exits(status)
            .says(path)
            .says(said);
    }
}

#[cfg(unix)]
#[test]
fn links_that_loop_or_leave_the_site_are_errors() {
    let outside = Site::blank();
    outside.write("secret.md", "# Secret\n");
    for (target, link, said) in [
        ("..".into(), "content/en/loop", "loop"),
        (
            outside.path("secret.md"),
            "content/en/secret.md",
            "outside the site",
        ),
        (outside.path(""), "static", "outside the site"),
    ] {
        let site = small_site();
        std::os::unix::fs::symlink(target, site.path(link)).unwrap();
        site.run("build").exits(1).says(link).says(said);
        assert!(!site.has("public"));
    }
}
