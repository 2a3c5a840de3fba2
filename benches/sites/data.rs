//! Large data files of several shapes, each grouped and summed; a join; and a file that is past the limit.

use std::fmt::Write;
use std::path::Path;

use crate::measure::{Cost, PROOFPRESS, attempt, medians, write};
use crate::random::Random;

const BYTES: usize = 60_000_000;
const JOINED_ROWS: usize = 30_000;

/// A table whose rows start with a key and a whole number.
struct Shape {
    name: &'static str,
    keys: usize,
    key: fn(usize) -> String,
    /// How many more columns it has, and the cell of each by its position.
    columns: usize,
    cell: fn(&mut Random, usize) -> String,
}

const SHAPES: [Shape; 5] = [
    Shape {
        name: "Sales: a city, a count, a date, a product and a price",
        keys: 200,
        key: |key| format!("city {key}"),
        columns: 3,
        cell: |random, column| match column {
            0 => format!(
                "2024-{:02}-{:02}",
                1 + random.below(12),
                1 + random.below(28)
            ),
            1 => format!("product {}", random.below(5000)),
            _ => format!("{}.{:02}", random.below(1000), random.below(100)),
        },
    },
    Shape {
        name: "Four columns of numbers under 100",
        keys: 100,
        key: |key| key.to_string(),
        columns: 2,
        cell: |random, _| random.below(100).to_string(),
    },
    Shape {
        name: "100 columns of decimals",
        keys: 100,
        key: |key| key.to_string(),
        columns: 98,
        cell: |random, _| format!("{}.{:04}", random.below(100), random.below(10_000)),
    },
    Shape {
        name: "Ten columns of quoted text, all different",
        keys: 200,
        key: |key| format!("author {key}"),
        columns: 10,
        cell: |random, _| {
            let words = "größer, \"\"so\"\" they say".repeat(random.below(3));
            format!("\"Remark {} of many {words}\"", random.below(1 << 30))
        },
    },
    Shape {
        name: "500,000 keys",
        keys: 500_000,
        key: |key| format!("customer-{key}"),
        columns: 2,
        cell: |random, _| format!("{}.{:03}", random.below(1_000_000), random.below(1000)),
    },
];

pub(crate) fn run(site: &Path) {
    let settings =
        "format = 2\ntitle = \"Data\"\nbase_url = \"https://example.org/\"\nlanguages = [\"en\"]\n";
    write(site, "content/site.toml", settings);
    let page = "# Data\n\n[It adds up](claim:right).\n";
    write(site, "content/en/data.md", page);
    println!("\n| `proofpress check` | Processor | Peak memory | `BASELINE` |\n|---|--:|--:|--:|");

    let print_grouped = |name: &str, ending: &str, (text, total): (String, usize)| {
        let values = format!(
            "groups = 'rows.groupBy(r, r.key)'\n\
             totals = 'groups.map(key, sum(groups[key].map(r, r.n)))'\n\
             [claims]\nright = 'sum(totals) == {total}'"
        );
        print_row(site, name, (ending, &text), &values, "");
    };
    for shape in &SHAPES {
        print_grouped(shape.name, "csv", generate(shape));
    }
    let (rows, total) = records(|key, n| format!("{{\"key\":\"city {key}\",\"n\":{n}}},\n"));
    let json = format!("[{}]", rows.trim_end_matches([',', '\n']));
    print_grouped("A city and a count, as JSON", "json", (json, total));
    let toml = records(|key, n| format!("[[rows]]\nkey = \"city {key}\"\nn = {n}\n"));
    print_grouped("The same as TOML", "toml", toml);

    // The other row of each pair stands as far from the end as this one does from the start.
    let row = |id: usize| format!("{id},{}\n", JOINED_ROWS - 1 - id);
    let csv = "id,other\n".to_owned() + &(0..JOINED_ROWS).map(row).collect::<String>();
    let values = "joined = 'rows.map(a, rows.one(b, b.id == a.other).other)'\n\
                  [claims]\nright = 'joined == rows.map(r, r.id)'";
    print_row(
        site,
        "30,000 rows joined by `one`",
        ("csv", &csv),
        values,
        "",
    );

    let csv = "n\n".to_owned() + &"7\n".repeat(BYTES / 2);
    let name = "30 million lines, which are refused";
    print_row(site, name, ("csv", &csv), "", "past the limit");
}

/// Returns the file, and the sum of its whole numbers.
fn generate(shape: &Shape) -> (String, usize) {
    let names = (0..shape.columns).map(|column| format!(",c{column}"));
    let mut csv = format!("key,n{}\n", names.collect::<String>());
    let (mut random, mut total) = (Random::new(1), 0);
    while csv.len() < BYTES {
        let (key, n) = ((shape.key)(random.below(shape.keys)), random.below(100));
        write!(csv, "{key},{n}").unwrap();
        for column in 0..shape.columns {
            csv.extend([",", &(shape.cell)(&mut random, column)]);
        }
        csv.push('\n');
        total += n;
    }
    (csv, total)
}

/// Returns records of a key and a whole number, and the sum of the numbers.
fn records(record: fn(usize, usize) -> String) -> (String, usize) {
    let (mut text, mut random, mut total) = (String::new(), Random::new(1), 0);
    while text.len() < BYTES {
        let n = random.below(100);
        text += &record(random.below(200), n);
        total += n;
    }
    (text, total)
}

/// The check must fail with the words `refusal`, or pass if there are none.
fn print_row(site: &Path, name: &str, (ending, text): (&str, &str), values: &str, refusal: &str) {
    write(site, &format!("rows.{ending}"), text);
    let module = format!("data = '../../rows.{ending}'\n[values]\n{values}\n");
    write(site, "content/modules/data.toml", &module);
    let baseline = std::env::var("BASELINE").ok();
    let mut verdict = "";
    let [ours, theirs] = medians(|_| {
        let (ours, passed, printed) = attempt(site, &[PROOFPRESS, "check"]);
        assert!(
            passed == refusal.is_empty() && printed.contains(refusal),
            "{printed}"
        );
        let Some(baseline) = &baseline else {
            return [ours; 2];
        };
        let (theirs, passed, _) = attempt(site, &[baseline, "check"]);
        verdict = if passed { "" } else { ", refused" };
        [ours, theirs]
    });
    let show = |cost: Cost, between: &str| {
        format!("{:.2} s{between}{:.0} MiB", cost.processor, cost.mebibytes)
    };
    let theirs = baseline.map(|_| show(theirs, ", ") + verdict);
    println!(
        "| {name} | {} | {} |",
        show(ours, " | "),
        theirs.unwrap_or_default()
    );
}
