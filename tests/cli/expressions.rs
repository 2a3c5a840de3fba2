//! Expressions mean what they say, or stop the build at their cause.

use crate::support::Site;

const RUNS: &str = "tool,os,s,cost\nxz,linux,6.5,500\ngzip,linux,1.5,700\nzstd,macos,0.5,100\n";

/// A site whose module has `sections` from its second line on.
fn site(sections: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write("content/modules/runs.csv", RUNS)
        .write(
            "content/modules/speed.toml",
            format!("data = \"runs.csv\"\n{sections}\n"),
        )
        .write("content/en/speed.md", "# Speed\n");
    site
}

#[test]
fn a_receiver_counts_or_stops_in_either_format() {
    site("claims.cheap = \"columns.cost.sum() < 100\"")
        .run("check")
        .exits(1)
        .says("`columns.cost.sum()` is 1300");
    site("values.k = \"rows[0].cost.pow(2, 3)\"")
        .run("check")
        .exits(1)
        .says("speed.toml:2:26")
        .says("write `pow(base, exponent)`");
}

#[test]
fn a_doubtful_expression_is_a_note_in_format_1_and_stops_format_2() {
    for (sections, message) in [
        ("values.v = \"rows[1].cost / rows[0].cost\"", "or div(a, b)"),
        (
            "values.v = \"sum(rows.filter(r, r.s > 9).map(r, r.s))\"",
            "`sum` runs over nothing",
        ),
        (
            "values.v = \"!rows.exists(r, r.tool == 'XZ' && r.s > 5.0)\"",
            "the facts have \"xz\"",
        ),
        ("claims.c = \"95 < 480\"", "reads no fact"),
        ("claims.c = \"true || size(rows) > 9\"", "reads no fact"),
        (
            "values = { a = \"95\", b = \"a + 1\" }\nclaims.c = \"b < 480\"",
            "reads no fact",
        ),
    ] {
        let site = site(sections);
        if sections.contains("claims") {
            site.write("content/en/speed.md", "# Speed\n\n[Fast](claim:c).\n");
        }
        site.run("build --strict").exits(0).says(message);
        site.in_format_2().run("build").exits(1).says(message);
    }
}

#[test]
fn a_message_points_into_the_expression_however_it_is_quoted() {
    for (value, place) in [
        ("\"1 + median(columns.os)\"", "speed.toml:2:17"),
        ("'''\n1 +\n  median(columns.os)'''", "speed.toml:4:3"),
        (r#""size(\"é\") + median(columns.os)""#, "speed.toml:2:27"),
    ] {
        let run = site(&format!("values.v = {value}")).run("check");
        run.exits(1).says(place).says("item 0 is text");
    }
}

#[test]
fn a_false_all_shows_the_first_element_that_fails() {
    site("claims.c = \"size(rows) > 1 && rows.all(r, [5, 1].all(least, r.s > least - 4))\"")
        .run("check")
        .exits(1)
        .says("it first fails at `rows[2]`, where r = {\"tool\":\"zstd\"")
        .says("it first fails at `[5, 1][0]`, where least = 5")
        .says("`least - 4` is 1");
}

#[test]
fn rows_are_ranked_grouped_and_summed_up_with_columns_as_written() {
    let site = site(
        r#"[values]
ranked = "rows.sortBy(r, r.s).slice(0, 2).map(r, {'tool': r.tool, 'each': r.cost / r.s})[0]"
by_os = "rows.reverse().groupBy(r, r.os)"
means = "by_os.map(os, os + ' ' + string(mean(by_os[os].map(r, r.s)))).join(', ')"
in_braces = "{'z': 1, 'a': 2}"
looped = "in_braces.map(key, key)"
"#,
    );
    let facts = site.in_format_2().run("facts speed --json").exits(0).json();
    assert_eq!(
        facts["ranked"].to_string(),
        r#"{"tool":"zstd","each":200.0}"#
    );
    assert_eq!(facts["means"], "macos 0.5, linux 4");
    assert_eq!(facts["in_braces"].to_string(), r#"{"z":1,"a":2}"#);
    assert_eq!(facts["looped"].to_string(), r#"["a","z"]"#);
}

#[test]
fn a_runaway_expression_meets_a_limit_at_its_line() {
    for (expression, limit) in [
        ("l.map(a, l.map(b, l.map(c, a)))", "384 MiB of memory"),
        ("l.map(a, l.map(b, l))", "32 million values"),
        ("lists.range(9223372036854775807)", "384 MiB of memory"),
        (
            "l.all(a, l.all(b, (text + string(a + b)).contains('0')))",
            "400 million steps",
        ),
    ] {
        let helpers = "values.l = \"lists.range(1000)\"\nvalues.text = \"lists.range(99999).map(n, string(n)).join()\"";
        let run = site(&format!("values.v = \"{expression}\"\n{helpers}")).run("check");
        run.exits(1).says(limit).says("speed.toml:2:13");
    }
}
