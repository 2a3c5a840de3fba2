//! Constants, and the numbers that a writer types.

use crate::support::{Site, assert_has, assert_lacks};

const PAGE: &str = "content/en/speed.md";

/// A page over two timings, of 480 and 250.
fn speed(languages: &[&str], page: &str) -> Site {
    let site = Site::new(languages);
    site.write(
        "content/modules/speed.json",
        r#"{"old": 480, "new": 250, "runs": [{"bytes": 1536}], "2020": 7}"#,
    );
    site.write(
        "content/modules/speed.toml",
        "data = \"speed.json\"\nclaims.faster = \"new < old\"\n",
    );
    site.write(PAGE, page);
    site
}

#[test]
fn a_constant_is_printed_in_the_pages_language_or_letter_for_letter() {
    let site = Site::new(&["en", "de"]);
    site.write("content/en/a.md", "{{ 1500 }}, {{ 2.50: hour / hours }}, {{ 1: day / days }}, {{ \"3.12: <b\" }}, $x^{\\fact{-2}}$\n");
    site.write("content/de/a.md", "{{ 1500 }}; {{ 2.50: Stunde / Stunden }}; {{ 1: Tag / Tage }}; {{ „3.12: <b“ }}; $x^{\\fact{-2}}$\n");
    site.run("accept --all").exits(0);
    site.run("build --strict").succeeds_cleanly();
    assert_has(
        &site.read("public/en/a/index.html"),
        "1500, 2.50\u{a0}hours, 1\u{a0}day, 3.12: &lt;b, ",
    );
    assert_has(
        &site.read("public/de/a/index.html"),
        "1500; 2,50\u{a0}Stunden; 1\u{a0}Tag; 3.12: &lt;b; ",
    );
    assert_has(&site.read("public/de/a/index.html"), "<mn>−2</mn>");
    site.edit("content/de/a.md", "1500", "1600")
        .run("check")
        .exits(1)
        .says("1600");
    site.edit("content/en/a.md", "1500", "1,500")
        .run("check")
        .exits(1)
        .says("without grouping");
}

#[test]
fn a_formula_that_is_only_zero_or_one_is_no_typed_number() {
    let site = speed(&["en"], "{{ new }} bits, each $0$ or $1.$\n");
    site.run("check --strict").succeeds_cleanly();
    for formula in ["$2$", "$10$", "$1\\%$"] {
        let site = speed(&["en"], &format!("{{{{ new }}}} or {formula}\n"));
        site.run("check").exits(1).says("is typed");
    }
}

#[test]
fn a_fact_that_is_named_like_a_number_is_still_that_fact() {
    let site = speed(&["en"], "In {{ \"2020\" }} it was {{ 2020 }}.\n");
    site.run("build --strict").succeeds_cleanly();
    assert_has(
        &site.read("public/en/speed/index.html"),
        "In 2020 it was 7.",
    );
}

#[test]
fn a_typed_number_stops_a_page_that_cites_its_module_wherever_it_stands() {
    for (page, place, remedy) in [
        (
            "{{ new }} ms. In short: 120 ms",
            "1:25",
            "declare it as `{{ 120 }}`",
        ),
        ("{{ old }} ms, then 250 ms", "1:20", "write `{{ new }}`"),
        (
            "{{ old }} ms for 1,536 bytes",
            "1:18",
            "changes, declare it as `{{ 1536 }}`",
        ),
        (
            "{{ new }} on 3.10",
            "1:14",
            "or for a version as `{{ \"3.10\" }}`",
        ),
        ("{{ new }} on v1.5", "1:14", "`{{ \"v1.5\" }}`"),
        ("{{ new }} or $115$", "1:14", "`\\fact{115}`"),
        ("{{ new }} or $-1{,}500\\,\\%$", "1:14", "`\\fact{1500}`"),
        ("{{ new }} or $480$", "1:14", "write `\\fact{old}`"),
        ("[4x faster](claim:faster)", "1:2", "`{{ 4 }}x`"),
        ("{{ new }} since 1999", "1:17", "`{{ 1999 }}`"),
        ("{{ new }}0", "1:10", "`{{ 0 }}`"),
        (
            "{{ new }}\n\n| a |\n|---|\n| **75**% |",
            "5:5",
            "`{{ 75 }}`",
        ),
        ("# T\n## Step 3\n{{ new }}", "2:9", "`{{ 3 }}`"),
        (
            "+++\ntitle = \"9 runs\"\n+++\n{{ new }}",
            "2:10",
            "`{{ 9 }}`",
        ),
        (
            "+++\nsummary = \"9 runs\"\n+++\n{{ new }}",
            "2:12",
            "`{{ 9 }}`",
        ),
        (
            "+++\nclaims.faster = \"By 9\"\n+++\n{{ new }}",
            "2:21",
            "`{{ 9 }}`",
        ),
        ("![The 3 runs](table:runs)", "1:7", "`{{ 3 }}`"),
        ("{{ new: run of 9 / runs of 9 }}", "1:1", "`{{ 9 }}`"),
        ("{{ new }}[^a]\n\n[^a]: &#57; runs", "3:7", "`{{ 9 }}`"),
        ("{{ new }}\n\n<div>&#57; runs</div>", "3:6", "`{{ 9 }}`"),
        (
            "{{ new }} [a](https://example.org \"9 runs\")",
            "1:11",
            "`{{ 9 }}`",
        ),
        (
            "+++\ntyped_numbers = \"deny\"\n+++\nOnly 9",
            "4:6",
            "`{{ 9 }}`",
        ),
    ] {
        let run = speed(&["en"], page).run("check").exits(1);
        run.says("error[typed-number]")
            .says(&format!("{PAGE}:{place}"))
            .says(remedy);
    }
}

#[test]
fn code_formulas_addresses_markers_and_names_are_exempt() {
    let page = "{{ new }} on x86, x**86**-64 and H<sub>2</sub>O[^1]: `120`, <code>120</code>, $x^{120}$, $\\fact{120}$, \
                <https://example.org/120>, [a](https://example.org/120)\n\n12. one\n13. two\n\n```\n120\n```\n\n[^1]: Note\n";
    speed(&["en"], page)
        .run("check --strict")
        .succeeds_cleanly();
    for page in [
        "120 ms, and {{ 9 }} runs",
        "+++\ntyped_numbers = \"allow\"\n+++\n{{ new }} is 250",
    ] {
        speed(&["en"], page)
            .run("check --strict")
            .succeeds_cleanly();
    }
}

#[test]
fn a_number_typed_into_another_modules_text_is_found_where_it_stands() {
    let site = speed(&["en"], "Fast.\n");
    site.edit(
        "content/modules/speed.toml",
        "claims.faster",
        "values.gain = \"string(new) + ' is 4x'\"\nclaims.faster",
    )
    .write(
        "content/modules/b.toml",
        "from.s.module = 'speed'\nvalues.v = 's.gain'\nvalues.n = 's.new'\n",
    );
    for page in ["{{ v }}", "{{ s.gain }}"] {
        let run = site.write("content/en/b.md", page).run("check");
        run.exits(1).says("`4x` is typed").says("speed.toml:2");
    }
    site.write("content/en/b.md", "{{ n }} {{ s.old }}")
        .run("check")
        .exits(0);
}

#[test]
fn a_translation_follows_its_sources_setting() {
    let site = speed(&["en", "de"], "It takes {{ new }} ms.\n");
    let german = "content/de/speed.md";
    site.write(
        german,
        "+++\ntyped_numbers = \"allow\"\n+++\nEs dauert {{ new }} ms, 3 Mal.\n",
    );
    site.run("check").exits(1).says(&format!("{german}:4:25"));
}

#[test]
fn the_footer_says_only_what_was_checked_on_its_page() {
    let site = speed(&["en"], "It takes [{{ new }} ms](claim:faster).\n");
    site.write("content/modules/loose.toml", "data = \"speed.json\"\n");
    site.write(
        "content/en/loose.md",
        "+++\ntyped_numbers = \"allow\"\n+++\n{{ new }} or 120\n",
    );
    site.write("content/en/plain.md", "It takes 120 ms, or {{ 130 }}.\n");
    let footer = |page: &str| {
        let html = site.read(&format!("public/en/{page}/index.html"));
        html.split_once("<footer")
            .map(|(_, footer)| footer.to_owned())
            .unwrap_or_default()
    };
    site.run("build").succeeds_cleanly();
    assert_has(&footer("speed"), "every number written in digits");
    assert_has(&footer("speed"), "claims");
    assert_has(&footer("loose"), "Some of the numbers");
    assert_lacks(&footer("loose"), "claims");
    assert_eq!(footer("plain"), "");

    let template = "{% extends \"default/base.html\" %}{% block footer %}<footer>[{{ ui.footer }}]{% endblock %}";
    site.write("templates/base.html", template)
        .run("build")
        .succeeds_cleanly();
    assert_has(&footer("plain"), "[]");
    assert_has(&footer("loose"), "[Some of the numbers");
    site.write("content/en/ui.toml", "footer = \"Our school\"\n")
        .run("build")
        .succeeds_cleanly();
    assert_has(&footer("plain"), "[Our school]");
}

#[test]
fn a_placeholder_without_a_module_does_not_make_typed_numbers_errors() {
    let site = Site::new(&["en"]);
    site.write("content/en/a.md", "Version {{ version }} has 12 parts.\n");
    site.run("check")
        .exits(1)
        .says("needs a module")
        .never_says("typed-number");
}
