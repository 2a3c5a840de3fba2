//! `diff`: what a change of data did to the text.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use crate::support::{Run, Site, assert_has};

const DATA: &str = "content/modules/runs.json";
const MODULE: &str = "content/modules/speed.toml";

fn checkout() -> Site {
    let site = Site::new(&["en"]);
    site.write(
        DATA,
        r#"{"ms": 1250.21, "tool": "xz", "hidden": 1, "rows": [{"n": 1}, {"n": 2}]}"#,
    );
    site.write(
        MODULE,
        "data = \"runs.json\"\n[values]\ntime = { value = \"ms\", digits = 0 }\n[claims]\nquick = \"ms < 2000.0\"\n",
    );
    site.write(
        "content/en/speed.md",
        "# Speed\n\nWe ran it. It took **{{ time }} ms**, i.e. little,\nand is [quick](claim:quick). That is all.\n\n\
         We used {{ tool }}.\n\n![Runs](table:rows)\n",
    );
    site.write(
        "content/en/index.md",
        "+++\ntitle = \"In {{ @speed.time }} ms\"\n+++\n",
    );
    site
}

fn diff(old: &Site, new: &Site, flags: &str) -> Run {
    let mut command = new.command(&format!("diff {flags}"));
    command.arg(old.path("")).output().unwrap().into()
}

#[test]
fn a_change_that_no_reader_would_see_is_not_listed() {
    let (old, new) = (checkout(), checkout());
    new.edit(DATA, "1250.21", "1250.34")
        .edit(DATA, "\"hidden\": 1", "\"hidden\": 2");
    assert_eq!(
        diff(&old, &new, "--json").succeeds_cleanly().json(),
        json!([])
    );
    assert_has(&diff(&old, &new, "").stdout, "No value");
}

#[test]
fn values_come_with_their_sentences_and_claims_and_tables_are_listed() {
    let (old, new) = (checkout(), checkout());
    new.edit(DATA, "1250.21", "980.5")
        .edit(DATA, "\"n\": 2", "\"n\": 3");
    old.edit(MODULE, "[claims]", "[claims]\nslow = \"ms > 1000.0\"");
    new.edit(MODULE, "[claims]", "[claims]\nfast = \"ms < 1000.0\"");
    assert_eq!(
        diff(&old, &new, "").succeeds_cleanly().stdout,
        "speed.time: 1250 → 981
    content/en/index.md:2: In 981 ms
    content/en/speed.md:3: It took 981 ms, i.e. little, and is quick.
table speed.rows changed
    was 2
    now 3
    content/en/speed.md:8: Runs
claim speed.fast added: ms < 1000.0
claim speed.slow dropped: ms > 1000.0
"
    );
    let changes = diff(&old, &new, "--json").json();
    let fields =
        |at: usize| json!(["module", "name", "old", "new", "pages"].map(|key| &changes[at][key]));
    assert_eq!(
        fields(0),
        json!(["speed", "time", "1250", "981", ["index", "speed"]])
    );
    assert_eq!(fields(3), json!(["speed", "slow", "ms > 1000.0", null, []]));
}

#[test]
fn a_false_claim_is_reported_after_the_list_but_only_in_the_new_site() {
    let (good, bad) = (checkout(), checkout());
    bad.edit(DATA, "1250.21", "3000.0");
    let run = diff(&good, &bad, "")
        .exits(1)
        .says("the claim `quick` is false");
    assert_has(&run.stdout, "1250 → 3000");
    assert_has(
        &diff(&bad, &good, "").succeeds_cleanly().stdout,
        "3000 → 1250",
    );
    diff(&Site::blank(), &good, "")
        .exits(2)
        .says("there is no site");
}

#[cfg(unix)]
#[test]
fn commands_run_only_when_allowed_and_a_gap_is_never_silent() {
    let (old, new) = (checkout(), checkout());
    old.edit(
        MODULE,
        "data = \"runs.json\"",
        r#"command = ["sh", "-c", "touch ran; cat runs.json"]"#,
    );
    old.edit(DATA, "xz", "gzip");
    let run = diff(&old, &new, "").exits(1).says("--allow-commands");
    assert_has(&run.stderr, &old.path(MODULE).display().to_string());
    crate::support::assert_lacks(&run.stdout, "No value");
    assert!(!old.has("content/modules/ran"));
    assert_has(
        &diff(&old, &new, "--allow-commands").exits(0).stdout,
        "gzip → xz",
    );
}

#[test]
fn the_sites_text_stays_text_in_markdown() {
    let (old, new) = (checkout(), checkout());
    let text = "`` <img src=x> [a](https://example.org) **b** | @all`";
    new.edit(DATA, "xz", &format!("{text}\\n\\n# h\\u001b[2J"));
    let markdown = diff(&old, &new, "--markdown").exits(0).stdout;
    let mut quoted = Vec::new();
    for event in Parser::new_ext(&markdown, Options::all()) {
        match event {
            Event::Code(code) => quoted.push(code.into_string()),
            Event::Text(ours) => assert!([":", "→"].contains(&ours.trim()), "{markdown}"),
            Event::Start(Tag::List(_) | Tag::Item) | Event::End(_) => {}
            other => panic!("{other:?} in {markdown}"),
        }
    }
    assert!(quoted.contains(&format!("{text} # h [2J")), "{markdown}");
}

#[test]
fn a_false_claim_leads_to_every_sentence_that_rests_on_it() {
    let (good, bad) = (checkout(), checkout());
    bad.edit(DATA, "1250.21", "3000.0")
        .edit(MODULE, "[claims]", "[claims]\nnamed = \"tool == 'xz'\"")
        .write(
            "content/en/part.txt",
            "First.\n\n*One. It [flies](claim:@speed.quick)! Two.*\n",
        )
        .write(
            "content/en/other.md",
            "+++\n[claims]\n\"@speed.quick\" = \"No waiting\"\n+++\n\n{{#include part.txt}}\n\n\
             It [has a name](claim:@speed.named).\n",
        );
    let sentences = [
        ("content/en/other.md:3", "No waiting"),
        ("content/en/part.txt:3", "It flies!"),
        (
            "content/en/speed.md:4",
            "It took 3000 ms, i.e. little, and is quick.",
        ),
    ];
    let (built, listed) = (bad.run("build").exits(1), diff(&good, &bad, "--markdown"));
    let mut entry = "- false claim `speed.quick`: `ms < 2000.0`\n".to_owned();
    for (place, sentence) in sentences {
        assert_has(&built.stderr, &format!("{place}: {sentence}\n"));
        assert_has(&listed.stderr, &format!("{place}: {sentence}\n"));
        entry += &format!("  - `{place}`: `{sentence}`\n");
    }
    built.never_says("has a name");
    assert_has(&listed.stdout, &entry);
    let changes = diff(&good, &bad, "--json").json();
    let is_false = |change: &&serde_json::Value| change["false"] == true;
    let false_claims = changes.as_array().unwrap().iter().filter(is_false);
    assert_eq!(
        Vec::from_iter(false_claims.map(|it| &it["name"])),
        ["quick"]
    );
}

#[test]
fn thousands_of_values_in_one_sentence_are_each_quoted_in_short() {
    let checkout = |first: usize, count: usize| {
        let site = Site::new(&["en"]);
        let values = Vec::from_iter(first..first + count);
        let sentence: String = (0..count).map(|n| format!("é {{{{ v.{n} }}}}, ")).collect();
        site.write("content/modules/m.json", json!({ "v": values }).to_string())
            .write("content/modules/m.toml", "data = 'm.json'")
            .write(
                "content/en/m.md",
                format!("# M\n\n*{sentence}and so on.*\n"),
            );
        site
    };
    let (old, new) = (checkout(1, 5000), checkout(2, 5000));
    for flags in ["", "--json", "--markdown"] {
        let listing = diff(&old, &new, flags).succeeds_cleanly().stdout;
        assert!(listing.len() < 5000 * 1000, "{flags}: {}", listing.len());
        assert_has(&listing, "é 500, é 501, é 502");
    }
    let changes = diff(&old, &new, "--json").json();
    assert_eq!(changes.as_array().unwrap().len(), 5000);
    let quoted = changes[2500]["sentences"][0]["text"].as_str().unwrap();
    assert!(quoted.starts_with('…') && quoted.ends_with('…') && quoted.contains("é 2502,"));
}

#[test]
fn a_long_chart_is_told_by_its_points() {
    let checkout = |kind: &str, points: &[(u32, u32)]| {
        let site = Site::new(&["en"]);
        let rows = points.iter().map(|(x, y)| format!("{x},{y}\n"));
        let figure = format!("kind = '{kind}', x = 'columns.x', y = 'columns.y'");
        site.write(
            "content/modules/m.csv",
            format!("x,y\n{}", String::from_iter(rows)),
        )
        .write(
            "content/modules/m.toml",
            format!("data = 'm.csv'\ncsv.footer = 0\nfigures.f = {{ {figure} }}"),
        )
        .write("content/en/m.md", "# M\n\n![Curve](figure:f)\n");
        site
    };
    let mut points = Vec::from_iter((1..=150).map(|x| (x, 2 * x)));
    let old = checkout("lines", &points);
    points[70].1 = 140;
    points.remove(0);
    points.extend([(151, 7), (152, 8)]);
    let new = checkout("lines", &points);
    assert_eq!(
        diff(&old, &new, "").succeeds_cleanly().stdout,
        "figure m.f changed: 2 points added, 1 dropped, 1 changed
    71: 142 → 140
    151 added: 7
    152 added: 8
    1 dropped: 2
    content/en/m.md:3: Curve
"
    );
    assert_eq!(
        diff(&old, &new, "--json").json()[0]["points"][3],
        json!({"series": "", "x": "1", "old": "2", "new": null})
    );
    let shifted = checkout("lines", &Vec::from_iter((1..=150).map(|x| (x, x))));
    let listing = diff(&old, &shifted, "--markdown").stdout;
    assert_has(&listing, "  - `20`: `40` → `20`\n  - and 130 more points\n");

    let old = checkout("scatter", &[(1, 5), (1, 6), (1, 6), (2, 9)]);
    let new = checkout("scatter", &[(1, 6), (1, 5), (2, 9)]);
    let listing = diff(&old, &new, "").stdout;
    assert_has(
        &listing,
        "0 points added, 1 dropped, 0 changed\n    1 dropped: 6\n",
    );
}
