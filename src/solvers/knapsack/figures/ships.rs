//! The greedy load beside the optimal one, as two ships. Each numbered crate is as tall as it is
//! heavy.

use crate::figure::{Canvas, Figure, Font, Ink, LegendEntry, Paint, Panel, text_width};
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::knapsack::facts::CargoFacts;
use crate::solvers::knapsack::packing::{Cargo, Load};
use crate::solvers::knapsack::words::describe;

const WIDTH: i32 = 300;
const HEIGHT: i32 = 204;
const LIMIT: i32 = 20;
const DECK: i32 = 164;
const KEEL: i32 = 196;
const CRATE_WIDTH: i32 = 76;
/// The room for a number beside a crate that is too thin to hold it.
const MAX_CRATES: usize = 12;
const LABEL: i32 = (DECK - LIMIT) / MAX_CRATES as i32;
const HULL_TEXT_WIDTH: i32 = 100;

/// One load, and how it is drawn.
#[derive(Clone, Copy)]
struct Ship<'a> {
    /// The key of its name in `ui.toml`.
    name: &'static str,
    load: &'a Load,
    centre: i32,
    ink: Ink,
    hollow: bool,
}

pub(super) fn draw(facts: &CargoFacts, language: &Language) -> Result<Figure, SolverError> {
    let CargoFacts {
        cargo,
        greedy,
        optimal,
        ..
    } = facts;
    let widest = text_width(&language.show(optimal.value), 11);
    if greedy.items.len().max(optimal.items.len()) > MAX_CRATES || optimal.value >= 10_u64.pow(12) {
        return Err(SolverError::too_large(format!(
            "{MAX_CRATES} items on a ship, and a value of 12 digits"
        )));
    }
    let value_font = Font::new((11 * HULL_TEXT_WIDTH / widest).clamp(11, 18), Ink::Paper).bold();
    let ships = [
        Ship {
            name: "knapsack.greedy",
            load: greedy,
            centre: WIDTH / 4,
            ink: Ink::Amber,
            hollow: true,
        },
        Ship {
            name: "knapsack.exact",
            load: optimal,
            centre: 3 * WIDTH / 4,
            ink: Ink::Blue,
            hollow: false,
        },
    ];
    let legend =
        ships.map(|ship| LegendEntry::new(ship.ink, ship.hollow, language.word(ship.name)));

    let svg = Canvas::draw(WIDTH, HEIGHT, |canvas| {
        canvas.rect(
            (0, KEEL - 12),
            WIDTH,
            HEIGHT - KEEL + 12,
            Paint::Fill(Ink::BlueWash),
        );
        canvas.group(&[("class", "dashed")], || {
            canvas.line(&[(0, LIMIT), (WIDTH, LIMIT)], Ink::Red, 2)
        });
        let limit = format!("≤ {}", language.show(cargo.capacity));
        canvas.text(
            (WIDTH / 2, LIMIT - 11),
            &limit,
            Font::new(14, Ink::Red).bold(),
        );
        for ship in ships {
            let Ship { load, centre, .. } = ship;
            let hull = [
                (centre - 68, DECK),
                (centre + 68, DECK),
                (centre + 50, KEEL),
                (centre - 50, KEEL),
            ];
            canvas.polygon(&hull, Ink::Text);
            canvas.text(
                (centre, (DECK + KEEL) / 2),
                &language.show(load.value),
                value_font,
            );
            stack(canvas, ship, cargo, language);
        }
    });
    let description = ships
        .map(|ship| describe(ship.name, ship.load, language))
        .join(" ");
    Ok(Panel::new(svg, description).with_legend(legend.into()))
}

/// Draws the crates of a ship from the deck upwards.
fn stack(canvas: &Canvas<'_>, ship: Ship<'_>, cargo: &Cargo, language: &Language) {
    let Ship {
        load,
        centre,
        ink,
        hollow,
        ..
    } = ship;
    let level =
        |weight: u64| DECK - (weight * (DECK - LIMIT) as u64 / cargo.capacity.max(1)) as i32;
    let left = centre - CRATE_WIDTH / 2;
    let right = centre + CRATE_WIDTH / 2;
    let mut weight = 0;
    let mut lowest_label = DECK - LABEL / 2;
    for (number, above) in load.items.iter().zip((0..load.items.len() as i32).rev()) {
        let bottom = level(weight);
        weight += cargo.weights[number - 1];
        let top = level(weight);
        let middle = (top + bottom) / 2;
        let label = language.show(*number);
        canvas.group(if hollow { &[("class", "hollow")] } else { &[] }, || {
            let height = (bottom - top - 2).max(1);
            canvas.rect(
                (left, bottom - 1 - height),
                CRATE_WIDTH,
                height,
                Paint::Fill(ink),
            );
        });
        if bottom - top >= 15 {
            let (text, rib) = if hollow {
                (Ink::Text, ink)
            } else {
                (Ink::Paper, Ink::BlueWash)
            };
            for x in [left + 8, left + 15, right - 15, right - 8] {
                canvas.line(&[(x, top + 5), (x, bottom - 5)], rib, 1);
            }
            canvas.text(
                (centre, middle),
                &label,
                Font::new((bottom - top - 3).min(17), text).bold(),
            );
        } else {
            let y = middle
                .min(lowest_label)
                .max(LIMIT + LABEL / 2 + above * LABEL);
            canvas.line(&[(right + 1, middle), (right + 9, y)], Ink::Muted, 1);
            canvas.text((right + 11, y), &label, Font::new(11, Ink::Text).start());
            lowest_label = y - LABEL;
        }
    }
}
