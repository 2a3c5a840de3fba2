//! Plain one-thread solvers to time the product against: `baseline moves|sweep|queen HEAPS MAX`.
//!
//! Each prints, as JSON, the positions by their number of winning moves in normal play and in
//! misère. The benchmark compiles this file on its own, for the processor it runs on.

/// Steps through the positions of some heaps in order, heap 0 fastest.
fn advance(sizes: &mut [usize], side: usize) {
    for size in sizes {
        *size += 1;
        if *size < side {
            return;
        }
        *size = 0;
    }
}

/// Tries every move of every position.
fn by_moves(heaps: usize, side: usize, misere: bool) -> Vec<u64> {
    let mut is_lost = vec![false; side.pow(heaps as u32)];
    let mut by_winning_moves = vec![0; heaps + 1];
    let mut sizes = vec![0; heaps];
    for position in 0..is_lost.len() {
        let mut winning_moves = 0;
        let mut stride = 1;
        for &size in &sizes {
            let mut reached = position;
            for _ in 0..size {
                reached -= stride;
                winning_moves += usize::from(is_lost[reached]);
            }
            stride *= side;
        }
        is_lost[position] = if position == 0 {
            !misere
        } else {
            winning_moves == 0
        };
        by_winning_moves[winning_moves] += 1;
        advance(&mut sizes, side);
    }
    by_winning_moves
}

/// The "lost position seen" bits of all lines along one heap, reused as a ring.
struct Lines {
    seen: Vec<u64>,
    at: usize,
}

/// Sweeps the rows of heap 0, up to 64 positions a word, with a "lost position seen" bit for each
/// line.
fn by_sweep(heaps: usize, side: usize, misere: bool) -> Vec<u64> {
    assert!(heaps < 8, "the sweep counts winning moves in three bits");
    let row_words = side.div_ceil(64);
    let ring = |heap| Lines {
        seen: vec![0; row_words * side.pow(heap)],
        at: 0,
    };
    let mut other_heaps: Vec<Lines> = (0..heaps as u32 - 1).map(ring).collect();
    let mut sizes = vec![0; heaps - 1];
    let mut by_winning_moves = [0; 8];
    let mut won_without_move = u64::from(misere);

    for _ in 0..side.pow(heaps as u32 - 1) {
        let mut row_seen = 0;
        for word in 0..row_words {
            let valid = u64::MAX >> (64 * (word + 1)).saturating_sub(side);
            let mut sum = [0; 3];
            let mut won = row_seen | std::mem::take(&mut won_without_move);
            for (lines, &size) in other_heaps.iter_mut().zip(&sizes) {
                let seen = &mut lines.seen[lines.at + word];
                if size == 0 {
                    *seen = 0;
                }
                won |= *seen;
                add(&mut sum, *seen);
            }
            let open = valid & !won;
            if open == 0 {
                add(&mut sum, row_seen);
            } else {
                let lost = 1 << open.trailing_zeros();
                add(&mut sum, !(lost | (lost - 1)));
                other_heaps
                    .iter_mut()
                    .for_each(|lines| lines.seen[lines.at + word] |= lost);
                row_seen = u64::MAX;
            }
            for (moves, count) in by_winning_moves.iter_mut().enumerate() {
                let matching = |place: usize| {
                    if moves >> place & 1 == 1 {
                        sum[place]
                    } else {
                        !sum[place]
                    }
                };
                *count += u64::from((valid & matching(0) & matching(1) & matching(2)).count_ones());
            }
        }
        for lines in &mut other_heaps {
            lines.at += row_words;
            if lines.at == lines.seen.len() {
                lines.at = 0;
            }
        }
        advance(&mut sizes, side);
    }
    by_winning_moves[..=heaps].to_vec()
}

/// Adds one to each position of `bits`, in a sum that has a word for each binary digit.
fn add(sum: &mut [u64; 3], mut bits: u64) {
    for digit in sum {
        (*digit, bits) = (*digit ^ bits, *digit & bits);
    }
}

/// Tries every move of every position of Wythoff's game.
fn by_queen_moves(heaps: usize, side: usize, misere: bool) -> Vec<u64> {
    assert_eq!(heaps, 2, "a queen has two coordinates");
    let mut is_lost = vec![false; side * side];
    let mut by_winning_moves = vec![0; 4];
    for position in 0..is_lost.len() {
        let (row, column) = (position / side, position % side);
        let mut winning_moves = 0;
        for (stride, most) in [(1, column), (side, row), (side + 1, row.min(column))] {
            let reached = (1..=most).map(|times| position - times * stride);
            winning_moves += reached.filter(|option| is_lost[*option]).count();
        }
        is_lost[position] = winning_moves == 0 && !(misere && position == 0);
        by_winning_moves[winning_moves] += 1;
    }
    by_winning_moves
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [kind, heaps, max] = &arguments[..] else {
        panic!("usage: baseline moves|sweep|queen HEAPS MAX")
    };
    let solve = match kind.as_str() {
        "moves" => by_moves,
        "sweep" => by_sweep,
        "queen" => by_queen_moves,
        _ => panic!("the kinds are moves, sweep and queen"),
    };
    let heaps = heaps.parse().expect("HEAPS is a number");
    let side = max.parse::<usize>().expect("MAX is a number") + 1;
    println!(
        "{:?}",
        [false, true].map(|misere| solve(heaps, side, misere))
    );
}
