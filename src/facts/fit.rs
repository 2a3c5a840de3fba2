//! The least-squares line through points.

/// The line `y = slope * x + intercept`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    pub slope: f64,
    pub intercept: f64,
    /// The share of the variance of `y` that the line explains. It is 1 where `y` never varies.
    pub r2: f64,
}

impl Fit {
    /// Returns `None` unless two points differ in `x`, and the result is finite.
    pub(crate) fn of(points: &[(f64, f64)]) -> Option<Self> {
        // Subtracting the first point and then the mean keeps the sums small, so that large `x`
        // such as timestamps lose no digits.
        let &(x0, y0) = points.first()?;
        let shifted = || points.iter().map(|(x, y)| (x - x0, y - y0));
        let count = points.len() as f64;
        let mean_x = shifted().map(|(x, _)| x).sum::<f64>() / count;
        let mean_y = shifted().map(|(_, y)| y).sum::<f64>() / count;
        let (mut xx, mut xy, mut yy) = (0.0, 0.0, 0.0);
        for (x, y) in shifted().map(|(x, y)| (x - mean_x, y - mean_y)) {
            xx += x * x;
            xy += x * y;
            yy += y * y;
        }
        let slope = xy / xx;
        let intercept = y0 + mean_y - slope * (x0 + mean_x);
        let r2 = if yy == 0.0 { 1.0 } else { slope * xy / yy };
        let is_finite = [xx, yy, slope, intercept, r2].iter().all(|n| n.is_finite());
        is_finite.then(|| Self {
            slope,
            intercept,
            r2: r2.min(1.0),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first of Anscombe's four sets (1973) has the line y = 3.00 + 0.500 x, with an r² of 0.667.
    #[test]
    fn the_line_is_anscombes_also_far_from_the_origin() {
        let x = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5].map(f64::from);
        let y = [
            8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68,
        ];
        let fit =
            |shift: f64| Fit::of(&Vec::from_iter(x.iter().map(|x| x + shift).zip(y))).unwrap();
        assert_eq!(format!("{:.2}", fit(0.0).intercept), "3.00");
        for Fit { slope, r2, .. } in [fit(0.0), fit(1.7e12)] {
            assert_eq!(format!("{slope:.3} {r2:.3}"), "0.500 0.667");
        }
    }

    #[test]
    fn a_line_needs_two_values_of_x() {
        assert!(Fit::of(&[]).is_none());
        assert!(Fit::of(&[(0.1, 1.0), (0.1, 2.0), (0.1, 4.0)]).is_none());
        let flat = Fit::of(&[(1.0, 0.1), (2.0, 0.1), (4.0, 0.1)]).unwrap();
        assert_eq!((flat.slope, flat.intercept, flat.r2), (0.0, 0.1, 1.0));
    }
}
