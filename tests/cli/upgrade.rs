//! `upgrade`, on what format 1 read in another way.

use crate::frozen::upgrade;
use crate::support::{Site, assert_has, assert_lacks};

/// A site that leaves `format` out, which earlier releases read as format 1.
fn old_site(languages: &[&str]) -> Site {
    let site = Site::new(languages);
    site.edit("content/site.toml", "format = 2\n", "");
    site
}

fn page(site: &Site, address: &str) -> String {
    site.read(&format!("public/{address}/index.html"))
}

#[test]
fn a_summary_and_an_underscored_index_keep_their_addresses_and_links() {
    let site = old_site(&["en", "de"]);
    site.write(
        "content/en/guide/index.md",
        "# Guide\n\n[Drafts](_index.md#end) `[a](_index.md)`\n",
    )
    .write("content/en/guide/plan.png", "")
    .write("content/en/guide/part.txt", "Included.\n");
    for (language, end) in [("en", "End"), ("de", "Ende")] {
        site.write(&format!("content/{language}/SUMMARY.md"), format!("# {end}\n\n[{end}][a]\n\n[a]: guide/_index.md\n"))
            .write(
                &format!("content/{language}/guide/_index.md"),
                format!("# {end}!\n\n## {end} {{#end}}\n\n[{end}](index.md) [{end}](../../SUMMARY/) ![{end}](plan.png)\n\n{{{{#include part.txt}}}}\n"),
            );
    }
    upgrade(&site);
    site.run("build").exits(0).never_says("navigation");
    for (language, end) in [("en", "End"), ("de", "Ende")] {
        let moved = page(&site, &format!("{language}/guide/_index"));
        for part in ["href=\"../\"", "href=\"../../SUMMARY/\""] {
            assert_has(&moved, &format!("{part}>{end}</a>"));
        }
        assert_has(&moved, "plan.png\"");
        assert_has(&moved, "Included.");
        assert_has(
            &page(&site, &format!("{language}/SUMMARY")),
            &format!("href=\"../guide/_index/\">{end}</a>"),
        );
    }
    assert_has(
        &page(&site, "en/guide"),
        "href=\"_index/#end\">Drafts</a> <code>[a](_index.md)</code>",
    );
}

#[test]
fn code_is_still_shown_as_it_is_written() {
    let code = "{{#include x}}\n\\{{#include y}} {{#title z}}\n--8&lt;-- \"x\"\n";
    let block = format!("```\n{}```\n", code.replace("&lt;", "<"));
    let quoted: String = block.lines().map(|line| format!("> {line}\n")).collect();
    let site = old_site(&["en"]);
    site.write("content/en/a.md", format!("# A\n\n{block}\n{quoted}\n`\\{{{{#include é}}}}` `{{{{#include é}}}}`\n\n{{{{#include ../../part.md}}}}\n"))
        .write("part.md", &block);
    upgrade(&site);
    site.run("build --strict").succeeds_cleanly();
    let html = page(&site, "en/a").replace("&quot;", "\"");
    assert_eq!(html.matches(&format!("<code>{code}")).count(), 3, "{html}");
    assert_has(
        &html,
        "<code>\\{{#include é}}</code> <code>{{#include é}}</code>",
    );
}

#[test]
fn typed_numbers_stay_allowed_where_they_stand_and_a_division_is_left_to_the_author() {
    let site = old_site(&["en", "de"]);
    for (name, front) in [
        ("a", ""),
        ("b", "---\ntitle: B\n---\n"),
        ("c", "+++\ntitle = \"C\"\n+++\n"),
    ] {
        site.write(
            &format!("content/modules/{name}.toml"),
            "data = \"n.json\"\n",
        )
        .write(
            &format!("content/en/{name}.md"),
            format!("{front}It has {{{{ n }}}} of 52.\n"),
        );
    }
    site.write("content/modules/n.json", "{\"n\": 3}")
        .write(
            "content/modules/d.toml",
            "data = \"n.json\"\nvalues.half = \"n / 2\"\n",
        )
        .write("content/en/d.md", "It has {{ half }}.\n")
        .write("content/de/a.md", "Es hat {{ n }} von 52.\n")
        .write("content/de/.source/a.md", site.read("content/en/a.md"));
    site.run("upgrade --dry-run")
        .exits(0)
        .says("d.toml:2:")
        .says("Only you can choose");
    assert_lacks(&upgrade(&site), "d.");
    site.run("check")
        .exits(1)
        .says("d.toml:2:")
        .says("by 1 error");
    site.edit("content/modules/d.toml", "n / 2", "n / 2.0")
        .run("build")
        .exits(0);
    assert_has(&page(&site, "de/a"), "Es hat 3 von 52.");
    assert_eq!(site.run("status --json").json()[0]["state"], "current");
    assert_lacks(&site.read("content/en/d.md"), "typed_numbers");
}

#[test]
fn the_retired_footer_goes_and_a_numbered_folder_keeps_its_translation() {
    let site = old_site(&["en", "de"]);
    let retired =
        "Every number here is computed, and every claim checked, before the page is published.";
    site.write(
        "content/en/ui.toml",
        format!("# Our words\r\nfooter = {retired:?}\r\n"),
    )
    .write(
        "content/de/ui.toml",
        "[navigation]\n\"01 guide\" = \"Anleitung\"\n",
    )
    .write("content/en/01-guide/a.md", "# A\n");
    upgrade(&site);
    site.run("build").exits(0).never_says("word");
    assert_lacks(&page(&site, "en/01-guide/a"), "Every number");
    assert_has(&page(&site, "de/01-guide"), "Anleitung</h1>");
    assert_has(&site.read("content/en/ui.toml"), "# Our words\r\n");
}

#[test]
fn a_later_format_is_left_alone() {
    let site = Site::new(&["en"]);
    site.edit("content/site.toml", "format = 2", "format = 3");
    site.run("upgrade").exits(1).says("newer proofpress");
}

#[test]
fn a_block_that_may_not_run_is_no_choice_for_the_author() {
    let site = Site::new(&["en"]);
    site.write("content/en/a.md", "# A\n\n```sh run\ntrue\n```\n");
    site.run("upgrade").exits(0).never_says("--allow-commands");
}
