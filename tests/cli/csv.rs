//! CSV files that leave a doubt, and the settings that answer it.

use serde_json::{Value, json};

use crate::support::Site;

fn site_with(csv: impl AsRef<[u8]>, settings: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write("content/modules/a.csv", csv)
        .write(
            "content/modules/m.toml",
            format!("data = 'a.csv'\n[csv]\n{settings}\n"),
        )
        .write("content/en/m.md", "# Runs\n");
    site
}

fn columns(site: &Site, module: &str) -> Value {
    site.run(&format!("facts {module} --json"))
        .succeeds_cleanly()
        .json()["columns"]
        .take()
}

#[test]
fn a_doubt_stops_the_build_with_a_setting_that_answers_it() {
    let cases: [(&[u8], usize, &str, Value); 25] = [
        (
            b"city\nZ\xfcrich\n",
            2,
            "encoding = \"windows-1252\"",
            json!({"city": ["Zürich"]}),
        ),
        (
            b"tags\na;b\nc;d\n",
            1,
            "delimiter = \"\\t\"",
            json!({"tags": ["a;b", "c;d"]}),
        ),
        (
            b"name,tags (a;b)\na,x;y\nb,z;w\n",
            1,
            "delimiter = \",\"",
            json!({"name": ["a", "b"], "tags (a;b)": ["x;y", "z;w"]}),
        ),
        (
            b"a;b\nx;1.200\n",
            2,
            "decimal = \",\"",
            json!({"a": ["x"], "b": [1200]}),
        ),
        (
            b"a,b\n1,2\n3,4\n5,6\nx,y\n",
            5,
            "text = [\"a\",\"b\"]",
            json!({"a": ["1", "3", "5", "x"], "b": ["2", "4", "6", "y"]}),
        ),
        (
            b"v\n1\nNaN\n",
            3,
            "missing = [\"NaN\"]",
            json!({"v": [1, null]}),
        ),
        (
            b"k,v\n,-\na,1\n",
            2,
            "header = 1",
            json!({"k": [null, "a"], "v": [null, 1]}),
        ),
        (
            b"id\n12345678901234567890\n",
            2,
            "text = [\"id\"]",
            json!({"id": ["12345678901234567890"]}),
        ),
        (
            b"k,v\na,1\nb,3\nc,5\nAll,9\n",
            5,
            "footer = 1",
            json!({"k": ["a", "b", "c"], "v": [1, 3, 5]}),
        ),
        (
            b"k,v\na,4\nb,5\nc,9\n",
            4,
            "footer = 0",
            json!({"k": ["a", "b", "c"], "v": [4, 5, 9]}),
        ),
        (
            b"k,v\na,4\nb,5\nAll,9\n\nSource: a survey\n",
            6,
            "footer = 2",
            json!({"k": ["a", "b"], "v": [4, 5]}),
        ),
        (
            b"k,v\na,1\nk,v\nb,2\n",
            3,
            "footer = 2",
            json!({"k": ["a"], "v": [1]}),
        ),
        (
            b"k,v\na,1\n\nx,y,z\nb,2,3\nc,4,5\n",
            4,
            "header = 4",
            json!({"x": ["b", "c"], "y": [2, 4], "z": [3, 5]}),
        ),
        (
            b"name,team,\nann,red,\n,,\nbob,blue,left\ncy,red,\n",
            1,
            "header = 1",
            json!({"name": ["ann", "bob", "cy"], "team": ["red", "blue", "red"], "column3": [null, "left", null]}),
        ),
        (
            b"x,1\ny,5\n",
            1,
            "header = 0",
            json!({"column1": ["x", "y"], "column2": [1, 5]}),
        ),
        (
            b"v\n3.9\n3.10\n3.11\n",
            3,
            "text = [\"v\"]",
            json!({"v": ["3.9", "3.10", "3.11"]}),
        ),
        (
            b"v\n3.9\n3.10\n3.11\n",
            3,
            "decimal = \".\"",
            json!({"v": [3.9, 3.1, 3.11]}),
        ),
        (
            b"k,v\nWorld,9\na,4\nb,5\n",
            2,
            "skip = 1",
            json!({"k": ["a", "b"], "v": [4, 5]}),
        ),
        (b"v\n9\n4\n5\n", 2, "skip = 0", json!({"v": [9, 4, 5]})),
        (
            b"k,v\n,ms\na,4\nb,5\n",
            2,
            "skip = 1",
            json!({"k": ["a", "b"], "v": [4, 5]}),
        ),
        (
            b"k,v\na,4\nSubtotal,4\nb,5\n",
            3,
            "totals = \"drop\"",
            json!({"k": ["a", "b"], "v": [4, 5]}),
        ),
        (
            b"k,v\nBP,4\nTotal,7\nEni,5\n",
            3,
            "totals = \"keep\"",
            json!({"k": ["BP", "Total", "Eni"], "v": [4, 7, 5]}),
        ),
        (
            b"k,v\na,4\nb,5\nTotal,9\n",
            4,
            "totals = \"drop\"",
            json!({"k": ["a", "b"], "v": [4, 5]}),
        ),
        (
            b"k,v\nTotal,9\na,4\nb,5\n",
            2,
            "totals = \"keep\"",
            json!({"k": ["Total", "a", "b"], "v": [9, 4, 5]}),
        ),
        (
            b"v,v\n1,2\n",
            1,
            "header = 1",
            json!({"v": [1], "v_2": [2]}),
        ),
    ];
    for (csv, line, offered, expected) in cases {
        let site = site_with(csv, "");
        site.run("check")
            .exits(1)
            .says(&format!("a.csv:{line}:"))
            .says(&format!("`{offered}`"));
        site.edit(
            "content/modules/m.toml",
            "[csv]",
            &format!("[csv]\n{offered}"),
        );
        assert_eq!(columns(&site, "m"), expected, "{offered}");
    }
}

#[test]
fn totals_that_a_setting_leaves_in_the_table_are_still_doubted() {
    for (csv, setting, offered) in [
        ("Sales\nk,v\nAll,9\na,4\nb,5\n", "header = 2", "`skip = 1`"),
        (
            "k,v\na,4\nb,5\nTotal,9\nSource,\n",
            "footer = 1",
            "if they are data\n",
        ),
        (
            "k,v\na,4\nb,5\nTotal,9\nc,3\n",
            "footer = 1",
            "`footer = 1`, which leaves out line 5",
        ),
    ] {
        site_with(csv, setting).run("check").exits(1).says(offered);
    }
    let site = site_with("k,v\nTotal,2\na,4\nTotal,9\n", "skip = 0\nfooter = 0");
    assert_eq!(columns(&site, "m")["v"], json!([2, 4, 9]));
}

#[test]
fn totals_and_means_among_the_last_rows_are_doubted() {
    for (below, rows) in [
        ("Total,91\nMean,30.3", 2),
        ("Average,30", 1),
        ("Mittelwert:,30.33\nSumme,91", 2),
        ("All,91\nBest,10\nWorst,51", 3),
    ] {
        let csv = format!("n,v\na,10\nb,30\nc,51\n{below}\n");
        let offered = format!("footer = {rows}");
        let doubted = site_with(&csv, "").run("check");
        doubted.exits(1).says("a.csv:5:").says(&offered);
        let answered = site_with(&csv, &offered);
        assert_eq!(columns(&answered, "m")["v"], json!([10, 30, 51]));
    }
}

#[test]
fn ordinary_last_rows_are_data_and_a_comment_needs_no_space() {
    for (csv, expected) in [
        ("v\n1\n2\n3\n4\n5\n", json!([1, 2, 3, 4, 5])),
        ("v\n1\n1\n2\n3\n5\n", json!([1, 1, 2, 3, 5])),
        ("k,v\na,10\nb,50\nc,30\n", json!([10, 50, 30])),
        ("op,v\nmin,3\nmax,4\nsum,5\nmean,7\n", json!([3, 4, 5, 7])),
        ("#run on Monday, 8 cores\nk,v\na,1\n", json!([1])),
        ("#id, v\na,1\n", json!([1])),
    ] {
        let site = site_with(csv, "");
        assert_eq!(columns(&site, "m")["v"], expected, "{csv}");
    }
}

#[test]
fn two_modules_read_one_file_each_with_its_own_settings() {
    let site = site_with("v\n3.9\n3.10\n", "text = ['v']");
    site.write(
        "content/modules/n.toml",
        "data = 'a.csv'\ncsv.decimal = '.'\n",
    )
    .write("content/en/n.md", "# Prices\n");
    assert_eq!(columns(&site, "m"), json!({"v": ["3.9", "3.10"]}));
    assert_eq!(columns(&site, "n"), json!({"v": [3.9, 3.1]}));
}

#[test]
fn a_faulty_setting_is_named() {
    for (setting, place, words) in [
        ("delimiter = 'tab'", "m.toml:3", "one ASCII character"),
        ("decimal = ';'", "m.toml:3", "`,`"),
        ("encoding = 'ansi'", "m.toml:3", "windows-1252"),
        ("heder = 1", "m.toml:3", "did you mean `header`"),
        ("header = 9", "a.csv", "no table"),
        ("text = ['nmae']", "a.csv:1", "did you mean `name`"),
    ] {
        site_with("name\nx\n", setting)
            .run("check")
            .exits(1)
            .says(place)
            .says(words);
    }
}
