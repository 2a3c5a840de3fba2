//! How values, tables and charts say their numbers and dates.

use crate::support::{Site, assert_has, assert_lacks};

/// What `Intl` prints in Node 20, with CLDR 48. `_` is U+00A0 and `~` is U+202F.
const INTL: [(&str, &str); 14] = [
    (
        "en",
        "12.5% | -50% | 12,300 | 20250 | January 5, 2026 | January 2026",
    ),
    (
        "de",
        "12,5_% | -50_% | 12.300 | 20250 | 5. Januar 2026 | Januar 2026",
    ),
    (
        "fr",
        "12,5_% | -50_% | 12~300 | 20250 | 5 janvier 2026 | janvier 2026",
    ),
    (
        "ru",
        "12,5_% | -50_% | 12_300 | 20250 | 5 января 2026 г. | январь 2026 г.",
    ),
    (
        "uk",
        "12,5% | -50% | 12_300 | 20250 | 5 січня 2026 р. | січень 2026 р.",
    ),
    (
        "es",
        "12,5_% | -50_% | 12.300 | 20250 | 5 de enero de 2026 | enero de 2026",
    ),
    (
        "it",
        "12,5% | -50% | 12.300 | 20250 | 5 gennaio 2026 | gennaio 2026",
    ),
    (
        "pl",
        "12,5% | -50% | 12_300 | 20250 | 5 stycznia 2026 | styczeń 2026",
    ),
    (
        "tr",
        "%12,5 | -%50 | 12.300 | 20250 | 5 Ocak 2026 | Ocak 2026",
    ),
    (
        "de-AT",
        "12,5_% | -50_% | 12_300 | 20250 | 5. Jänner 2026 | Jänner 2026",
    ),
    (
        "sr-Latn",
        "12,5% | -50% | 12.300 | 20250 | 5. januar 2026. | januar 2026.",
    ),
    (
        "zh-TW",
        "12.5% | -50% | 12,300 | 20250 | 2026年1月5日 | 2026年1月",
    ),
    (
        "fa",
        "۱۲٫۵٪ | \u{200e}−۵۰٪ | ۱۲٬۳۰۰ | ۲۰۲۵۰ | ۵ ژانویهٔ ۲۰۲۶ | ژانویهٔ ۲۰۲۶",
    ),
    (
        "kab",
        "12,5% | -50% | 12_300 | 20250 | 5 Yennayer 2026 | Yennayer 2026",
    ),
];

const DATA: &str = r#"{
  "mean": 0.06222395537500001, "day": "2026-01-05", "year": 2025, "tiny": 0.00012,
  "pairs": [[1, 2], [3, 4.5]],
  "runs": [
    { "tool": "zip", "ms": 9.996, "share": 0.5, "day": "2026-01-05" },
    { "tool": "Äxz", "ms": null, "share": 0.25, "day": "2025-12-31" },
    { "tool": "br", "ms": 120.44, "share": 0.25, "day": "2026-01-06" }
  ]
}"#;

/// A site with one module over `DATA`, and the same page in each language.
fn site(languages: &[&str], module: &str, text: &str) -> Site {
    let site = Site::new(languages);
    site.write("content/modules/m.json", DATA);
    site.write(
        "content/modules/m.toml",
        format!("data = \"m.json\"\n{module}\n"),
    );
    site.write(
        &format!("content/{}/m.md", languages[0]),
        format!("+++\ntitle = \"M\"\n+++\n\n{text}\n"),
    );
    site
}

/// Builds a site of one language, and returns its page with the narrow spaces made visible.
#[track_caller]
fn page(site: &Site) -> String {
    site.run("build").exits(0);
    let (_, html) = site
        .published()
        .into_iter()
        .find(|(path, _)| path.ends_with("m/index.html"))
        .unwrap();
    let html = String::from_utf8(html).unwrap();
    html.replace('\u{a0}', "_").replace('\u{202f}', "~")
}

/// Returns the text of some HTML, with `separator` in place of each run of tags.
fn text(html: &str, separator: &str) -> String {
    let pieces = html.split('<').filter_map(|piece| piece.split_once('>'));
    let texts = pieces.map(|(_, text)| text).filter(|text| !text.is_empty());
    Vec::from_iter(texts).join(separator)
}

#[test]
fn numbers_and_dates_are_written_as_intl_writes_them() {
    let module = r#"[values]
a = { value = "0.125", format = "percent", digits = 1 }
b = { value = "-0.5", format = "percent" }
c = { value = "12345.678", significant = 3 }
d = { value = "20250", format = "plain" }
e = { value = "day", format = "date" }
f = { value = "'2026-01'", format = "date" }"#;
    for (tag, expected) in INTL {
        let site = site(
            &[tag],
            module,
            "{{ a }} | {{ b }} | {{ c }} | {{ d }} | {{ e }} | {{ f }}",
        );
        assert_has(&text(&page(&site), ""), expected);
    }
}

#[test]
fn a_unit_is_translated_and_the_plural_form_follows_the_printed_number() {
    let module = r#"[values]
time = { value = "mean * 1000.0", significant = 3, unit = "ms" }
wait = { value = "21.6", digits = 0, unit = "day" }
share = { value = "0.21", format = "percent" }
price = { value = "5", unit = "usd" }"#;
    let words =
        "{{ time }}; {{ wait }}; {{ share: остался # / осталось # / осталось # }}; {{ price }}";
    let site = site(&["ru"], module, words);
    assert_has(
        &text(&page(&site), ""),
        "62,2_ms; 22_day; остался 21_%; 5_usd",
    );
    site.write(
        "content/ru/ui.toml",
        "[units]\nms = \"мс\"\nday = \"{{ value: день / дня / дней }}\"\nusd = \"${{ value }}\"\n",
    );
    assert_has(&text(&page(&site), ""), "62,2_мс; 22_дня; остался 21_%; $5");
}

#[test]
fn a_translation_may_name_a_unit_that_the_source_leaves_as_it_is() {
    let site = site(
        &["en", "ru"],
        "[values]\nt = { value = \"year\", unit = \"ms\" }",
        "{{ t }}",
    );
    site.write(
        "content/ru/m.md",
        "+++\ntitle = \"Время\"\n+++\n\n{{ t }}\n",
    );
    site.write("content/ru/ui.toml", "[units]\nms = \"мс\"\n");
    site.run("build").exits(0).never_says("units");
    assert_has(&site.read("public/ru/m/index.html"), "2025\u{a0}мс");
    assert_has(&site.read("public/en/m/index.html"), "2025\u{a0}ms");
}

#[test]
fn pairs_can_be_told_apart() {
    let printed = |tag| text(&page(&site(&[tag], "", "{{ pairs }}")), "");
    assert_has(&printed("en"), "(1, 2) and (3, 4.5)");
    assert_has(&printed("de"), "(1; 2) und (3; 4,5)");
}

#[test]
fn a_number_that_rounds_to_zero_gets_a_warning_wherever_digits_apply() {
    for module in [
        "[values]\nv = { value = \"tiny\", digits = 2 }",
        "[tables.t]\nrows = \"[tiny]\"\ndigits = 2",
        "[tables.t]\nrows = \"[{'v': tiny}]\"\ncolumns = { v = { digits = 2 } }",
        "[figures.f]\nkind = \"bars\"\ny = \"[tiny]\"\ndigits = 2",
    ] {
        let site = site(&["en"], module, "Text.");
        site.run("check").exits(0);
        site.run("check --strict")
            .exits(1)
            .says("0.00012 prints as 0.00")
            .says("`significant = 2`");
        site.edit("content/modules/m.toml", "digits", "significant");
        site.run("check").exits(0).never_says("rounds-to-zero");
    }
}

#[test]
fn a_table_sorts_and_formats_each_column() {
    let module = r#"[tables.t]
rows = "runs"
sort = "-ms"
[tables.t.columns]
tool = "tool"
ms = { significant = 3, unit = "ms" }
part = { value = "share", format = "percent" }
day = { format = "date" }"#;
    let site = site(&["en"], module, "![Runs](table:t)");
    assert_has(
        &text(&page(&site), "|"),
        "tool|ms|part|day|br|120_ms|25%|January 6, 2026|zip|10.0_ms|50%|January 5, 2026|Äxz|–|25%|",
    );
    let order = |sort: &str| {
        site.write(
            "content/modules/m.toml",
            format!("data = \"m.json\"\n{}", module.replace("\"-ms\"", sort)),
        );
        let html = page(&site);
        let rows = html.split("<th scope=\"row\">").skip(1);
        Vec::from_iter(rows.filter_map(|row| row.split('<').next())).join(" ")
    };
    assert_eq!(order(r#""ms""#), "zip br Äxz");
    assert_eq!(order(r#""tool""#), "Äxz br zip");
    assert_eq!(order(r#""day""#), "Äxz zip br");
    assert_eq!(order(r#"["share", "-tool"]"#), "br Äxz zip");
}

#[test]
fn a_chart_takes_dates_errors_and_a_format() {
    let module = r#"[figures.f]
kind = "scatter"
x = "runs.map(r, r.day)"
y = { value = "runs.map(r, r.share)", format = "percent" }
error = "runs.map(r, r.share / 5.0)""#;
    let html = page(&site(&["de"], module, "![Runs](figure:f)"));
    assert_has(
        &html,
        "<desc>5. Januar 2026: 50_% ± 10_%; 31. Dezember 2025: 25_% ± 5_%;",
    );
    assert_has(&html, ">31. Dez.</text>");
    assert_has(&html, ">2025–2026</text>");
    assert_lacks(&html, ">2026-01-05<");
}

#[test]
fn a_format_that_cannot_hold_is_an_error_at_its_line() {
    let bars = "[figures.f]\nkind = \"bars\"\ny = { a = \"[1, 2]\", b = \"[3, 4]\" }\n";
    let table = "[tables.t]\nrows = \"runs\"\n";
    for (start, line, message) in [
        (
            "[values]\n",
            r#"v = { value = "'2026-02-30'", format = "date" }"#,
            "\"2026-02-30\" is not a date",
        ),
        (
            "[values]\n",
            r#"v = { value = "year", format = "date" }"#,
            "2025 is not a date",
        ),
        (
            "[values]\n",
            r#"v = { value = "day", format = "date", digits = 1 }"#,
            "a date has no digits",
        ),
        (
            "[values]\n",
            r#"v = { value = "day", unit = "ms" }"#,
            "this format is for numbers",
        ),
        (
            "[values]\n",
            r#"v = { value = "mean", digits = 1, significant = 2 }"#,
            "both say how to round",
        ),
        (
            "[values]\n",
            r#"v = { value = "mean", significant = 0 }"#,
            "from 1 to 17",
        ),
        (
            "[values]\n",
            r#"v = { value = "mean", format = "percents" }"#,
            "`percent`",
        ),
        (table, r#"sort = "tol""#, "did you mean `tool`?"),
        (
            table,
            r#"columns = { tool = { format = "date" } }"#,
            "\"zip\" is not a date",
        ),
        (
            bars,
            r#"error = "[1, 2]""#,
            "error = { a = \"…\", b = \"…\" }",
        ),
        (bars, r#"error = { b = "[1, -2]" }"#, "item 1 of `b` is -2"),
        (
            bars,
            r#"x = "['2026-02-28', '2026-02-30']""#,
            "\"2026-02-30\" is not a date",
        ),
        (bars, "bins = 3", "this kind of chart has no `bins`"),
    ] {
        let site = site(&["en"], &format!("{start}{line}"), "Text.");
        let place = format!("m.toml:{}:", start.lines().count() + 2);
        site.run("check").exits(1).says(message).says(&place);
    }
}

#[test]
fn evidence_rounds_as_the_page_does() {
    let module = r#"publish = true
[values]
time = { value = "mean * 1000.0", significant = 3, unit = "ms" }
when = { value = "year", format = "plain" }
[claims]
quick = "time < 70.0 && year > 2000 && mean > 0.0""#;
    let html = page(&site(&["en"], module, "[Quick](claim:quick)"));
    for value in [">62.2_ms<", ">2025<", ">≈_0.062224<"] {
        assert_has(&html, value);
    }
    assert_lacks(&html, "0.06222395");
}

#[test]
fn computed_columns_keep_their_order() {
    let module =
        "[tables.t]\nrows = \"runs.map(r, {'tool': r.tool, 'share': r.share, 'day': r.day})\"";
    let html = page(&site(&["en"], module, "![Runs](table:t)"));
    assert_has(&text(&html, "|"), "tool|share|day|zip|0.5|2026-01-05|");
}

#[test]
fn a_formula_keeps_a_number_and_its_unit_together() {
    let module = r#"[values]
side = { value = "3", unit = "cm" }
work = { value = "5", unit = "person-days" }
loss = { value = "-0.125", format = "percent" }"#;
    let formulas = r"$\fact{side}^2$ $a + \fact{work}$ $a - \fact{loss}$";
    let html = page(&site(&["de"], module, formulas));
    for value in [">(3_cm)<", ">5_person-days<", ">(−12,5_%)<"] {
        assert_has(&html, value);
    }
}
