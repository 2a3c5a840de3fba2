//! What a published site needs beside its pages.

use crate::support::{Site, assert_has};

#[test]
fn the_sitemap_spells_any_address_in_ascii() {
    let site = Site::new(&["en"]);
    site.run("build --base-url https://example.org/док/")
        .succeeds_cleanly();
    assert_has(
        &site.read("public/sitemap.xml"),
        "<loc>https://example.org/%D0%B4%D0%BE%D0%BA/en/</loc>",
    );
    assert!(site.read("public/robots.txt").is_ascii());
}

#[cfg(feature = "search")]
#[test]
fn pagefinds_licence_goes_with_its_files() {
    let site = Site::new(&["en"]);
    site.edit("content/site.toml", "search = false", "search = true");
    site.write("content/en/a.md", "Words\n")
        .run("build")
        .succeeds_cleanly();
    assert!(site.has("public/pagefind/pagefind.js"));
    assert_has(
        &site.read("public/pagefind/LICENSE.txt"),
        "Copyright 2022 Pagefind",
    );
}
