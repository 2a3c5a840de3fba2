//! MkDocs projects and bare folders of Markdown, read where they lie.

use crate::crawl::follow_every_link;
use crate::preview::Preview;
use crate::support::{Site, assert_has, assert_lacks, files_in};

/// A project with three pages. `more` ends its `mkdocs.yml`.
fn project(more: &str) -> Site {
    let site = Site::blank();
    site.write("mkdocs.yml", format!("site_name: Tools\n{more}"))
        .write("docs/index.md", "# Home\n\nUp to 5 {{ tools }}.\n")
        .write(
            "docs/guide/README.md",
            "# Guide\n\n[Next](setup.md#linux)\n",
        )
        .write(
            "docs/guide/setup.md",
            "# Setup\n\n## Linux\n\n![Plan](../img/plan.svg)\n",
        )
        .write("docs/img/plan.svg", "<svg/>");
    site
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        assert_has(rest, part);
        rest = rest.split_once(part).unwrap().1;
    }
}

#[test]
fn a_project_builds_at_its_own_addresses_and_nothing_but_the_output_is_written() {
    let site = project("site_url: https://example.org/\n");
    site.write("docs/notes.txt", "Unlinked")
        .write("secret.txt", "No");
    let before = files_in(&site.path(""));
    site.run("build --strict").succeeds_cleanly();
    let mut after = files_in(&site.path(""));
    after.retain(|path, _| !path.starts_with("site/"));
    assert!(before == after);
    assert_has(&site.read("site/index.html"), "Up to 5 {{ tools }}.");
    assert_has(&site.read("site/guide/index.html"), "href=\"setup/#linux\"");
    assert!(site.has("site/notes.txt") && !site.has("site/secret.txt"));
    site.edit("mkdocs.yml", "site_url", "site_dir: public\nsite_url");
    assert_eq!(
        Vec::from_iter(follow_every_link(&site)),
        ["", "guide/", "guide/setup/"]
    );

    let site = project("use_directory_urls: no\ndocs_dir: docs/\nsite_dir: out/html\n");
    site.run("build --strict").succeeds_cleanly();
    assert_has(
        &site.read("out/html/guide/index.html"),
        "\"setup.html#linux\"",
    );
    assert_has(
        &site.read("out/html/guide/setup.html"),
        "\"../img/plan.svg\"",
    );
}

#[test]
fn the_nav_gives_the_order_and_a_section_may_be_its_index_page() {
    let nav = "nav:\n- Learn:\n  - guide/README.md\n  - Set it up: guide/setup.md\n- Start: index.md\n- Forum: https://example.com/\n";
    let page = |more: &str| {
        let site = project(&format!("{nav}{more}"));
        site.write("docs/unlisted.md", "# Unlisted\n");
        site.run("build --strict").succeeds_cleanly();
        assert!(site.has("site/unlisted/index.html"));
        site.read("site/guide/setup/index.html")
    };
    let parts = [
        "<summary>Learn<",
        ">Guide<",
        ">Set it up<",
        ">Start<",
        "example.com/\">Forum<",
    ];
    assert_in_order(&page(""), &parts);
    for indexes in [
        "theme: {features: [navigation.indexes]}",
        "plugins: [section-index]",
    ] {
        assert_has(&page(indexes), "guide/\">Learn</a>");
    }

    let site = project("plugins: [literate-nav]\n");
    site.write(
        "docs/SUMMARY.md",
        "- [Last](guide/setup.md)\n- [First](index.md)\n",
    );
    site.run("build").exits(0);
    assert_in_order(&site.read("site/index.html"), &[">Last<", ">First<"]);
}

#[test]
fn the_settings_reach_every_page_and_proofpress_toml_wins() {
    let site = project(
        "INHERIT: base.yml\nsite_description: !ENV [NOT_SET, About tools]\ncopyright: !ENV OWNER\n\
         theme: {language: de, favicon: img/plan.svg}\nextra_css: ['my.css?v=2']\n\
         extra_javascript: [{path: my.mjs}, 'https://example.com/a.js']\n",
    );
    site.write(
        "base.yml",
        "site_name: Base\nrepo_url: https://github.com/a/b\ntheme: {logo: img/plan.svg}\n",
    )
    .write("docs/my.css", "")
    .write("docs/my.mjs", "");
    let output = site
        .command("build --strict")
        .env("OWNER", "&copy; Us")
        .output();
    assert!(output.unwrap().status.success());
    let page = site.read("site/guide/setup/index.html");
    for part in [
        "<html lang=\"de\"",
        "· Tools</title>",
        "content=\"About tools\"",
        "<div>&copy; Us</div>",
        "rel=\"icon\" href=\"../../img/plan.svg\"",
        "<img src=\"../../img/plan.svg\" alt=\"\"><span>Tools",
        "href=\"../../my.css\"",
        "type=\"module\" src=\"../../my.mjs\"",
        "defer src=\"https://example.com/a.js\"",
        "https://github.com/a/b/edit/master/docs/guide/setup.md",
    ] {
        assert_has(&page, part);
    }
    site.write(
        "proofpress.toml",
        "title = 'Ours'\nmodules = 'facts'\n[redirects]\nold = 'guide/'\n",
    )
    .write("facts/m.toml", "data = 'm.json'\nclaims.few = 'n < 9'\n")
    .write("facts/m.json", "{\"n\": 7}")
    .write("docs/count.md", "# Count\n\nThere are {{ @m.n }}, not 8.\n");
    site.run("build --strict").succeeds_cleanly();
    assert_in_order(
        &site.read("site/count/index.html"),
        &["· Ours<", "There are 7"],
    );
    assert!(site.has("site/old/index.html"));
    site.edit("facts/m.json", "7", "9")
        .run("build")
        .exits(1)
        .says("`few` is false");
}

#[test]
fn excluded_files_are_not_published() {
    let site = project(
        "exclude_docs: |\n  *.py  # scripts\n  /private/\n  !keep.py\n  guide/**/old-?.md\ndraft_docs: _*.md\n\
         plugins:\n- exclude: {glob: ['tmp/*'], regex: '.*\\.(bak2|[0-9])$'}\n",
    );
    let out = "a/b.py private/a.txt guide/old-1.md guide/x/old-2.md a/_plan.md tmp/a/b.txt a.7 templates/a.html";
    let kept = "a/keep.py a/private/a.txt guide/old-12.md a/templates/a.txt a.py.txt";
    for path in out.split(' ').chain(kept.split(' ')) {
        site.write(&format!("docs/{path}"), "Text\n");
    }
    site.run("build --strict").succeeds_cleanly();
    let is_published = |path: &str| site.has(&format!("site/{}", path.trim_end_matches(".md")));
    out.split(' ')
        .for_each(|it| assert!(!is_published(it), "{it}"));
    kept.split(' ')
        .for_each(|it| assert!(is_published(it), "{it}"));
}

#[test]
fn translations_come_along_by_suffix_or_by_folder() {
    let plugin = "nav: [index.md, {Learn: [guide/setup.md]}]\nplugins:\n- redirects: {redirect_maps: {old.md: 'guide/setup.md#linux'}}\n\
                  - i18n:\n    docs_structure: KIND\n    languages:\n    - {locale: de, nav_translations: {Learn: Lernen}}\n    \
                  - {locale: en, default: true}\n    - {locale: fr, build: false}\n";
    for (kind, english, german, picture, french) in [
        (
            "suffix",
            "guide/setup.en.md",
            "guide/setup.de.md",
            "img/plan.de.svg",
            "a.fr.md",
        ),
        (
            "folder",
            "en/guide/setup.md",
            "de/guide/setup.md",
            "de/img/plan.svg",
            "fr/a.md",
        ),
    ] {
        let site = project(&plugin.replace("KIND", kind));
        let source = site.read("docs/guide/setup.md");
        std::fs::remove_file(site.path("docs/guide/setup.md")).unwrap();
        let translation = "# Start\n\n## Unter Linux\n\n![Skizze](../img/plan.svg)\n";
        site.write(&format!("docs/{english}"), source)
            .write(&format!("docs/{german}"), translation)
            .write(&format!("docs/{picture}"), "<svg>de</svg>")
            .write(&format!("docs/{french}"), "# Bonjour\n");
        site.run("build").exits(0).never_says("broken-link");
        let page = site.read("site/de/guide/setup/index.html");
        assert_in_order(
            &page,
            &[
                "\"../../../guide/setup/\" lang=\"en\"",
                "Lernen",
                "\"../../img/plan.svg\"",
            ],
        );
        assert_eq!(site.read("site/de/img/plan.svg"), "<svg>de</svg>");
        assert_has(
            &site.read("site/guide/setup/index.html"),
            "\"../../img/plan.svg\"",
        );
        assert_has(
            &site.read("site/de/old/index.html"),
            "de/guide/setup/#unter-linux",
        );
        assert!(!site.has("site/fr") && !site.has("site/a.fr"));

        site.run("accept de guide/setup").exits(0);
        site.edit(&format!("docs/{english}"), "Linux", "Linux and BSD");
        assert_has(&site.run("status").stdout, "stale");
    }
}

#[test]
fn only_the_features_that_are_left_out_are_named() {
    let site = project("theme: {features: [navigation.tabs, header.autohide, content.code.copy]}");
    site.write("docs/a.md", "# A\n");
    site.run("check")
        .exits(0)
        .says("`theme.features: header.autohide` is not");
}

#[test]
fn what_is_not_carried_out_is_told_at_its_line_and_a_dead_link_is_a_warning() {
    let site = project(
        "site_author: Us\nhooks: [a.py]\nplugins:\n- minify\n- blog\n- tags: {enabled: false}\n\
         markdown_extensions:\n- own_syntax:\n    run: !!python/name:os.getcwd\nsite_nmae: A\nnav: [gone.md]\n",
    );
    site.write("docs/a.md", "[Dead](gone.md)\n");
    let run = site.run("build").exits(0).never_says("`tags`");
    assert_in_order(
        &run.stderr,
        &[
            "warning[broken-link]",
            "docs/a.md:1:",
            "note[unsupported]: what is set as `site_author`",
            "mkdocs.yml:2:",
            "warning[unsupported]: `hooks`",
            "mkdocs.yml:3:",
            "note[unsupported]: the plugin `minify`",
            "mkdocs.yml:5:",
            "warning[unsupported]: the plugin `blog`",
            "mkdocs.yml:6:",
            "warning[unsupported]: the extension `own_syntax`",
            "mkdocs.yml:9:",
            "did you mean `site_name`",
            "warning[broken-link]",
            "mkdocs.yml:12:",
        ],
    );
    site.run("check --strict").exits(1);
}

#[test]
fn a_broken_mkdocs_yml_gets_an_error_at_its_line() {
    for (line, message) in [
        ("nav: [a: b: c]", "not valid YAML"),
        ("copyright:\u{a0}Us\nnav: []", "a no-break space"),
        ("nav: index.md", "write a list"),
        ("site_url: example.org", "not a site's address"),
        ("use_directory_urls: maybe", "true or false"),
        ("docs_dir: pages", "there is no folder `pages`"),
        ("docs_dir: .", "would publish the settings"),
        ("docs_dir: ../other", "outside the repository"),
        ("docs_dir: .git", "outside the repository"),
        ("INHERIT: ../other.yml", "outside"),
        ("INHERIT: mkdocs.yml", "in a circle"),
        ("exclude_docs: '[a'", "pattern cannot be read"),
        ("plugins: [{i18n: {languages: [{locale: xx-1}]}}]", "xx-1"),
    ] {
        let site = project(&format!("{line}\n"));
        site.run("build")
            .exits(1)
            .says(message)
            .says("mkdocs.yml:2:");
        assert!(!site.has("site"));
    }
}

#[test]
fn a_project_in_a_subfolder_reads_within_its_repository_and_the_preview_follows_its_settings() {
    let site = Site::blank();
    site.write(".git/HEAD", "")
        .write(
            "tools/web/mkdocs.yml",
            "site_name: Tools\ndocs_dir: ../../manual\n",
        )
        .write("manual/index.md", "# Home\n");
    site.run("build --site tools/web").succeeds_cleanly();
    assert!(site.has("tools/web/site/index.html"));
    let preview = Preview::start(&site, "--site tools/web");
    site.edit("tools/web/mkdocs.yml", "Tools", "Spanners");
    preview.shows("/", "Spanners");
    site.write("tools/web/proofpress.toml", "title = 'Hammers'\n");
    preview.shows("/", "Hammers");
    site.write("manual/new.md", "# Nails\n");
    preview.shows("/new/", "Nails");
}

#[test]
fn a_bare_folder_is_a_site_only_where_it_is_named_and_publishes_only_what_is_linked() {
    let site = Site::blank();
    site.write(
        "README.md",
        "# Notes\n\n{{ braces }} ![A](a.svg) [B](more/b.md)\n",
    )
    .write("more/b.md", "# B\n")
    .write("node_modules/c/README.md", "# C\n")
    .write("a.svg", "<svg/>")
    .write("private.txt", "No");
    site.run("build").exits(2).says("there is no site");
    site.run("build --site .").succeeds_cleanly();
    let first = site.published();
    assert_has(&site.read("public/index.html"), "{{ braces }}");
    assert!(site.has("public/a.svg") && site.has("public/more/b/index.html"));
    assert_lacks(&Vec::from_iter(first.keys().cloned()).join(" "), "private");
    assert!(!site.has("public/node_modules"));
    site.run("build --site .").succeeds_cleanly();
    assert!(site.published() == first);
}

#[test]
fn a_bare_folder_may_have_modules_and_a_theme() {
    let site = Site::blank();
    site.write("index.md", "# Runs\n\nWe made {{ @runs.count }}.\n")
        .write("modules/runs.csv", "tool,seconds\nxz,4\ngzip,1\n")
        .write(
            "modules/runs.toml",
            "data = 'runs.csv'\nvalues.count = 'size(rows)'",
        )
        .write("proofpress/static/assets/custom.css", "p { margin: 0 }");
    site.run("build --site .").succeeds_cleanly();
    assert_has(&site.read("public/index.html"), "We made 2.");
}

/// The ids are those that Python-Markdown 3 makes of these headings.
#[test]
fn ids_formulas_and_snippets_follow_the_extensions() {
    let page = "# A\n## Café & bar\n## `--user` flag\n## 日志\n## Use\n## Use\n\n$a$\n\n--8<-- \"part.txt\"\n";
    let extensions = "markdown_extensions:\n- pymdownx.arithmatex\n- pymdownx.snippets: {base_path: parts}\n\
                      - toc:\n    slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}\n";
    for (more, ids, parts) in [
        ("", "cafe-bar -user-flag _1 use use_1", ["$a$", "part.txt"]),
        (
            extensions,
            "café--bar --user-flag 日志 use use_1",
            ["<math", "Snipped"],
        ),
    ] {
        let site = project(more);
        site.write("docs/a.md", page)
            .write("parts/part.txt", "Snipped\n");
        site.run("build").exits(0);
        let html = site.read("site/a/index.html");
        ids.split(' ')
            .for_each(|id| assert_has(&html, &format!("<h2 id=\"{id}\"")));
        assert_in_order(&html, &parts);
    }
}
