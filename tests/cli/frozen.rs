//! The site that was frozen in format 2. That of format 1 is built in `catalogue.rs`.

use std::path::Path;

use crate::support::{Site, assert_has, assert_lacks, files_in};

#[test]
fn the_frozen_site_of_format_two_still_builds() {
    let site = Site::blank();
    for (path, bytes) in
        files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-2"))
    {
        site.write(&path, bytes);
    }
    site.run("build")
        .exits(0)
        .says("with 1 warning.")
        .says("1 page stale (speed)");
    let page = |path: &str| site.read(&format!("public/{path}/index.html"));
    for (path, text) in [
        ("en", "It takes 33.3% of the time"),
        ("en", "id=\"claim-@speed.faster\""),
        ("de", "Es braucht 33,3\u{a0}% der Zeit"),
        (
            "en/speed",
            "On September 1, 2026, in 2026, version 3.10 was",
        ),
        (
            "en/speed",
            "3,000\u{a0}ms, of 1,500\u{a0}runs with Rust 1.95.",
        ),
        ("en/speed", "<output>33.3%</output>"),
        ("en/speed", "https://example.org/edit/content/en/speed.md"),
        ("en/speed", "rel=\"next\" href=\"../../en/guide/\""),
        ("de/speed", "Am 1. September 2026, im Jahr 2026"),
        ("de/speed", "of 1,500\u{a0}runs"),
        ("en/guide", "How it works"),
        ("en/guide", "Since 1999."),
        ("en/guide/blocks", "<a href=\"#frozen\">Theorem"),
        (
            "en/guide/blocks",
            "<mi>β</mi><mi>n</mi></msub><mo>=</mo><mn>2026</mn>",
        ),
        ("en/guide/blocks", "<a href=\"#best\">(1)</a>"),
        ("en/guide/blocks", "Another."),
        ("en/guide/blocks", ">main</span>"),
    ] {
        assert_has(&page(path), text);
    }
    assert_lacks(&page("de/speed"), "1.400");
    assert_lacks(&page("en/guide/blocks"), "Left out");
}
