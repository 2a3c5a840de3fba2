//! Helpers shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(753),
        failure_persistence: None,
        ..Config::default()
    }
}
