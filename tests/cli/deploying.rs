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
