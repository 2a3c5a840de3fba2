use std::ops::Range;
use std::sync::LazyLock;

use proptest::prelude::*;

use super::axis::bounds;
use super::*;
use crate::facts::{Format, Precision, Style};
use crate::figure::text_width;

static LANGUAGES: LazyLock<[Language; 3]> =
    LazyLock::new(|| ["en", "de", "ru"].map(Language::embedded));

fn chart(x: Vec<Fact>, series: Vec<Vec<Fact>>) -> Chart {
    let named = |values| Series::new("n".into(), values);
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

fn draw(chart: &Chart, kind: Kind, options: &Options) -> Panel {
    chart
        .draw(kind, options, &LANGUAGES[0])
        .unwrap()
        .panels
        .remove(0)
}

/// Returns each element of a drawing that has this name, from its attributes to its text.
fn elements<'a>(svg: &'a Svg, name: &str) -> Vec<&'a str> {
    let all = svg.body.split('<');
    all.filter_map(|element| element.strip_prefix(name))
        .collect()
}

fn attribute(element: &str, name: &str) -> f64 {
    let (_, rest) = element.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

fn attributes(svg: &Svg, element: &str, name: &str) -> Vec<f64> {
    let elements = elements(svg, element).into_iter();
    elements.map(|element| attribute(element, name)).collect()
}

/// Returns the points of each path in the groups of a class, none of which holds another group.
fn paths(svg: &Svg, class: &str) -> Vec<Vec<(f64, f64)>> {
    let opening = format!("<g class=\"{class}");
    let groups = svg
        .body
        .split(&opening)
        .skip(1)
        .map(|rest| rest.split("</g>").next().unwrap());
    let points = |rest: &str| {
        let numbers = rest.split(['"', 'z']).next().unwrap().split(' ');
        let numbers = Vec::from_iter(numbers.map(|number| number.parse().unwrap()));
        numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect()
    };
    groups
        .flat_map(|group| group.split("d=\"M").skip(1))
        .map(points)
        .collect()
}

/// Reads a value off an upright chart, as a reader would: by the grid lines at its lowest and its highest label.
fn value_at(svg: &Svg, [lowest, highest]: [f64; 2], y: f64) -> f64 {
    let level = paths(svg, "grid")
        .into_iter()
        .filter(|line| line[0].1 == line[1].1);
    let Range {
        start: top,
        end: bottom,
    } = bounds(level.map(|line| line[0].1));
    let value = lowest + (highest - lowest) * (bottom - y) / (bottom - top);
    (value * 10.0).round() / 10.0
}

#[derive(Debug)]
struct Label {
    text: String,
    across: Range<i32>,
    down: Range<i32>,
}

/// Reads the place of each text back from the SVG.
fn labels(svg: &Svg) -> Vec<Label> {
    let label = |element: &str| {
        let (tag, text) = element.split_once('>').unwrap();
        let [x, y, size] = ["x", "y", "font-size"].map(|name| attribute(tag, name) as i32);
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
    elements(svg, "text").into_iter().map(label).collect()
}

fn texts(svg: &Svg) -> Vec<String> {
    labels(svg).into_iter().map(|label| label.text).collect()
}

#[test]
fn bars_are_in_proportion_and_only_zero_has_none() {
    let facts = |values: [i32; 4]| Vec::from(values.map(Fact::from));
    let chart = chart(facts([0, 1, 2, 3]), vec![facts([10_000, 5000, 0, 1])]);
    let panel = chart.bars(&LANGUAGES[1]).unwrap().panels.remove(0);
    assert_eq!(
        attributes(&panel.wide.unwrap(), "rect", "height"),
        [280.0, 140.0, 1.0]
    );
    assert_eq!(
        panel.description,
        "moves: positions. 0: 10.000; 1: 5.000; 2: 0; 3: 1"
    );
}

#[test]
fn a_day_is_a_day_wide_and_each_of_four_dates_has_its_label() {
    let x = dates(&["2024-02-27", "2024-02-28", "2024-03-01", "2024-03-08"]);
    let svg = draw(
        &chart(x, vec![numbers(&[1.0; 4])]),
        Kind::Lines,
        &Options::default(),
    )
    .svg;
    let places = attributes(&svg, "circle", "cx");
    let day = (places[3] - places[0]) / 10.0;
    for (place, days) in places.iter().zip([0.0, 1.0, 3.0, 10.0]) {
        assert!((place - places[0] - days * day).abs() <= 0.2, "{places:?}");
    }
    for label in ["Feb 27", "Feb 28", "Mar 1", "Mar 8", "moves (2024)"] {
        assert!(texts(&svg).contains(&label.to_owned()), "{label}");
    }
}

#[test]
fn an_error_bar_spans_its_range_and_the_axis_makes_room_for_it() {
    let mut chart = chart(vec!["a".into(), "b".into()], vec![numbers(&[8.0, 4.0])]);
    chart.series[0].data[0].error = Fact::Int(2);
    let panel = draw(&chart, Kind::Bars, &Options::default());
    let stem = &paths(&panel.svg, "error-bar")[0];
    assert_eq!(
        [0, 1].map(|end| value_at(&panel.svg, [0.0, 10.0], stem[end].1)),
        [6.0, 10.0]
    );
    assert_eq!(panel.description, "moves: positions. a: 8 ± 2; b: 4");
}

#[test]
fn a_histogram_counts_a_number_on_an_edge_in_the_bin_above() {
    let chart = chart(Vec::new(), vec![numbers(&[0.0, 0.1, 0.25, 0.3, 0.3, 0.4])]);
    let options = Options {
        bins: Some(4),
        ..Options::default()
    };
    assert_eq!(
        draw(&chart, Kind::Histogram, &options).description,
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
    let values = [-0.01, 0.01].map(|share| Fact::Float(share).with_format(format.clone()));
    let chart = chart(vec!["a".into(), "b".into()], vec![values.into()]);
    let svg = draw(&chart, Kind::Lines, &Options::default()).svg;
    assert_eq!(
        texts(&svg)[2..7],
        ["−1.0%", "−0.5%", "0.0%", "0.5%", "1.0%"]
    );
}

#[test]
fn a_line_fits_its_data_breaks_at_an_empty_value_and_passes_over_an_absent_one() {
    let mut values = numbers(&[316.0, 318.0, 0.0, 322.0, 0.0, 326.0]);
    values[2] = Fact::Null;
    let mut chart = chart(numbers(&[1.0, 2.0, 3.0, 6.0, 5.0, 4.0]), vec![values]);
    chart.series[0].data.remove(4);
    let panel = draw(&chart, Kind::Lines, &Options::default());
    let read = |run: &Vec<(f64, f64)>| {
        Vec::from_iter(
            run.iter()
                .map(|(_, y)| value_at(&panel.svg, [316.0, 326.0], *y)),
        )
    };
    assert_eq!(
        Vec::from_iter(paths(&panel.svg, "series").iter().map(read)),
        [[316.0, 318.0], [326.0, 322.0]]
    );
    assert_eq!(panel.points.len(), 4);
    assert!(texts(&draw(&chart, Kind::Area, &Options::default()).svg).contains(&"0".to_owned()));
}

#[test]
fn a_stack_grows_from_zero_both_ways() {
    let series = [3.0, -2.0, 5.0, -2.0].map(|value| numbers(&[value]));
    let options = Options {
        stack: true,
        ..Options::default()
    };
    let svg = draw(
        &chart(vec!["a".into()], series.into()),
        Kind::Bars,
        &options,
    )
    .svg;
    let ends = |bar: &str| {
        [
            attribute(bar, "y") + attribute(bar, "height"),
            attribute(bar, "y"),
        ]
        .map(|y| value_at(&svg, [-4.0, 8.0], y))
    };
    let bars = Vec::from_iter(elements(&svg, "rect").into_iter().map(ends));
    assert_eq!(bars, [[0.0, 3.0], [-2.0, 0.0], [3.0, 8.0], [-4.0, -2.0]]);
}

/// The first of Anscombe's four sets (1973) has the line y = 3 + 0.5 x.
#[test]
fn a_trend_is_one_line_which_ends_where_it_leaves_the_range() {
    let x = numbers(&[10.0, 8.0, 13.0, 9.0, 11.0, 14.0, 6.0, 4.0, 12.0, 7.0, 5.0]);
    let y = numbers(&[
        8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68,
    ]);
    let ends = |chart: Chart, range: [f64; 2]| {
        let options = Options {
            trend: Some("Trend".into()),
            y_range: Some(range.map(Fact::Float)),
            ..Options::default()
        };
        let svg = draw(&chart, Kind::Scatter, &options).svg;
        Vec::from_iter(
            paths(&svg, "trend")
                .concat()
                .iter()
                .map(|(_, y)| value_at(&svg, range, *y)),
        )
    };
    assert_eq!(ends(chart(x, vec![y]), [0.0, 12.0]), [5.0, 10.0]);
    // The line through these starts at −1.
    let step = chart(numbers(&[0.0, 1.0, 2.0]), vec![numbers(&[0.0, 0.0, 6.0])]);
    assert_eq!(ends(step, [0.0, 6.0]), [0.0, 5.0]);
}

#[test]
fn a_heatmap_is_blue_below_zero_and_red_above_and_darkest_furthest_from_it() {
    let rows = vec![numbers(&[-2.0, 1.0]), vec![Fact::Null, Fact::Float(2.0)]];
    let svg = draw(
        &chart(vec!["a".into(), "b".into()], rows),
        Kind::Heatmap,
        &Options::default(),
    )
    .svg;
    let opacities = elements(&svg, "g class=\"cell\"")
        .into_iter()
        .map(|cell| attribute(cell, "fill-opacity"));
    let is_red = elements(&svg, "rect")
        .into_iter()
        .map(|cell| cell.contains("red"));
    assert_eq!(
        Vec::from_iter(opacities.zip(is_red)),
        [(1.0, false), (0.56, true), (1.0, true)]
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

const KINDS: [Kind; 6] = [
    Kind::Bars,
    Kind::Lines,
    Kind::Area,
    Kind::Scatter,
    Kind::Histogram,
    Kind::Heatmap,
];

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn no_label_is_dropped_or_cut_off_or_meets_another_or_the_grid(
        (x, series) in any_chart(),
        kind in prop::sample::select(&KINDS[..]),
        language in 0..LANGUAGES.len(),
        (has_errors, has_guide, stack) in any::<(bool, bool, bool)>(),
    ) {
        let mut chart = chart(x.clone(), series);
        let stack = stack && matches!(kind, Kind::Bars | Kind::Area);
        let has_errors = has_errors && !stack && !matches!(kind, Kind::Histogram | Kind::Heatmap);
        for datum in chart.series.iter_mut().flat_map(|series| &mut series.data).filter(|_| has_errors) {
            datum.error = Fact::Float(datum.value.as_f64().unwrap().abs() / 3.0);
        }
        let guide = Guide { label: "limit".into(), is_x: kind == Kind::Histogram, at: chart.series[0].data[0].value.clone() };
        let guides = Vec::from_iter((has_guide && kind != Kind::Heatmap).then_some(guide));
        let options = Options { stack, guides, ..Options::default() };
        let panel = chart.draw(kind, &options, &LANGUAGES[language]).unwrap().panels.remove(0);
        for svg in [panel.svg, panel.wide.unwrap()] {
            let (labels, grid) = (labels(&svg), paths(&svg, "grid"));
            let meet = |a: &Range<i32>, b: &Range<i32>| a.start < b.end && b.start < a.end;
            for (index, label) in labels.iter().enumerate() {
                prop_assert!(label.across.start >= 0 && label.across.end <= svg.width, "{label:?}");
                prop_assert!(label.down.start >= 0 && label.down.end <= svg.height, "{label:?}");
                for other in &labels[..index] {
                    let overlap = meet(&label.across, &other.across) && meet(&label.down, &other.down);
                    prop_assert!(!overlap, "{label:?} {other:?}");
                }
                for line in &grid {
                    let [(left, top), (right, bottom)] = [line[0], line[1]].map(|(x, y)| (x as i32, y as i32));
                    prop_assert!(!(meet(&label.across, &(left..right)) && meet(&label.down, &(top..bottom))), "{label:?} {line:?}");
                }
            }
            let written = texts(&svg).concat().replace(' ', "");
            for entry in x.iter().filter(|_| !matches!(kind, Kind::Histogram | Kind::Heatmap)) {
                if let Fact::Text(name) = entry {
                    prop_assert!(written.contains(&name.replace(' ', "")), "{name}");
                }
            }
        }
    }

    #[test]
    fn the_ticks_of_the_values_cover_them(values in any_values(9), most in 3..12_usize, logarithmic: bool) {
        let positive = |value: &Fact| Fact::Float(value.as_f64().unwrap().abs());
        let values = if logarithmic { values.iter().map(positive).collect() } else { values };
        let (chart, options) = (Chart { logarithmic, ..chart(values.clone(), vec![values.clone()]) }, Options::default());
        let axis = Plot::new(&chart, Kind::Lines, &options, &LANGUAGES[0]).unwrap().value_axis(most);
        let covered = axis.ticks[0].at - 1e-9..axis.ticks[axis.ticks.len() - 1].at + 1e-9;
        prop_assert!(values.iter().all(|value| covered.contains(&axis.place(value.as_f64().unwrap()))));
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
        prop_assert_eq!(bins.count(numbers.iter().copied()), Vec::from_iter(expected));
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
