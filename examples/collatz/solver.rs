//! Halve an even number, triple an odd one and add one: how long until it reaches 1?

use std::error::Error;

use serde::{Deserialize, Serialize};

pub(crate) struct Collatz;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    up_to: u32,
    most_steps: u32,
}

#[derive(Serialize)]
pub(crate) struct Facts {
    /// Names the words under `[cases]` in `ui.toml`, with which the evidence says what was tried.
    #[serde(rename = "$cases")]
    cases: &'static str,
    starts: u32,
    /// How many starts reach 1 within `most_steps`.
    arrivals: u32,
    /// Each start that takes longer than all before it.
    records: Vec<Journey>,
}

#[derive(Serialize)]
struct Journey {
    start: u32,
    steps: u32,
}

impl proofpress::Solver for Collatz {
    const NAME: &'static str = "collatz";
    type Input = Input;
    type Output = Facts;

    fn solve(&self, input: Input) -> Result<Facts, Box<dyn Error + Send + Sync>> {
        if input.up_to == 0 {
            return Err("`up_to` must be at least 1".into());
        }
        let mut facts = Facts {
            cases: "starts",
            starts: input.up_to,
            arrivals: 0,
            records: Vec::new(),
        };
        for start in 1..=input.up_to {
            let next = |n: &u128| {
                Some(if n.is_multiple_of(2) {
                    n / 2
                } else {
                    3 * n + 1
                })
            };
            let journey =
                (0..=input.most_steps).zip(std::iter::successors(Some(start.into()), next));
            let Some((steps, _)) = journey.into_iter().find(|(_, n)| *n == 1) else {
                continue;
            };
            facts.arrivals += 1;
            if facts
                .records
                .last()
                .is_none_or(|record| steps > record.steps)
            {
                facts.records.push(Journey { start, steps });
            }
        }
        Ok(facts)
    }
}
