use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;
use crate::facts::{Format, Precision, Style};
use crate::figure::{PHONE_WIDTH, text_width};

static LANGUAGES: LazyLock<[Language; 3]> =
    LazyLock::new(|| ["en", "de", "ru"].map(Language::embedded));

fn chart(x: Vec<Fact>, series: Vec<Vec<Fact>>) -> Chart {
    let named = |values| Series {
        name: "n".into(),
        values,
    };
    Chart {
        x,
        series: series.into_iter().map(named).collect(),
        x_title: "moves".into(),
        y_title: "positions".into(),
        logarithmic: false,
    }
}

fn numbers(values: &[f64]) -> Vec<Fact> {
    values.iter().copied().map(Fact::Float).collect()
}

fn dates<S: AsRef<str>>(texts: &[S]) -> Vec<Fact> {
    let format = Format {
        style: Style::Date,
        ..Format::NONE
    };
    let date = |text: &S| format.apply(&text.as_ref().into()).unwrap();
    texts.iter().map(date).collect()
}

/// Returns each element of a drawing that has this name, from its attributes to its text.
fn elements<'a>(panel: &'a Panel, name: &str) -> Vec<&'a str> {
    let all = panel.svg.body.split('<');
    all.filter_map(|element| element.strip_prefix(name))
        .collect()
}

fn attribute(element: &str, name: &str) -> i32 {
    let (_, rest) = element.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

fn attributes(panel: &Panel, element: &str, name: &str) -> Vec<i32> {
    let elements = elements(panel, element).into_iter();
    elements.map(|element| attribute(element, name)).collect()
}

#[derive(Debug)]
struct Label {
    text: String,
    across: Range<i32>,
    down: Range<i32>,
}

/// Reads the place of each text back from the SVG.
fn labels(panel: &Panel) -> Vec<Label> {
    let label = |element: &str| {
        let (tag, text) = element.split_once('>').unwrap();
        let (x, y, size) = (
            attribute(tag, "x"),
            attribute(tag, "y"),
            attribute(tag, "font-size"),
        );
        let width = text_width(text, size);
        let left = match (tag.contains(" start"), tag.contains(" end")) {
            (true, _) => x,
            (_, true) => x - width,
            _ => x - width / 2,
        };
        Label {
            text: text.to_owned(),
            across: left..left + width,
            down: y - size * 3 / 4..y + size / 4,
        }
    };
    elements(panel, "text").into_iter().map(label).collect()
}

fn texts(panel: &Panel) -> Vec<String> {
    labels(panel).into_iter().map(|label| label.text).collect()
}

#[test]
fn bars_are_in_proportion_and_only_zero_has_none() {
    let facts = |values: [i32; 4]| Vec::from(values.map(Fact::from));
    let chart = chart(facts([0, 1, 2, 3]), vec![facts([1000, 500, 0, 1])]);
    let panel = chart.bars(&LANGUAGES[1]).unwrap();
    assert_eq!(attributes(&panel, "rect", "height"), [170, 85, 1]);
    assert_eq!(
        panel.description,
        "moves: positions. 0: 1.000; 1: 500; 2: 0; 3: 1"
    );
}

#[test]
fn a_day_is_a_day_wide_and_each_of_four_dates_has_its_label() {
    let x = dates(&["2024-02-27", "2024-02-28", "2024-03-01", "2024-03-08"]);
    let panel = chart(x, vec![numbers(&[1.0; 4])])
        .lines(&LANGUAGES[0])
        .unwrap();
    let places = attributes(&panel, "circle", "cx");
    let day = f64::from(places[3] - places[0]) / 10.0;
    for (place, days) in places.iter().zip([0.0, 1.0, 3.0, 10.0]) {
        assert!(
            (f64::from(place - places[0]) - days * day).abs() <= 1.0,
            "{places:?}"
        );
    }
    for label in ["Feb 27", "Feb 28", "Mar 1", "Mar 8", "moves (2024)"] {
        assert!(texts(&panel).contains(&label.to_owned()), "{label}");
    }
}

#[test]
fn an_error_bar_spans_its_range_and_the_axis_makes_room_for_it() {
    let options = Options {
        errors: vec![vec![Fact::Int(2), Fact::Null]],
        ..Options::default()
    };
    let chart = chart(vec!["a".into(), "b".into()], vec![numbers(&[8.0, 4.0])]);
    let panel = chart.draw(Kind::Bars, &options, &LANGUAGES[0]).unwrap();
    // The axis runs from 0 to 10 over 170 pixels, so 6 and 10 are 102 and 170 above the base.
    let bar = elements(&panel, "rect")[0];
    let base = attribute(bar, "y") + attribute(bar, "height");
    let x = attributes(&panel, "circle", "cx")[0];
    let stem = format!("M{x} {} {x} {}\"", base - 102, base - 170);
    assert!(panel.svg.body.contains(&stem), "{}", panel.svg.body);
    assert_eq!(panel.description, "moves: positions. a: 8 ± 2; b: 4");
}

#[test]
fn a_histogram_counts_a_number_on_an_edge_in_the_bin_above() {
    let chart = chart(Vec::new(), vec![numbers(&[0.0, 0.1, 0.25, 0.3, 0.3, 0.4])]);
    let options = Options {
        bins: Some(4),
        ..Options::default()
    };
    let panel = chart
        .draw(Kind::Histogram, &options, &LANGUAGES[0])
        .unwrap();
    assert_eq!(
        panel.description,
        "moves: positions. 0 – 0.1: 1; 0.1 – 0.2: 1; 0.2 – 0.3: 1; 0.3 – 0.4: 3"
    );
}

#[test]
fn a_tick_has_the_digits_that_it_needs_whatever_the_values_are_rounded_to() {
    let format = Format {
        style: Style::Percent,
        precision: Precision::Digits(0),
        unit: None,
    };
    let values = [0.01, 0.02].map(|share| Fact::Float(share).with_format(format.clone()));
    let chart = chart(vec!["a".into(), "b".into()], vec![values.into()]);
    let panel = chart.lines(&LANGUAGES[0]).unwrap();
    assert_eq!(
        texts(&panel)[2..7],
        ["0.0%", "0.5%", "1.0%", "1.5%", "2.0%"]
    );
}

fn any_x(count: usize) -> impl Strategy<Value = Vec<Fact>> {
    use prop::collection::vec;
    let names = |pattern: &'static str| {
        vec(pattern, count).prop_map(|names| names.into_iter().map(Fact::from).collect())
    };
    let days = (0..5_u32, vec(0..10_000_u32, count)).prop_map(|(shrink, days)| {
        let day = |day: u32| {
            let day = day / 6_u32.pow(shrink);
            format!(
                "{}-{:02}-{:02}",
                2001 + day / 336,
                1 + day / 28 % 12,
                1 + day % 28
            )
        };
        dates(&days.into_iter().map(day).collect::<Vec<_>>())
    });
    let even = (-3000..3000_i64, 1..100_000_i64).prop_map(move |(first, step)| {
        (0..count as i64)
            .map(|n| Fact::Int(first + n * step))
            .collect()
    });
    prop_oneof![
        names("[a-zЖ漢]{1,4}"),
        names("[A-Za-z]{1,20}( [a-zш]{1,9}){0,4}"),
        days,
        even,
        any_values(count)
    ]
}

fn any_values(count: usize) -> impl Strategy<Value = Vec<Fact>> {
    let styles = prop::sample::select(vec![Style::Number, Style::Percent, Style::Plain]);
    let precisions = prop::sample::select(vec![
        Precision::Exact,
        Precision::Digits(1),
        Precision::Significant(3),
    ]);
    let units = prop::sample::select(vec![None, None, Some("ms"), Some("requests a second")]);
    let numbers = prop::collection::vec(-0.2..1.0_f64, count);
    (numbers, -8..16, styles, precisions, units).prop_map(
        |(numbers, power, style, precision, unit)| {
            let format = Format {
                style,
                precision,
                unit: unit.map(Into::into),
            };
            let fact =
                |number: f64| Fact::Float(number * 10_f64.powi(power)).with_format(format.clone());
            numbers.into_iter().map(fact).collect()
        },
    )
}

fn any_chart() -> impl Strategy<Value = (Vec<Fact>, Vec<Vec<Fact>>)> {
    let sizes = (prop_oneof![1..7_usize, 7..40_usize], 1..4_usize);
    sizes.prop_flat_map(|(count, series)| {
        let values = any_values(count * series);
        let series =
            values.prop_map(move |values| values.chunks(count).map(<[Fact]>::to_vec).collect());
        (any_x(count), series)
    })
}

const KINDS: [Kind; 4] = [Kind::Bars, Kind::Lines, Kind::Scatter, Kind::Histogram];

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn no_label_is_dropped_or_cut_off_or_overlaps(
        (x, series) in any_chart(),
        kind in prop::sample::select(&KINDS[..]),
        language in 0..LANGUAGES.len(),
        has_errors: bool,
    ) {
        let third = |value: &Fact| Fact::Float(value.as_f64().unwrap().abs() / 3.0);
        let errors = series.iter().filter(|_| has_errors && kind != Kind::Histogram);
        let options = Options {
            errors: errors.map(|values| values.iter().map(third).collect()).collect(),
            ..Options::default()
        };
        let panel = chart(x.clone(), series).draw(kind, &options, &LANGUAGES[language]).unwrap();
        let labels = labels(&panel);
        let meet = |a: &Range<i32>, b: &Range<i32>| a.start < b.end && b.start < a.end;
        for (index, label) in labels.iter().enumerate() {
            prop_assert!(label.across.start >= 0 && label.across.end <= PHONE_WIDTH, "{label:?}");
            prop_assert!(label.down.start >= 0 && label.down.end <= panel.svg.height, "{label:?}");
            for other in &labels[..index] {
                let overlap = meet(&label.across, &other.across) && meet(&label.down, &other.down);
                prop_assert!(!overlap, "{label:?} {other:?}");
            }
        }
        let written = texts(&panel).concat().replace(' ', "");
        for entry in x.iter().filter(|_| kind != Kind::Histogram) {
            if let Fact::Text(name) = entry {
                prop_assert!(written.contains(&name.replace(' ', "")), "{name}");
            }
        }
    }

    #[test]
    fn bins_hold_every_number_between_their_edges(values in any_values(30), count in prop::option::of(1..20_usize)) {
        let numbers: Vec<f64> = values.iter().filter_map(Fact::as_f64).collect();
        let bins = Bins::new(&numbers, count, false);
        let last = bins.edges[bins.edges.len() - 1];
        let expected = bins.edges.windows(2).map(|bin| {
            let is_inside = |n: &&f64| bin[0] <= **n && (**n < bin[1] || bin[1] == last && **n == last);
            numbers.iter().filter(is_inside).count()
        });
        prop_assert_eq!(expected.clone().sum::<usize>(), numbers.len());
        prop_assert_eq!(bins.count(numbers.iter().copied()), Vec::from_iter(expected.map(Fact::from)));
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn any_finite_numbers_can_be_drawn(values in prop::collection::vec(prop::num::f64::NORMAL | prop::num::f64::ZERO, 1..20)) {
        let chart = chart(numbers(&values), vec![numbers(&values)]);
        for kind in KINDS {
            prop_assert!(chart.draw(kind, &Options::default(), &LANGUAGES[0]).is_ok());
        }
    }
}
