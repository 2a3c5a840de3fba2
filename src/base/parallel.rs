//! Shares work among the cores. Only this file names rayon, whose iterators would be compiled anew for each caller.

use std::hint::black_box;
use std::ops::Range;
use std::sync::{LazyLock, Mutex, PoisonError};

pub(crate) use rayon_core::current_num_threads as threads;

/// This is enough for every parser at the limit of nesting, in a debug build too.
const STACK_BYTES: usize = 16 << 20;

/// The pool is our own, so that a program that embeds proofpress keeps its global one.
static THREADS: LazyLock<Option<rayon_core::ThreadPool>> = LazyLock::new(|| {
    rayon_core::ThreadPoolBuilder::new()
        .stack_size(STACK_BYTES)
        .start_handler(|_| widen_heap())
        .build()
        .ok()
});

/// glibc widens a thread's heap by no more than it needs, with a system call each time. This asks for 16 MiB in a few
/// steps, and touches none of it. The first block is mapped apart, and freeing it makes the others come from the heap.
fn widen_heap() {
    let block = || black_box(Vec::<u8>::with_capacity(1 << 20));
    drop(block());
    drop(std::array::from_fn::<_, 16, _>(|_| block()));
}

/// Runs `work` on a thread that has stack enough for it.
pub(crate) fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let (mut work, mut result) = (Some(work), None);
    install(&mut || result = work.take().map(|work| work()));
    result.expect("the work has run")
}

fn install(work: &mut (dyn FnMut() + Send)) {
    match &*THREADS {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// Returns the result of `work` for each item, in the order of the items. It drops each item as soon as that is done.
pub(crate) fn map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let mut slots = Vec::new();
    for item in items {
        slots.push(Mutex::new((Some(item), None)));
    }
    for_each(0..slots.len(), &|at| {
        let (item, result) = &mut *slots[at].lock().unwrap_or_else(PoisonError::into_inner);
        *result = item.take().map(&work);
    });
    let mut results = Vec::with_capacity(slots.len());
    for slot in &mut slots {
        if let Ok((_, result)) = slot.get_mut()
            && let Some(result) = result.take()
        {
            results.push(result);
        }
    }
    results
}

/// A thread that runs out of work takes the largest half that another has left.
fn for_each(numbers: Range<usize>, work: &(dyn Fn(usize) + Sync)) {
    if numbers.len() < 2 {
        return numbers.for_each(work);
    }
    let middle = numbers.start.midpoint(numbers.end);
    rayon_core::join(
        || for_each(numbers.start..middle, work),
        || for_each(middle..numbers.end, work),
    );
}

/// Runs `work` in a pool of its own, for a test that the number of threads changes nothing.
#[cfg(test)]
pub(crate) fn with_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon_core::ThreadPoolBuilder::new()
        .num_threads(count)
        .build();
    pool.unwrap().install(work)
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_come_in_the_order_of_their_items() {
        for count in [0, 1, 5, 1000] {
            let squares = with_threads(3, || map(0..count, |number| number * number));
            assert_eq!(squares, Vec::from_iter((0..count).map(|it| it * it)));
        }
    }

    #[test]
    fn items_are_worked_on_side_by_side() {
        let all_started = Barrier::new(3);
        let leaders = with_threads(3, || map(0..3, |_| all_started.wait().is_leader()));
        assert_eq!(leaders.iter().filter(|it| **it).count(), 1);
    }
}
