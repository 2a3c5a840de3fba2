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
fn a_receiver_counts_or_stops() {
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
fn a_doubtful_expression_stops_the_build() {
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
        site.run("build").exits(1).says(message);
    }
}

#[track_caller]
fn assert_stops(site: Site, message: &str) {
    site.run("check").exits(1).says(message);
}

fn value(expression: &str) -> Site {
    site(&format!("values.v = \"{expression}\""))
}

#[test]
fn numbers_in_text_are_not_ordered_as_letters() {
    for expression in [
        "'1200 ms' < '900 ms'",
        "'9%' > '12%'",
        "'3.9' > '3.10'",
        "'v3.9' > 'v3.10'",
        "'$900' >= '$1200'",
        "'-1' < '-2'",
        "'2 s' < '3 h'",
        "'02.10.2026' < '15.09.2026'",
        "'02.10.26' < '15.09.26'",
        "'10/2025' > '09/2026'",
        "'12:30 PM' > '01:30 PM'",
        "'Q4 2025' < 'Q1 2026'",
        "'#' + '1200' < '#' + '900'",
        "['run9', 'run10'].maxBy(t, t)",
        "['900', 'none', '1200'].sort()",
        "rows.sortBy(r, string(r.cost * 2))",
    ] {
        assert_stops(value(expression), "has no sure order");
    }
    assert_stops(value("'900' + '1200'"), "joins them as 9001200");
}

#[test]
fn text_whose_order_is_sure_passes_and_so_does_each_remedy() {
    for expression in [
        "'2026-09-15' < '2026-10-02' && '2026-01' < '2026-01-02' && 'gzip' < 'xz' && '9%' != '12%'",
        "'2026-09-01T10:00+09:00' < '2026-09-01T09:00+01:00' && '2026-09-01T09:00:00.25Z' < '2026-09-01T09:00:00.5Z'",
        "natural('3.9') < natural('3.10') && natural('7z') < 'gzip' && natural('2026-Q1') < '2026-Q2'",
        "double('900 ms'.find('-?[0-9.]+')) < double('1200 ms'.find('-?[0-9.]+'))",
        "['900', '1200'].join() == '9001200' && '3' + '.' + '9' == '3.9'",
        "rows.all(r, has(r.s) && !has(r.level) && (string('S') in r ? r.S : 0) == 0)",
        "!rows.exists(r, r.tool.matches('[A-Z]') || r.tool.matches(string('XZ')))",
        "rows.exists(r, r.tool.matches('(?i)XZ')) && !rows.exists(r, r.tool.matches('^lz'))",
    ] {
        let site = value(expression);
        let facts = site.run("facts speed --json").succeeds_cleanly().json();
        assert_eq!(facts["v"], true, "{expression}");
    }
}

#[test]
fn a_table_is_sorted_by_text_with_digits_only_as_the_author_says() {
    let table = |cells: &str, sort: &str| {
        let site = site(&format!("tables.t = {{ rows = 'rows', sort = '{sort}' }}"));
        site.write("content/modules/runs.csv", format!("v\n{cells}\n"))
            .write("content/en/speed.md", "# Speed\n\n![Runs](table:t)\n");
        site
    };
    for cells in ["2 s\n900 ms", "1.5 s\n1.25 s", "02.10.2026\n15.09.2026"] {
        assert_stops(table(cells, "-v"), "write `sort = \"-natural(v)\"`");
    }
    for (first, second, sort) in [
        ("900 ms", "1200 ms", "natural(v)"),
        ("1.9.0", "1.10.0", "natural(v)"),
        ("2026-09-01T10:00+09:00", "2026-09-01T09:00+01:00", "v"),
    ] {
        let site = table(&format!("{second}\n{first}"), sort);
        site.run("build --strict").exits(0);
        let pages = site.published().into_values().map(String::from_utf8);
        let page = pages
            .flatten()
            .find(|page| page.contains("<table"))
            .unwrap();
        assert!(page.rfind(first).unwrap() < page.rfind(second).unwrap());
    }
}

#[test]
fn has_and_matches_notice_a_near_twin() {
    for (expression, twin) in [
        ("sum(rows.map(r, has(r.S) ? r.S : 0))", "s"),
        ("!rows.exists(r, has(r.Tool))", "tool"),
        ("has(columns.cots)", "cost"),
        ("!rows.exists(r, r.tool.matches('XZ'))", "xz"),
        ("rows.exists(r, matches(r.os, '^Mac.*[0-9]?'))", "macos"),
    ] {
        assert_stops(value(expression), &format!("the facts have \"{twin}\""));
    }
}

#[test]
fn a_chart_or_table_of_typed_numbers_stops_the_build() {
    let chart = "[figures.f]\nkind = 'bars'\nx = 'lists.range(3)'\n";
    for sections in [
        format!("{chart}y = '[480, 120, 3]'"),
        format!("{chart}y = {{ ours = 'columns.s', theirs = '[480, 120, 3]' }}"),
        format!("{chart}y = 'columns.s'\nerror = '[1, 1, 1]'"),
        format!("values.typed = '[480, 120, 3]'\n{chart}y = 'typed'"),
        "tables.t.rows = \"[{'a': 120}]\"".to_owned(),
    ] {
        assert_stops(site(&sections), "reads no fact");
    }
    let typed = value("[{'a': 120}]");
    typed.write("content/en/speed.md", "# Speed\n\n![Runs](table:v)\n");
    assert_stops(typed, "`v` reads no fact");

    let computed = site(&format!("{chart}y = 'columns.s'"));
    computed.run("check").exits(0).never_says("reads no fact");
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
    let facts = site.run("facts speed --json").exits(0).json();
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
            "100 million steps",
        ),
    ] {
        let helpers = "values.l = \"lists.range(1000)\"\nvalues.text = \"lists.range(99999).map(n, string(n)).join()\"";
        let run = site(&format!("values.v = \"{expression}\"\n{helpers}")).run("check");
        run.exits(1).says(limit).says("speed.toml:2:13");
    }
}
