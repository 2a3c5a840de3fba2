//! What the list of evidence tells a reader, and how it leads back to the text.

use crate::support::{Site, assert_has, assert_lacks};

const RUNS: &str = "tool,seconds\nzip,1\nxz,2\nlz,3\nbr,4\nzst,5\n";

fn site(module: &str, text: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write("content/modules/runs.csv", RUNS)
        .write(
            "content/modules/m.toml",
            format!("publish = true\n{module}"),
        )
        .write(
            "content/en/m.md",
            format!("+++\ntitle = \"Runs\"\n+++\n\n{text}\n"),
        );
    site
}

fn build(site: &Site, page: &str) -> String {
    site.run("build --allow-commands").exits(0);
    site.read(&format!("public/en/{page}index.html"))
        .replace('\u{a0}', " ")
}

/// Returns the texts of the markup between `start` and `end`, joined by bars.
fn texts(html: &str, start: &str, end: &str) -> String {
    let (_, rest) = html.split_once(start).unwrap();
    let (part, _) = rest.split_once(end).unwrap();
    let pieces = part
        .split('<')
        .map(|piece| piece.rsplit('>').next().unwrap().trim());
    Vec::from_iter(pieces.filter(|text| !text.is_empty())).join(" | ")
}

/// Returns the page of a module with one claim. `source` is all that stands above the claim.
fn page_of(source: &str, claim: &str) -> String {
    let module = format!("{source}\n[claims]\nc = \"\"\"{claim}\"\"\"");
    build(&site(&module, "[It holds](claim:c)."), "m/")
}

fn checked(page: &str) -> String {
    texts(page, "class=\"checked\">", "<details>")
}

#[test]
fn each_solver_names_the_cases_that_it_counts() {
    for (solver, input, claim, expected) in [
        (
            "nim",
            "spaces.small = { heaps = 2, max = 2 }\nspaces.large = { heaps = 2, max = 3 }\n\
             positions = { inside = [1, 2], outside = [7, 5, 3] }",
            "spaces.all(s, spaces[s].normal.lost > 0) && positions.all(p, !positions[p].normal.lost)",
            "Checked on 17 positions | Every position with 2 heaps of size 0 to 3 | The position 7-5-3",
        ),
        (
            "heap-game",
            "games.kayles = { octal = '0.77', max = 20, sums = 3 }\ngames.dawson = { octal = '0.07', max = 9 }\n\
             positions.p = { game = 'kayles', heaps = [4, 1] }",
            "games.kayles.sums.disagreements == 0 && positions.p.normal.lost && games.dawson.period == null",
            "Checked on 18 positions | Every position whose heaps add up to at most 3 (kayles) | \
             The position 4-1 (kayles) | Every position with 1 heap of size 0 to 9 (dawson)",
        ),
        (
            "alpha-beta",
            "trees.t.leaves = [[1, 2], [3, 4]]\norderings.t.tree = 't'\n\
             growth.all = { branching = 3, depth = 2, seed = 1 }\ngrowth.part = { branching = 2, depth = 4, seed = 1 }",
            "orderings.t.disagreements == 0 && growth['all'].trees.all(t, t.value > 0) && growth.part.trees[2].value > 0",
            "Checked on 8 orderings and 3 trees | Every ordering of the moves in a tree with 4 leaves | \
             One generated tree of each depth from 1 to 2, with 3 moves at every turn | A tree of depth 3 with 8 leaves",
        ),
        (
            "huffman",
            "sources.word.text = 'a<b'\nspaces.small = { symbols = 2, max = 2 }\nspaces.large = { symbols = 2, max = 3 }",
            "sources.word.round_trip && spaces.all(s, spaces[s].disagreements == 0)",
            "Checked on 1 source and 6 tables of weights | “a&lt;b” | Every table of 2 weights from 1 to 3",
        ),
        (
            "knapsack",
            "cargos.ship = { capacity = 9, weights = [3, 7], values = [9, 23] }\n\
             spaces.s = { items = 1, max_weight = 2, max_value = 3, capacity = 4 }",
            "cargos.ship.optimal.value > 0 && spaces.s.disagreements == 0",
            "Checked on 7 cargos | Every cargo of 1 crate with masses from 1 to 2 and values from 1 to 3, \
             with a mass limit of 4 | A cargo of 2 crates, with a mass limit of 9",
        ),
    ] {
        let page = page_of(&format!("solver = '{solver}'\n[input]\n{input}"), claim);
        assert_eq!(checked(&page), expected);
    }
}

#[test]
fn a_claim_on_data_names_its_files_and_counts_the_rows_that_it_read() {
    let one = "data = 'runs.csv'\nvalues.total = 'sum(columns.seconds)'";
    let two = "from.a.data = 'runs.csv'\nfrom.b.data = 'more.json'";
    let mixed = "solver = 'nim'\ninput.positions.p = [1, 1]\nfrom.a.data = 'runs.csv'";
    for (source, claim, expected) in [
        (
            one,
            "total == 15",
            "Checked against runs.csv | Rows read: 5 of 5",
        ),
        (
            one,
            "rows[0].seconds < columns.seconds[3] && rows[3].tool == 'br'",
            "Checked against runs.csv | Rows read: 2 of 5",
        ),
        (
            one,
            "size(rows) == 5 && size(columns.tool) == 5",
            "Checked against runs.csv",
        ),
        (two, "b.limit == 9", "Checked against more.json"),
        (
            two,
            "a.rows.all(r, r.seconds < b.old[1].s + b.new[0].s)",
            "Checked against runs.csv and more.json | Rows read: 5 of 5 (runs.csv) | \
             Rows read: 1 of 2 (more.json, old) | Rows read: 1 of 1 (more.json, new)",
        ),
        (
            mixed,
            "positions.p.normal.lost && a.rows[0].seconds == 1",
            "Checked on 1 position | The position 1-1 | Checked against runs.csv | Rows read: 1 of 5",
        ),
    ] {
        let site = site(
            &format!("{source}\nclaims.c = \"{claim}\""),
            "[It holds](claim:c).",
        );
        let more = r#"{"limit": 9, "old": [{"s": 1}, {"s": 7}], "new": [{"s": 2}]}"#;
        site.write("content/modules/more.json", more);
        assert_eq!(checked(&build(&site, "m/")), expected);
    }
}

#[cfg(unix)]
#[test]
fn a_command_is_called_a_program_and_its_words_stay_private() {
    let page = page_of(
        r#"command = ["sh", "-c", "echo '{\"n\": 1}' # private"]"#,
        "n == 1",
    );
    assert_eq!(checked(&page), "Checked against the results of a program");
    assert_lacks(&page, "private");
}

#[cfg(unix)]
#[test]
fn a_program_says_in_words_what_its_cases_were() {
    let site = Site::new(&["en", "de"]);
    let output = r#"{"$cases": "Seeds <1> and 2",
        "sorting": {"$cases": ["lists", "Ties too"], "longest": 12500, "errors": 0},
        "searching": {"$cases": "Every key", "errors": 0}}"#;
    site.write("content/modules/out.json", output)
        .write(
            "content/modules/m.toml",
            "from.run.command = ['cat', 'out.json']\nclaims.c = 'run.sorting.errors == 0'",
        )
        .write("content/en/m.md", "# M\n\n[Right](claim:c).\n")
        .write("content/de/m.md", "# M\n\n[Richtig](claim:c).\n")
        .write(
            "content/en/ui.toml",
            "cases.lists = 'Every list of up to {{ longest: item / items }}'",
        )
        .write(
            "content/de/ui.toml",
            "cases.lists = 'Jede Liste mit bis zu {{ longest: Eintrag / Einträgen }}'",
        );
    site.run("accept --all").exits(0);
    assert_eq!(
        checked(&build(&site, "m/")),
        "Checked against the results of a program | Seeds &lt;1&gt; and 2 | \
         Every list of up to 12,500 items | Ties too"
    );
    assert_has(
        &site.read("public/de/m/index.html"),
        "<li>Jede Liste mit bis zu 12.500\u{a0}Einträgen</li>",
    );

    site.edit("content/modules/out.json", "longest", "longer");
    site.run("check --allow-commands")
        .exits(1)
        .says("en/ui.toml:1:")
        .says("no fact `longest` beside the `$cases` that says `lists`");
    site.edit("content/modules/out.json", "\"lists\"", "7");
    site.run("check --allow-commands")
        .exits(1)
        .says("m.toml:1:")
        .says("make it a text");
}

#[test]
fn a_claim_on_a_short_run_names_that_run() {
    let games = "solver = 'heap-game'\n[input.games]\n\
                 long = { octal = '0.77', max = 200 }\nshort = { octal = '0.77', max = 100 }";
    let [short, long] =
        [100, 200].map(|max| format!("Every position with 1 heap of size 0 to {max}"));
    for (claim, expected) in [
        (
            "games.short.period == null",
            format!("Checked on 101 positions | {short}"),
        ),
        (
            "games.long.period == 12 && games.short.period == null",
            format!("Checked on 201 positions | {short} | {long}"),
        ),
    ] {
        assert_eq!(checked(&page_of(games, claim)), expected);
    }
}

#[test]
fn what_was_computed_has_words_for_each_game() {
    let module = "solver = 'heap-game'\n[input.games]\nsmall = { octal = '0.77', max = 5 }\n\
                  first = { octal = '0.77', max = 9 }\nsecond = { octal = '0.77', max = 9 }";
    let site = site(module, "");
    site.write("content/en/ui.toml", "labels.second = 'once more'");
    let page = build(&site, "m/");
    for row in ["5", "9 (first)", "9 (once more)"] {
        assert_has(&page, &format!(">1 heap of 0 to {row}<"));
    }
}

#[test]
fn values_are_shown_whole_or_described_and_never_as_cut_json() {
    let values = "data = 'runs.csv'\n[values]\n\
        long = 'lists.range(500).map(n, double(n + size(rows)) / 3.0)'\n\
        ones = 'lists.range(500).map(n, rows[0].seconds)'\n\
        pairs = 'lists.range(500).map(n, [n, size(rows)])'\n\
        none = 'columns.tool.slice(0, 0)'";
    for (claim, expected) in [
        (
            "rows.all(r, r.seconds > 0)",
            "rows.0–4.seconds | 1, 2, 3, 4, and 5",
        ),
        (
            "[4, 0, 1, 3].all(n, rows[n].seconds > 0)",
            "rows.*.seconds | 1, 2, 4, and 5",
        ),
        (
            "rows[0] != rows[1]",
            "rows.0 | (tool: zip; seconds: 1) | rows.1 | (tool: xz; seconds: 2)",
        ),
        ("sum(long) > 0.0", "long | 500 values from ≈ 1.66667 to 168"),
        ("sum(ones) == 500", "ones | 500 values, each of them 1"),
        ("pairs != none", "pairs | 500 entries | none | empty"),
    ] {
        assert_eq!(texts(&page_of(values, claim), "<dl>", "</dl>"), expected);
    }
}

#[test]
fn fractions_with_a_decimal_comma_are_parted_by_semicolons() {
    let site = Site::new(&["de"]);
    site.write("content/modules/m.json", r#"{"times": [0.5, 1.25]}"#)
        .write(
            "content/modules/m.toml",
            "data = 'm.json'\npublish = true\nclaims.c = 'sum(times) > 1.0'",
        )
        .write("content/de/m.md", "# Zeiten\n\n[Lang](claim:c).\n");
    site.run("build").exits(0);
    assert_has(&site.read("public/de/m/index.html"), "<dd>(0,5; 1,25)</dd>");
}

#[test]
fn values_that_find_no_room_are_a_link_away() {
    let site = site(
        "data = 'many.json'\nclaims.c = 'all.all(key, all[key] > 0)'",
        "[All](claim:c).",
    );
    let entries = Vec::from_iter((0..45).map(|n| format!("\"k{n}\": 1"))).join(",");
    site.write(
        "content/modules/many.json",
        format!("{{\"all\": {{{entries}}}}}"),
    );
    assert_has(
        &build(&site, "m/"),
        r#"<a href="../../data/m.json">and 5 more values</a>"#,
    );
}

const THREE_CLAIMS: &str = "data = 'runs.csv'\n[claims]\n\
    often = 'size(rows) > 1'\n'ein-mal-ü' = 'size(rows) > 2'\nnever = 'size(rows) > 3'";

#[test]
fn the_list_links_back_to_each_sentence_by_its_section() {
    let text = "[First](claim:often).\n\n## Cats & *dogs*\n\n[Second](claim:often), [once](claim:ein-mal-ü), \
                [third](claim:often).[^n]\n\n[^n]: [Fourth](claim:often).";
    let page = build(&site(THREE_CLAIMS, text), "m/");
    for (id, words, label) in [
        (1, "First", "Runs"),
        (2, "Second", "Cats &amp; dogs"),
        (4, "third", "Cats &amp; dogs (2)"),
        (5, "Fourth", "[1]"),
    ] {
        assert_has(
            &page,
            &format!(r##"id="cite:{id}" href="#claim-often">{words}<"##),
        );
        assert_has(&page, &format!(r##"<a href="#cite:{id}">{label}</a>"##));
    }
    assert_has(&page, r##"<a href="#cite:3">Back to the text</a>"##);
    assert_lacks(
        &texts(&page, "id=\"claim-never\"", "</section>"),
        "Back to the text",
    );
}

#[test]
fn a_claim_of_another_module_leads_to_that_modules_page() {
    let site = site(THREE_CLAIMS, "[Own](claim:often).");
    site.write(
        "content/en/index.md",
        "# Home\n\n[Theirs](claim:@m.often).\n",
    );
    let home = build(&site, "");
    assert_eq!(
        checked(&home),
        "Checked against runs.csv | More on the page: | Runs"
    );
    assert_has(&home, r#"<a href="../en/m/" lang="en""#);
    assert_has(&home, r##"<a href="#cite:1">"##);
    assert_lacks(&site.read("public/en/m/index.html"), "More on the page");
}

#[test]
fn only_pages_with_claims_load_their_script_and_styles() {
    let site = site(THREE_CLAIMS, "[Own](claim:often).");
    site.write("content/en/index.md", "# Home\n\n{{ @m.rows.0.tool }}\n");
    assert_eq!(build(&site, "m/").matches("assets/evidence.").count(), 2);
    assert_lacks(&site.read("public/en/index.html"), "evidence");

    site.write("content/modules/m.toml", "data = 'runs.csv'")
        .write("content/en/m.md", "# Runs\n");
    build(&site, "m/");
    assert!(
        !site
            .published()
            .keys()
            .any(|path| path.contains("evidence"))
    );
}

#[test]
fn a_sites_own_templates_may_keep_the_old_list_or_leave_the_text_out() {
    let site = site(THREE_CLAIMS, "[Own](claim:often).");
    site.write(
        "templates/module.html",
        "{% extends \"default/module.html\" %}{% block content %}{% endblock %}",
    );
    assert_lacks(&build(&site, "m/"), "id=\"cite:1\"");

    site.write(
        "templates/parts/evidence.html",
        "{% for claim in module.claims %}<p id=\"claim-{{ claim.name }}\">{{ claim.says }};{{ claim.expression }};\
         {% for read in claim.reads %}{{ read.name }}={{ read.value }}{% endfor %}{% if claim.more %}!{% endif %}</p>{% endfor %}",
    );
    assert_has(
        &build(&site, "m/"),
        "<p id=\"claim-often\">Own;size(rows) &gt; 1;rows.size()=5</p>",
    );
}
