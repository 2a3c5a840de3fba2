//! Ways in which a false sentence, order or slope could be published as checked.

use crate::support::{Site, assert_has, assert_lacks};

const MODULE: &str = "content/modules/m.toml";
const ENGLISH: &str = "content/en/m.md";

/// A site whose column `d` has `cells`. `keys` start on the module's second line.
fn site(cells: &[&str], keys: &str, page: &str) -> Site {
    let site = Site::new(&["en"]);
    let rows = cells
        .iter()
        .zip(1..)
        .map(|(cell, n)| format!("{n}\t{cell}\n"));
    site.write(
        "content/modules/m.csv",
        format!("n\td\n{}", String::from_iter(rows)),
    )
    .write(MODULE, format!("data = \"m.csv\"\n{keys}\n"))
    .write(ENGLISH, format!("# M\n\n{page}\n"));
    site
}

#[track_caller]
fn stops(site: Site, message: &str) -> Site {
    site.run("check").exits(1).says(message);
    site
}

#[track_caller]
fn passes(site: Site) {
    site.run("check --strict").succeeds_cleanly();
}

#[test]
fn the_evidence_of_a_stale_sentence_has_the_words_of_the_source() {
    for (english, german) in [
        (
            "# M\n\nIt takes [more than {{ a }}](claim:c).\n\nIt is [positive](claim:d).\n",
            "# M\n\nEs braucht [mehr als {{ a }}](claim:c).\n\nEs ist [positiv](claim:d).\n",
        ),
        (
            "+++\ntitle = \"M\"\nclaims.c = \"more than {{ a }}\"\n+++\n[So](claim:c) it is [positive](claim:d).\n",
            "+++\ntitle = \"M\"\nclaims.c = \"mehr als {{ a }}\"\n+++\n[Also](claim:c) ist es [positiv](claim:d).\n",
        ),
    ] {
        let site = Site::new(&["en", "de"]);
        let module = "data = \"m.json\"\nclaims.c = \"b > a\"\nclaims.d = \"b > 0\"\n";
        site.write("content/modules/m.json", r#"{"a": 2.5, "b": 3}"#)
            .write(MODULE, module)
            .write(ENGLISH, english)
            .write("content/de/m.md", german);
        site.run("accept de m").exits(0);
        site.run("build").exits(0);
        assert_has(
            &site.read("public/de/m/index.html"),
            "\"says\">mehr als 2,5<",
        );

        site.edit("content/modules/m.json", "3", "1")
            .edit(MODULE, "b > a", "b < a")
            .edit(ENGLISH, "more", "less");
        site.run("build").exits(0);
        let page = site.read("public/de/m/index.html");
        assert_has(&page, r#""says" lang="en" dir="ltr">less than 2.5<"#);
        assert_has(&page, "\"says\">positiv<");
        assert_lacks(&page, "\"says\">mehr");
    }
}

#[test]
fn an_odd_cell_does_not_turn_an_axis_into_names() {
    let chart = |kind: &str, cells: &[&str]| {
        let keys =
            format!("figures.f = {{ kind = \"{kind}\", x = \"columns.d\", y = \"columns.n\" }}");
        site(cells, &keys, "![F](figure:f)")
    };
    for (kind, cells, message) in [
        (
            "lines",
            &["2026-01-01", "", "2026-12-01"][..],
            "item 1 of `x` is empty, not a date",
        ),
        (
            "lines",
            &["2026-01-01", "2026-2-1", "2026-12-01"],
            "item 1 of `x` is \"2026-2-1\"",
        ),
        (
            "lines",
            &["01/02/2026", "03/02/2026", "01/12/2026"],
            "item 0 of `x`",
        ),
        (
            "scatter",
            &["1", "", "2", "100"],
            "item 1 of `x` is empty, not a number",
        ),
    ] {
        let stopped = stops(chart(kind, cells), message);
        stopped.run("check").says("m.toml:2");
        passes(chart("bars", cells));
    }
    passes(chart("lines", &["before", "2026-01-01", "after"]));
}

#[test]
fn a_number_typed_into_a_unit_or_a_text_of_the_module_is_a_typed_number() {
    for (keys, page) in [
        (
            r#"values.w = { value = "rows[0].n", unit = "ms (4x faster)" }"#,
            "{{ w }}",
        ),
        (r#"values.w = "rows[0].d + ' is 4x faster'""#, "{{ w }}"),
        (
            "values.v = \"rows[0].n > 0 ? '4x' : 'no'\"\nvalues.w = \"v + '!'\"",
            "{{ w }}",
        ),
        (
            r#"tables.t = { rows = "rows", columns.n.unit = "ms, 4x" }"#,
            "![T](table:t)",
        ),
        (
            r#"tables.t.rows = "rows.map(r, {'n': r.n, 'gain': '4x'})""#,
            "![T](table:t)",
        ),
        (
            r#"figures.f = { kind = "bars", x = "rows.map(r, r.d + ' 4x')", y = "columns.n" }"#,
            "![F](figure:f)",
        ),
        (
            r#"figures.f = { kind = "bars", x = "columns.d", y = "columns.n", unit = "4x" }"#,
            "![F](figure:f)",
        ),
    ] {
        let site = site(&["a"], keys, page);
        site.run("check")
            .exits(1)
            .says("`4x` is typed")
            .says("m.toml:2");
        site.edit(
            ENGLISH,
            "# M",
            "+++\ntitle = \"M\"\ntyped_numbers = \"allow\"\n+++",
        );
        site.run("build --strict").succeeds_cleanly();
        assert_lacks(
            &site.read("public/en/m/index.html"),
            "computed, or declared",
        );
    }
}

#[test]
fn units_with_digits_and_declared_or_compared_texts_pass() {
    for unit in ["m2", "m²", "1/s", "s^-1", "l per 100 km", "l/100km"] {
        let keys = format!("values.w = {{ value = \"rows[0].n\", unit = \"{unit}\" }}");
        passes(site(&["a"], &keys, "{{ w }}"));
    }
    let keys =
        "values.name = \"'7-Zip'\"\nvalues.w = \"rows.one(r, r.d == '7z').d + ' of ' + name\"";
    let site = site(&["7z"], keys, "{{ w }}");
    site.run("build --strict").succeeds_cleanly();
    assert_has(
        &site.read("public/en/m/index.html"),
        "computed, or declared",
    );
}
