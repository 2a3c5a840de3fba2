//! The statistics, against the results of Python's `statistics` module.

use super::value_of;

/// A sample with its `mean`, `median` and `stdev`, then `quantiles(n=20, method='inclusive')` at 0.25 and 0.95.
#[rustfmt::skip]
const PYTHON: [(&str, [f64; 5]); 9] = [
    ("[2, 4, 4, 4, 5, 5, 7, 9]",
        [5.0, 4.5, 2.138089935299395, 4.0, 8.3]),
    ("[0.1, 0.2, 0.3]",
        [0.2, 0.2, 0.09999999999999999, 0.15, 0.29]),
    ("[1000000004.0, 1000000007.0, 1000000013.0, 1000000016.0]",
        [1000000010.0, 1000000010.0, 5.477225575051661, 1000000006.25, 1000000015.55]),
    ("[1e+100, 1.0, -1e+100]",
        [0.3333333333333333, 1.0, 1e100, -5e99, 9e99]),
    ("[1e-200, 3e-200]",
        [2e-200, 2e-200, 1.414213562373095e-200, 1.5e-200, 2.9e-200]),
    ("[1e+200, -3e+200, 2.5]",
        [-6.666666666666667e199, 2.5, 2.0816659994661325e200, -1.4999999999999998e200, 9e199]),
    ("[0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]",
        [0.1, 0.1, 0.0, 0.1, 0.1]),
    ("[1, 2.5]",
        [1.75, 1.75, 1.0606601717798212, 1.375, 2.425]),
    ("[0.061232, 0.063534, 0.061322, 0.061055, 0.05921, 0.06136, 0.065336, 0.063272, 0.065111]",
        [0.06238133333333333, 0.06136, 0.0020495686741360984, 0.061231999999999995, 0.065246]),
];

#[test]
fn the_statistics_are_those_of_python() {
    let number = |text: String| value_of(&text).parse::<f64>().unwrap();
    for (sample, [mean, median, stdev, low, high]) in PYTHON {
        assert_eq!(number(format!("mean({sample})")), mean, "{sample}");
        assert_eq!(number(format!("median({sample})")), median, "{sample}");
        assert_eq!(number(format!("stdev({sample})")), stdev, "{sample}");
        // Python interpolates in another order, which may change the last digit.
        for (share, expected) in [(0.25, low), (0.95, high)] {
            let found = number(format!("quantile({sample}, {share})"));
            assert!(
                (found - expected).abs() <= 2e-15 * expected.abs(),
                "{sample}: {found}"
            );
        }
    }
}
