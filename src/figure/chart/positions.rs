//! Where the entries of a chart's `x` stand along its horizontal axis.

use super::axis::{Axis, Steps, Tick, bounds};
use super::dates::DateRange;
use super::labels::{FittedAxis, Room, widest};
use super::plot::{Plot, as_range, is_date};
use super::{FONT_SIZE, Kind, MAX_BARS};
use crate::facts::{Date, Fact};
use crate::figure::wrap;

/// Up to this many entries each have a label, even if they are numbers or dates.
const MOST_LABELLED: usize = 12;
/// Up to this many dates each have a label, even if that takes several rows.
const MOST_STAGGERED_DATES: usize = 6;
const MOST_LABEL_ROWS: usize = 3;
/// The share of an axis that stays free at each end, so that no point sits on the edge.
const PADDING: f64 = 0.03;
/// The share of an axis that may stay empty, so that the axis ends at round numbers.
const MOST_EMPTY: f64 = 0.1;

pub(super) struct Positions {
    pub fitted: FittedAxis,
    /// The coordinate of each entry. For a histogram, these are the edges of the bins.
    pub places: Vec<f64>,
    /// The width, in coordinates, that the bars or cells of one entry share.
    pub slot: f64,
    /// Whether the places between the entries mean something, as with numbers and dates.
    pub is_continuous: bool,
}

/// Places the entries in `room`. Returns `None` if they need a row each.
pub(super) fn place(plot: &Plot<'_>, room: Room) -> Option<Positions> {
    let Some(numbers) = &plot.x_numbers else {
        return by_name(plot, room);
    };
    let needs_scale = plot.further_x().next().is_some() || !plot.trends.is_empty();
    if has_slots(plot) && !needs_scale && numbers.len() <= MOST_LABELLED {
        return by_name(plot, room);
    }
    let positions = if is_date(&plot.chart.x[0]) {
        by_date(plot, numbers, room)
    } else {
        by_number(plot, numbers, room)
    };
    let slots = positions.fitted.axis.length() / positions.slot;
    match plot.kind {
        Kind::Bars if !needs_scale && slots * plot.lanes() as f64 > room.length().into() => None,
        // Columns such as 1, 2, 4, 8, … would leave most of the map empty.
        Kind::Heatmap if slots > 2.0 * numbers.len() as f64 => by_name(plot, room),
        _ => Some(positions),
    }
}

fn has_slots(plot: &Plot<'_>) -> bool {
    matches!(plot.kind, Kind::Bars | Kind::Heatmap)
}

/// Tells whether the labels may stand at the entries themselves, and not at round places.
fn labels_entries(plot: &Plot<'_>) -> bool {
    plot.chart.x.len() <= MOST_LABELLED && plot.further_x().next().is_none()
}

fn by_number(plot: &Plot<'_>, numbers: &[f64], room: Room) -> Positions {
    let printer = &plot.x_printer;
    let further = plot.further_x().filter_map(Fact::as_f64);
    let range = bounds(numbers.iter().copied().chain(further));
    let whole = numbers.iter().all(|number| number.fract() == 0.0);
    let round = |most| {
        let axis = if plot.options.logarithmic_x {
            Axis::logarithmic(&range, most, false, printer)
        } else {
            Axis::linear(&Steps::covering(&range, most, whole), printer)
        };
        if plot.options.x_range.is_some() {
            return axis.limited_to(&range, printer);
        }
        let cut = axis.clone().cut_to(&range);
        let is_better = match plot.kind {
            Kind::Scatter => false,
            Kind::Heatmap | Kind::Area => true,
            _ => cut.length() < axis.length() * (1.0 - MOST_EMPTY),
        };
        if is_better && cut.ticks.len() >= 3 {
            cut
        } else {
            axis
        }
    };
    let scale = round(3).cut_to(&range);
    let places: Vec<f64> = numbers.iter().map(|number| scale.place(*number)).collect();
    let at_entries = (labels_entries(plot) && plot.kind != Kind::Scatter)
        .then(|| (scale.with_ticks(places.iter().copied(), plot.names()), 1));
    continuous(plot, places, at_entries, round, room)
}

fn by_date(plot: &Plot<'_>, days: &[f64], room: Room) -> Positions {
    let all = plot.chart.x.iter().chain(plot.further_x());
    let dates = DateRange::new(&Vec::from_iter(all.flat_map(Date::of)), plot.language);
    let rows = if days.len() <= MOST_STAGGERED_DATES {
        MOST_LABEL_ROWS
    } else {
        1
    };
    let are_whole_days = days.iter().all(|day| day.fract() == 0.0);
    let at_entries = (labels_entries(plot) && are_whole_days).then(|| (dates.each_date(), rows));
    let round = |most| {
        let axis = dates.calendar(most);
        let limits = plot.options.x_range.as_ref().map(as_range);
        let cut = limits.map(|limits| axis.clone().cut_to(&limits));
        cut.filter(|cut| cut.ticks.len() >= 2).unwrap_or(axis)
    };
    continuous(plot, days.to_vec(), at_entries, round, room)
}

/// Lays out an axis of numbers or dates. It takes `at_entries`, which has a label at each entry, if
/// that fits in the given number of rows. Otherwise it takes `round(n)`, which has about `n` labels
/// at round places.
fn continuous(
    plot: &Plot<'_>,
    places: Vec<f64>,
    at_entries: Option<(Axis, usize)>,
    round: impl Fn(usize) -> Axis,
    room: Room,
) -> Positions {
    let order = plot.entries_in_order();
    let gaps = order
        .windows(2)
        .map(|pair| places[pair[1]] - places[pair[0]]);
    let slot = match has_slots(plot) {
        true => gaps.reduce(f64::min).unwrap_or(1.0),
        false => 0.0,
    };
    let padded = |mut axis: Axis| {
        let padding = match (axis.length(), plot.kind) {
            (0.0, _) => 1.0,
            (_, Kind::Area | Kind::Heatmap) => slot / 2.0,
            (length, _) => (length * PADDING).max(slot / 2.0),
        };
        axis.range = axis.range.start - padding..axis.range.end + padding;
        axis
    };
    let fitted = at_entries
        .and_then(|(axis, rows)| FittedAxis::new(padded(axis), room, rows))
        .unwrap_or_else(|| FittedAxis::first_of(|most| padded(round(most)), room));
    Positions {
        fitted,
        places,
        slot,
        is_continuous: true,
    }
}

/// Gives each entry a slot of one width, with its name below.
fn by_name(plot: &Plot<'_>, room: Room) -> Option<Positions> {
    let count = plot.chart.x.len();
    // Bars keep the order that their author gave them.
    let order = match plot.kind {
        Kind::Heatmap => plot.entries_in_order(),
        _ => (0..count).collect(),
    };
    let mut places = vec![0.0; count];
    for (rank, entry) in order.iter().enumerate() {
        places[*entry] = rank as f64 + 0.5;
    }
    let names = plot.names();
    let axis_of = |ranks: &mut dyn Iterator<Item = usize>, width: i32| {
        let tick = |rank: usize| Tick {
            at: places[order[rank]],
            lines: wrap(&names[order[rank]], FONT_SIZE, width),
        };
        Axis::new(0.0..count as f64, ranks.map(tick).collect())
    };
    let all_named = || {
        let slot = room.length() / count as i32;
        let longest_word = widest(names.iter().flat_map(|name| name.split(' ')));
        let axis = axis_of(&mut (0..count), longest_word.max(slot - 8));
        let (rows, lines) = match plot.kind {
            Kind::Bars => (1, 2),
            Kind::Heatmap => (4, 8),
            _ => (2, 2),
        };
        FittedAxis::new(axis, room, rows).filter(|fitted| fitted.line_count() <= lines)
    };
    let some_named = || {
        let sample = |most: usize| {
            axis_of(
                &mut (0..count).step_by(count.div_ceil(most)),
                room.length() / 3,
            )
        };
        FittedAxis::first_of(sample, room)
    };
    let fitted = match plot.kind {
        _ if count > MAX_BARS => some_named(),
        Kind::Heatmap => all_named().unwrap_or_else(some_named),
        _ => all_named()?,
    };
    Some(Positions {
        fitted,
        places,
        slot: 1.0,
        is_continuous: false,
    })
}
