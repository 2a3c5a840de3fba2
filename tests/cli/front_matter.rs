//! Front matter as other tools and editors write it.

use crate::support::{Site, assert_has};

#[test]
fn a_first_key_with_a_space_does_not_publish_a_draft() {
    let site = Site::new(&["en"]);
    site.write(
        "content/en/draft.md",
        "---\ndate created: 2026-01-05\ndraft: true\n---\nSecret\n",
    );
    site.write(
        "content/en/note.md",
        "---\ndate created: 2026-01-05\n---\nText\n",
    );
    site.write(
        "content/en/rule.md",
        "---\n\nMind this: a rule can open a page.\n\n---\n",
    );
    site.run("build")
        .exits(0)
        .says("unknown key `date created`");
    assert!(!site.has("public/en/draft"));
    assert!(!site.read("public/en/note/index.html").contains("2026"));
    assert_has(
        &site.read("public/en/rule/index.html"),
        "<hr />\n<p>Mind this",
    );
}

#[test]
fn keys_are_read_as_they_are_meant() {
    let site = Site::new(&["en"]);
    site.write(
        "templates/base.html",
        "{% extends \"default/base.html\" %}{% block footer %}{{ page.extra }}{% endblock %}",
    );
    site.write(
        "content/en/a.md",
        "---\ndescription: In short\naliases: old\ndraft:\nextra:\n---\nText\n",
    );
    site.write(
        "content/en/b.md",
        "+++\n[extra]\ndays = [{ first = 2026-09-01 }]\n+++\nText\n",
    );
    site.run("build").succeeds_cleanly();
    assert_has(
        &site.read("public/en/a/index.html"),
        "<meta name=\"description\" content=\"In short\">",
    );
    assert_has(&site.read("public/en/old/index.html"), "en/a/");
    assert_has(
        &site.read("public/en/b/index.html"),
        "first&quot;: &quot;2026-09-01&quot;}]",
    );
}

#[test]
fn a_foreign_key_on_many_pages_gets_one_warning() {
    let site = Site::new(&["en"]);
    for page in 0..300 {
        site.write(
            &format!("content/en/{page}.md"),
            "---\nlayout: post\n---\nText\n",
        );
    }
    site.run("check")
        .exits(0)
        .says("here and in 299 more places")
        .says("with 1 warning");
}
