use proptest::prelude::*;
use serde_json::{Value, json};

use crate::base::source::Source;
use crate::facts::data::tests::{assert_refused, facts};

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
        "Results,,\nExported,2024-01-05,\n,,\nname,n,share\na,1200,0.5\nb,-3,2\n",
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
        ("007 123", json!(["007", "123"])),
        ("=\"1\" 2 3a", json!(["1", "2", "3a"])),
        ("Emma 1984 Ulysses", json!(["Emma", "1984", "Ulysses"])),
        (
            "2024-01-05 05.01.2024 1.2.3 12%",
            json!(["2024-01-05", "05.01.2024", "1.2.3", "12%"]),
        ),
        ("1.234 5.678", json!([1.234, 5.678])),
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
fn a_doubt_is_named_at_its_line() {
    for (text, line, words) in [
        ("", 1, "no table"),
        (",,\n\n", 1, "no table"),
        ("a;b\nx;1\ny;1.234\n", 3, "write 1.2340 if it is a decimal"),
        ("a;b\nx;1,234\n", 2, "as 1234"),
        ("a,b\nx,\"1,234\"\n", 2, "`1,234`"),
        ("a\tb\nx\t1.234\n", 2, "`1.234`"),
        ("a;b\n1.1;1.234\n", 2, "`1.234`"),
        ("a,b\n\"1,2\",1.234\n", 2, "`1.234`"),
        ("a;b\nx;1,5\ny;2.5\nz;3,5\n", 3, "one decimal mark"),
        ("a,b\nx,1\ny,2O\nz,3\n", 3, "`2O` is not a number"),
        (
            "a,b\nx,1\ny,n/a\nz,#DIV/0!\nw,NA\n",
            3,
            "leave the cell empty",
        ),
        ("a,b\nx,1.5\ny,03\n", 3, "`03`"),
        ("a,b\n3.9,1\n3.10,2\n", 3, "may be a version"),
        ("a,b\nx,true\ny,yes\n", 3, "not true or false"),
        ("a,b\nx,0.5\ny,9007199254740993\n", 3, "rounded"),
        ("a,b\nx,1\ny\n", 3, "1 cell, but line 1 names 2 columns"),
        ("a,b\nx,1\ny,2,5\n", 3, "3 cells"),
        ("a,b\nx,1,5\ny,2,5\n", 2, "3 cells"),
        ("a,b,c\nx,1,\ny,2,5,\n", 3, "4 cells"),
        ("a\nx\ny,z\nw\n", 3, "2 cells"),
        ("a\nx\ny,z\n", 3, "2 cells"),
        ("a,b,a\n1,2,3\n", 1, "two columns are named `a`"),
        (",b\n0,5\n", 2, "column 1, which has no name"),
        ("x,1\ny,2\n", 1, "must name the columns"),
        ("x,1990\ny,1985\n", 1, "must name the columns"),
        ("a,b\nx,\"1\ny,2\n", 2, "does not close"),
        ("a,b\nx,y\na,b\n", 3, "repeats"),
        ("a,b\nx,1\ny,2\nTotal,3\n", 4, "totals"),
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

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn a_saved_table_reads_back(
        rows in prop::collection::vec(("[a-c][a-c,;\t\"\n| ]{0,4}я", any::<i64>(), -99_999..99_999_i32), 1..6),
        separator in "[,;\t]", mark in "[.,]", title in "(Results\n\n?)?",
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
        prop_assert_eq!(facts("a.csv", &text)["rows"].take(), Value::from(expected));
    }

    #[test]
    fn any_text_gives_a_table_or_a_placed_error(text in "(sep=.?\n?)?[ая10,;.\t\"\n \u{a0}=#e-]{0,30}") {
        match crate::facts::data::tests::read(&Source::new("a.csv", text)) {
            Ok(table) => prop_assert!(table.child("rows").is_some()),
            Err(errors) => prop_assert!(errors.iter().all(|error| error.0.place.is_some() && error.0.hint.is_some())),
        }
    }
}
