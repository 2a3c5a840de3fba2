use proptest::prelude::*;
use serde_json::{Value, json};

use crate::base::source::Source;
use crate::facts::data::tests::{assert_refused, facts};
use crate::testing::matching;

fn columns(text: &str) -> Value {
    facts("a.csv", text)["columns"].take()
}

#[test]
fn a_table_is_given_by_row_and_by_column() {
    assert_eq!(
        facts("a.csv", "name,n,ok\na,1,TRUE\n\"b, \"\"c\"\"\nd\",,false\n"),
        json!({
            "rows": [{"name": "a", "n": 1, "ok": true}, {"name": "b, \"c\"\nd", "n": null, "ok": false}],
            "columns": {"name": ["a", "b, \"c\"\nd"], "n": [1, null], "ok": [true, false]},
        })
    );
    assert_eq!(
        facts("a.csv", "a,b\n"),
        json!({"rows": [], "columns": {"a": [], "b": []}})
    );
}

#[test]
fn every_way_of_saving_gives_the_same_table() {
    for text in [
        "name,n,share\na,1200,0.5\nb,-3,2\n",
        "name;n;share\na;1200;0,5\nb;-3;2\n",
        "name;n;share\na;1.200;0,5\nb;−3;2,0\n",
        "name\tn\tshare\na\t1\u{202f}200\t0,5\nb\t-3\t2\n",
        "name|n|share\na|1'200|5e-1\nb|-3|+2\n",
        "sep=;\nname;n;share\na;1200;0.5\nb;-3;2",
        "\"sep=:\"\nname:n:share\na:1200:.5\nb:-3:2",
        "name,n,share\na,\"1,200\",0.5\nb,-3,2\n",
        "name,n,share\na,1200,\"0,5\"\nb,-3,2\n",
        "\"name\", \"n\" ,\"share\"\n a ,\u{a0}1200, \"0.5\"\nb,\" -3\",2 \n",
        "Results\nname,n,share\na,1200,0.5\nb,-3,2\n",
        "Results, all;;\n;;\nname;n;share\na;1200;0,5\n;;\n\nb;-3;2\n;;\n",
        "# made by a script, once\nname,n,share\na,1200,0.5\nb,-3,2\n",
        "\n,name,n,,share,,\n,a,1200,,0.5,,\n,b,-3,,2,,\n",
        "name,n,share\na,1200,0.5,\nb,-3,2,\n",
        "name,n,share,\na,1200,0.5\nb,-3,2\n",
    ] {
        assert_eq!(
            columns(text),
            json!({"name": ["a", "b"], "n": [1200, -3], "share": [0.5, 2.0]}),
            "{text}"
        );
    }
}

#[test]
fn a_column_has_one_type() {
    for (cells, expected) in [
        ("1 16a 16b", json!(["1", "16a", "16b"])),
        ("1 2 16a", json!(["1", "2", "16a"])),
        ("007 123", json!(["007", "123"])),
        ("=\"1\" 2 3a", json!(["1", "2", "3a"])),
        ("Emma 1984 Ulysses", json!(["Emma", "1984", "Ulysses"])),
        (
            "2024-01-05 05.01.2024 1.2.3 12%",
            json!(["2024-01-05", "05.01.2024", "1.2.3", "12%"]),
        ),
        ("1.234 5.678", json!([1.234, 5.678])),
        ("3.90 3.10 12.00", json!([3.9, 3.1, 12.0])),
        ("3.9 3.11 2.0", json!([3.9, 3.11, 2.0])),
        ("3.50 4 12", json!([3.5, 4.0, 12.0])),
        ("3.9 3.10 3.05", json!([3.9, 3.1, 3.05])),
        ("3.9 3.10 -1.5", json!([3.9, 3.1, -1.5])),
        ("3,9 3,10", json!([3.9, 3.1])),
        ("1 1 1 a b b b", json!(["1", "1", "1", "a", "b", "b", "b"])),
        ("1,5 2,125", json!([1.5, 2.125])),
        ("1.234.567 1.234", json!([1_234_567, 1234])),
        ("12,34,567 1,234", json!([1_234_567, 1234])),
    ] {
        assert_eq!(
            columns(&format!("x\n{}\n", cells.replace(' ', "\n")))["x"],
            expected
        );
    }
    assert_eq!(columns("land,2020,2021\na,1,2\n")["2021"], json!([2]));
    assert_eq!(
        columns("name,tags\na,x;y|z\nb,z;w|v\n")["tags"],
        json!(["x;y|z", "z;w|v"])
    );
}

#[test]
fn an_ordinary_file_is_read_whole() {
    for (text, expected) in [
        (
            "name,\nquick,fast\nmerge,stable\nheap,small",
            json!({"name": ["quick", "merge", "heap"], "column2": ["fast", "stable", "small"]}),
        ),
        ("v\n1.0\n\"\"\n3.0", json!({"v": [1.0, null, 3.0]})),
        (
            "ip,tel\n192.168.100.200,+4915112345678",
            json!({"ip": ["192.168.100.200"], "tel": ["+4915112345678"]}),
        ),
        (
            "k,v\na,1\nb,2\nc,3",
            json!({"k": ["a", "b", "c"], "v": [1, 2, 3]}),
        ),
        (
            "op,ns\nmin,3\nmax,4\nsum,5",
            json!({"op": ["min", "max", "sum"], "ns": [3, 4, 5]}),
        ),
        (
            "v\nNA\nN/A\nNULL\n-\n..\n7",
            json!({"v": [null, null, null, null, null, 7]}),
        ),
        ("Results,\nk,v\na,1", json!({"k": ["a"], "v": [1]})),
        ("land\nNA\nDE", json!({"land": ["NA", "DE"]})),
        (",v\n0,5", json!({"column1": [0], "v": [5]})),
        ("\"\",\"v\"\n\"1\",5", json!({"column1": [1], "v": [5]})),
        (
            "\"k\",\"v\"\n\"1\",\"a\",5",
            json!({"column1": [1], "k": ["a"], "v": [5]}),
        ),
        (
            "Country,2020,2021\nA,1800,1900\nB,30,2100",
            json!({"Country": ["A", "B"], "2020": [1800, 30], "2021": [1900, 2100]}),
        ),
        (
            "# run on Monday, 8 cores\nk,v\na,1",
            json!({"k": ["a"], "v": [1]}),
        ),
        (
            "# run on Monday, 8 cores\nk,v\na,b",
            json!({"k": ["a"], "v": ["b"]}),
        ),
        ("# of runs,k\n3,a", json!({"# of runs": [3], "k": ["a"]})),
        (
            "k, v\n\"a, \", \"b, \"\"c\"\"\"",
            json!({"k": ["a,"], "v": ["b, \"c\""]}),
        ),
    ] {
        assert_eq!(columns(text), expected, "{text}");
    }
}

#[test]
fn a_doubt_is_named_at_its_line() {
    for (text, line, words) in [
        ("", 1, "no table"),
        (",,\n\n", 1, "no table"),
        (
            "a;b\nx;1\ny;1.234\n",
            3,
            r#"`decimal = "."` if it is 1.234"#,
        ),
        ("a;b\nx;1,234\n", 2, "if it is 1234"),
        ("a,b\nx,\"1,234\"\n", 2, "`1,234`"),
        ("a\tb\nx\t1.234\n", 2, "`1.234`"),
        ("a;b\n1.1;1.234\n", 2, "`1.234`"),
        ("a,b\n\"1,2\",1.234\n", 2, "`1.234`"),
        ("a;b\nx;1,5\ny;2.5\nz;3,5\n", 3, "decimal mark"),
        ("a,b\nx,1\ny,2O\nz,3\n", 3, "`2O` in `b` is not a number"),
        ("a,b\nx,1\ny,n/a\nz,#DIV/0!\nw,NA\n", 4, "`#DIV/0!` in `b`"),
        ("a,b\nx,1.5\ny,03\n", 3, "`03`"),
        ("a,b\nx,true\ny,yes\n", 3, "not true or false"),
        ("a,b\nx,0.5\ny,9007199254740993\n", 3, "rounded"),
        ("a,b\nx,1\ny\n", 3, "1 cell, but line 1 names 2 columns"),
        ("a,b\nx,1\ny,2,5\n", 3, "3 cells"),
        ("a,b\nx,1,5\ny,2,5\n", 2, "3 cells"),
        ("a,b,c\nx,1,\ny,2,5,\n", 3, "4 cells"),
        ("a\nx\ny,z\nw\n", 3, "2 cells"),
        ("a\nx\ny,z\n", 3, "2 cells"),
        ("a,b,a\n1,2,3\n", 1, "two columns are named `a`"),
        ("Runs,March,\nname,n,m\na,1,2\nb,3,5\n", 1, "`header = 2`"),
        ("name,,\nann,red,left\nbob,blue,right\n", 1, "`header = 1`"),
        ("Results,\n1,2\n3,5\n", 1, "either this line or line 2"),
        ("Results,\nann,2\nbob,5\n", 1, "either this line or line 2"),
        ("id,ask,,\n,x,y,z\n1,a,b,c\n", 1, "`header = 2`"),
        ("k,a,b,c,d\n,-,-,,\nx,1,2,3,4\n", 2, "units"),
        ("a,b\nx,\"1\"2\n", 2, "does not close"),
        ("a,b\nx,\"1\"\"", 2, "does not close"),
        ("x,1\ny,2\n", 1, "must name the columns"),
        ("x,1990\ny,1985\n", 1, "must name the columns"),
        ("a,b\nx,\"1\ny,2\n", 2, "does not close"),
        ("a,b\nx,y\na,b\n", 3, "repeats"),
        ("a,b\nx,1\ny,2\nTotal,3\n", 4, "totals"),
        (
            "a,b\nw,1\nx,3\ny,5\nz,9\nTotal,18\n",
            6,
            "`totals = \"drop\"`",
        ),
        (
            "a,b\nx,100\ny,50\nInsgesamt,175\n",
            4,
            "`totals = \"drop\"`",
        ),
        ("a,b\nTotal,7\nx,1\ny,2\n", 2, "`totals = \"drop\"`"),
        ("a,b\nMean,4\nAll,12\nx,1\ny,4\nz,7\n", 3, "`skip = 2`"),
        ("a,b\nx,1\nTOTAL:,1\n", 3, "`totals = \"drop\"`"),
        (",a,b\n0,x,4\n1,Total,4\n2,y,7\n", 3, "labelled as a total"),
        ("a,b\nx,ms\ny,1\nz,2\n", 2, "`skip = 1`"),
        ("a,b\nx,1\nx,1\nx,1\ny,?!\nz,no\n", 5, "`?!`"),
        ("v\n3.9\n3.10\n3.11\n", 3, "`3.10` in `v` may be a version"),
        ("v\n1.20\nNA\n2\n2.0\n", 2, "may be a version"),
        ("Version\n3.10\n3.11\n", 2, "may be a version"),
        (
            "Results,,\nExported,2024-01-05,\n,,\nname,n,share\na,1200,0.5\n",
            1,
            "`header = 4`",
        ),
        (&"1\n".repeat(8_000_001), 8_000_001, "8 million lines"),
        ("a,b\nx,1\n,\nSource: a survey,\n", 4, "note"),
        (&format!("a\n{}", ",".repeat(20_000)), 2, "limit of 16384"),
        (
            &format!("{}\n{}", "a".repeat(1 << 20), "1\n".repeat(3000)),
            2049,
            "limit of 2 GiB",
        ),
    ] {
        assert_refused("a.csv", text, line, words);
    }
}

#[test]
fn a_column_with_more_texts_than_codes_is_read_alike() {
    let rows: String = (0..=65_536)
        .map(|n| format!("{n},{}\n", n.max(1)))
        .collect();
    let table = facts("a.csv", &format!("all,coded\n{rows}"));
    let expected: Vec<i32> = (0..=65_536).collect();
    assert_eq!(table["columns"]["all"], json!(expected));
    assert_eq!(
        table["rows"][65_536],
        json!({"all": 65_536, "coded": 65_536})
    );
    assert_eq!(table["rows"][0], json!({"all": 0, "coded": 1}));
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn a_saved_table_reads_back(
        rows in prop::collection::vec((matching("[a-c][a-c,;\t\"\n| ]{0,4}я"), any::<i64>(), -99_999..99_999_i32), 1..6),
        separator in matching("[,;\t]"), mark in matching("[.,]"), title in matching("(Results\n\n?)?"),
    ) {
        let quoted = |cell: &String| match cell.contains(['"', '\n']) || cell.contains(&separator) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let mut text = format!("{title}{}\n", ["text", "whole", "decimal"].join(&separator));
        let mut expected = Vec::new();
        for (words, whole, hundredths) in rows {
            let decimal = f64::from(hundredths) / 100.0;
            let cells = [words.clone(), whole.to_string(), format!("{decimal:.2}").replace('.', &mark)];
            text += &(cells.each_ref().map(quoted).join(&separator) + "\n");
            expected.push(json!({"text": words, "whole": whole, "decimal": decimal}));
        }
        // A row may be the sum of the others by chance.
        let settings = toml::from_str("skip = 0\nfooter = 0").unwrap();
        let table = super::read(&Source::new("a.csv", text), &settings).unwrap();
        prop_assert_eq!(json!(table.child("rows")), Value::from(expected));
    }

    #[test]
    fn a_row_is_never_left_out_in_silence(
        header in matching("(name,|name,team,|name,team,side|,team)"),
        rows in prop::collection::vec(prop::collection::vec(matching("(ann|red|[1-9])?"), 3), 1..7),
    ) {
        let width = header.split(',').count();
        let lines: Vec<String> = rows.iter().map(|row| row[..width].join(",")).collect();
        let filled = lines.iter().filter(|line| line.len() >= width).count();
        let source = Source::new("a.csv", format!("{header}\n{}\n", lines.join("\n")));
        if let Ok(table) = super::read(&source, &Default::default()) {
            let table = serde_json::to_value(table).unwrap();
            // A word above numbers is a header, so the one cell above that is a title.
            let has_title = header == "name," || header == ",team";
            let is_titled = has_title && table["columns"].get(header.trim_matches(',')).is_none();
            let read = table["rows"].as_array().unwrap().len();
            prop_assert_eq!(read + usize::from(is_titled), filled, "{}", source.text());
        }
    }

    #[test]
    fn a_sum_in_the_first_or_last_row_is_doubted_under_any_label(
        terms in prop::collection::vec(1..100_000_i64, 3..30), label in matching("[A-Z][a-z]{2,8}"),
    ) {
        let rows: String = terms.iter().map(|term| format!("a,{term}\n")).collect();
        let total = format!("{label},{}\n", terms.iter().sum::<i64>());
        assert_refused("a.csv", &format!("k,v\n{rows}{total}"), terms.len() + 2, "`footer = 1`");
        assert_refused("a.csv", &format!("k,v\n{total}{rows}"), 2, "`skip = 1`");
    }

    #[test]
    fn any_text_gives_a_table_or_a_placed_error(text in matching("(sep=.?\n?)?[ая10,;.\t\"\n \u{a0}=#e-]{0,30}")) {
        match crate::facts::data::tests::read(&Source::new("a.csv", text)) {
            Ok(table) => prop_assert!(table.child("rows").is_some()),
            Err(errors) => prop_assert!(errors.iter().all(|error| error.0.place.is_some() && error.0.hint.is_some())),
        }
    }
}
