//! Other people's sites: started from nothing, themed, or an ordinary tree of documentation.

use crate::crawl::follow_every_link;
use crate::support::{Site, assert_has, assert_lacks, small_site};

#[test]
fn a_new_site_builds_and_its_example_claim_can_fail() {
    let site = Site::blank();
    site.write(".gitignore", "mine\n").run("init .").exits(0);
    site.run("new module coin-flips").exits(0);
    site.run("build --strict").succeeds_cleanly();
    let page = site.read("public/dice/index.html");
    for part in [
        "36\u{a0}ways",
        "16.7%",
        "role=\"img\"",
        "id=\"claim-one-peak\"",
    ] {
        assert_has(&page, part);
    }
    assert_has(&site.read("public/index.html"), "Coin flips");
    assert_has(
        &site.read(".github/workflows/pages.yml"),
        "check --strict --message-format github",
    );
    let workflow = site.read(".github/workflows/pages.yml");
    assert_eq!(workflow.matches("proofpress build").count(), 2);
    assert_eq!(workflow.matches("proofpress build --strict").count(), 2);
    assert_eq!(site.read(".gitignore"), "mine\n");
    site.edit("content/modules/dice.csv", "7,6", "7,5")
        .run("build")
        .exits(1)
        .says("`every-throw` is false")
        .says("`one-peak` is false");
}

#[test]
fn init_new_and_eject_never_overwrite() {
    let site = small_site();
    site.run("eject base.html").exits(0);
    site.write("templates/base.html", "mine");
    let before = crate::support::files_in(&site.path(""));
    for call in [
        "init .",
        "new module nim",
        "new module NIM",
        "new module ../x",
        "eject templates/base.html",
        "eject ../x",
    ] {
        site.run(call).exits(2);
    }
    assert!(crate::support::files_in(&site.path("")) == before);
}

#[test]
fn a_documentation_tree_is_reachable_from_its_front_page() {
    let site = Site::new(&["en"]);
    site.write(
        "content/en/README.md",
        "# Manual\n\n[Set up](guide/) [logo](/logo.svg)\n",
    )
    .write("static/logo.svg", "<svg/>");
    site.write(
        "content/en/guide/README.md",
        "# Guide\n\n```toml\nname = \"x\"\n```\n",
    );
    site.write(
        "content/en/guide/setup.md",
        "---\ntitle: Setup\naliases: [install, /old/setup.html]\n---\n[Up](../README.md)\n",
    );
    site.write("content/en/deep/er/page.md", "No heading.\n")
        .write("content/en/plan.md", "+++\ndraft = true\n+++\n{{ broken\n");
    assert_eq!(
        Vec::from_iter(follow_every_link(&site)),
        [
            "",
            "en/",
            "en/deep/",
            "en/deep/er/",
            "en/deep/er/page/",
            "en/guide/",
            "en/guide/setup/"
        ]
    );
    assert_has(
        &site.read("public/en/guide/index.html"),
        "<span class=\"hl-string\">&quot;x&quot;</span>",
    );
    assert_has(
        &site.read("public/en/install/index.html"),
        "url=../../en/guide/setup/",
    );
    assert_has(
        &site.read("public/old/setup.html"),
        "url=../en/guide/setup/",
    );
    site.write("content/modules/plan.toml", "solver = \"nim\"\n")
        .run("build")
        .succeeds_cleanly();
    assert!(!site.has("public/en/plan") && !site.has("public/data"));
    site.write("content/en/install.md", "[plan](plan.md)\n")
        .run("check")
        .exits(1)
        .says("is a draft")
        .says("the alias `install`");
}

#[test]
fn one_block_or_one_style_is_overridden_and_the_rest_is_kept() {
    let site = small_site();
    site.write(
        "templates/base.html",
        "{% extends \"default/base.html\" %}{% block footer %}<p>{{ facts?.single or ui.mine }}</p>{% endblock %}",
    );
    site.write("content/en/ui.toml", "mine = \"<Mine>\"\n");
    site.write(
        "static/assets/custom.css",
        "body { background: url(paper.png) }",
    )
    .write("static/assets/paper.png", "x");
    site.run("build").exits(0);
    let page = site.read("public/en/nim/index.html");
    assert_has(&page, "<p>1092</p>");
    assert_has(&page, "site-header");
    assert_has(&page, "assets/custom.");
    assert_lacks(&page, "site-footer");
    assert_has(&site.read("public/en/index.html"), "<p>&lt;Mine&gt;</p>");
    let files = site.published();
    let picture = files
        .keys()
        .find_map(|path| {
            path.strip_prefix("assets/")
                .filter(|name| name.starts_with("paper."))
        })
        .unwrap();
    assert!(
        files
            .values()
            .any(|bytes| *bytes == format!("body {{ background: url({picture}) }}\n").into_bytes())
    );
}

#[test]
fn a_templates_error_names_its_file_and_line() {
    for (fault, said) in [
        ("{{ page.titel }}", "titel"),
        ("{% if %}", "template"),
        ("{{ page.title | shout_it }}", "shout_it"),
        ("{% include \"nothing.html\" %}", "nothing.html"),
        ("<a href=\"{{ root }}nowhere/\">a</a>", "not in the site"),
    ] {
        let site = small_site();
        site.write(
            "templates/base.html",
            format!("{{% extends \"default/base.html\" %}}\n{{% block footer %}}\n{fault}\n{{% endblock %}}"),
        );
        site.run("check")
            .exits(1)
            .says("templates/base.html:3:")
            .says(said)
            .says("by 1 error");
    }
}

#[test]
fn shells_get_completions() {
    assert_has(
        &Site::blank().run("completions bash").exits(0).stdout,
        "--allow-commands",
    );
}

#[test]
fn the_csv_example_builds() {
    let site = Site::copy_of("examples/planets");
    site.run("build --strict").succeeds_cleanly();
    assert_has(&site.read("public/en/kepler/index.html"), "8\u{a0}planets");
}

#[path = "../../examples/collatz/solver.rs"]
mod collatz;

#[test]
fn the_rust_example_builds_through_the_public_api() {
    let site = Site::copy_of("examples/collatz");
    let error = proofpress::Site::open(site.path(""))
        .unwrap()
        .build()
        .unwrap_err();
    assert_has(
        &error.diagnostics()[0].to_string(),
        "there is no solver `collatz`",
    );

    let with_solver = proofpress::Site::open(site.path(""))
        .unwrap()
        .register(collatz::Collatz);
    let output = with_solver.build().unwrap();
    assert!(output.warnings().is_empty());
    output.write(site.path("public")).unwrap();
    // OEIS A006877 and A006878: below 10,000 the longest journey starts at 6171, and takes 261 steps.
    let page = site.read("public/en/collatz/index.html");
    assert_has(&page, "6171");
    assert_has(&page, "261\u{a0}steps");
    assert_has(&page, "<li>Every start from 1 to 10,000</li>");
    assert_eq!(output.file("en/collatz/index.html"), Some(page.as_bytes()));

    site.edit("content/modules/collatz.toml", "10_000", "0");
    assert_has(
        &with_solver.build().unwrap_err().to_string(),
        "content/modules/collatz.toml:",
    );
}
