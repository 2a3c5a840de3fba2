//! Tells how a chart changed, as points that were added, dropped and changed.

use std::collections::{HashMap, VecDeque};

use crate::figure::DataPoint;

/// A point that differs. A side that lacks it is `None`.
pub(super) struct PointChange<'a> {
    pub series: &'a str,
    pub x: &'a str,
    pub old: Option<&'a str>,
    pub new: Option<&'a str>,
}

/// Pairs the points by their series and x. Returns those of the new chart in its order, then the dropped ones.
pub(super) fn compare<'a>(old: &'a [DataPoint], new: &'a [DataPoint]) -> Vec<PointChange<'a>> {
    let change = |point: &'a DataPoint, old, new| PointChange {
        series: &point.series,
        x: &point.x,
        old,
        new,
    };
    // A scatter plot may have several points at one x, so the equal ones are set aside first.
    let (gone, fresh) = (without(old, new), without(new, old));
    let mut partners: HashMap<_, VecDeque<usize>> = HashMap::new();
    for (place, point) in gone.iter().enumerate() {
        let at_x = partners.entry((&point.series, &point.x)).or_default();
        at_x.push_back(place);
    }
    let mut gone = Vec::from_iter(gone.into_iter().map(Some));
    let mut changes = Vec::new();
    for point in fresh {
        let at_x = partners.get_mut(&(&point.series, &point.x));
        let partner = at_x.and_then(|places| gone[places.pop_front()?].take());
        changes.push(change(
            point,
            partner.map(|it| &*it.value),
            Some(&point.value),
        ));
    }
    let dropped = gone.into_iter().flatten();
    changes.extend(dropped.map(|point| change(point, Some(&point.value), None)));
    changes
}

/// Returns `points` less one for each equal point of `others`.
fn without<'a>(points: &'a [DataPoint], others: &'a [DataPoint]) -> Vec<&'a DataPoint> {
    let key = |point: &'a DataPoint| (&point.series, &point.x, &point.value);
    let mut spare: HashMap<_, isize> = HashMap::new();
    for point in others {
        *spare.entry(key(point)).or_default() += 1;
    }
    let is_left = |point: &&'a DataPoint| {
        let spare = spare.entry(key(point)).or_default();
        *spare -= 1;
        *spare < 0
    };
    points.iter().filter(is_left).collect()
}
