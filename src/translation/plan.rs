//! Decides which blocks of a translation stay, when it is brought into the shape of today's source.
//!
//! A block stays while the source's markup stays the same, and only its segments are replaced. Any other is taken from
//! the source and filled with the translated segments: if a list gains an item, the whole list is the source's.
//! `shown` carries the plan out on trees, for readers, and `merge` on text, for `import`.

use super::alignment::{Alignment, Group};
use super::outline::{Outline, Role};
use super::splice::Part;
use crate::document::Location;

/// What a group is to say.
pub(super) enum Fill {
    /// The translation stays. Messages about it point at the location, if there is one.
    Keep(Option<Location>),
    Source,
    Text(Vec<Part>),
}

/// Groups that share blocks, with the old, the new and the translated blocks that they are in.
pub(super) struct Stretch {
    pub groups: Vec<usize>,
    pub blocks: [Vec<usize>; 3],
    /// The translation's blocks stay.
    pub is_kept: bool,
}

/// Returns the groups of the front matter, and the stretches of the rest. `fills` has one entry for each group.
pub(super) fn plan(alignment: &Alignment, fills: &[Fill]) -> (Vec<usize>, Vec<Stretch>) {
    let (in_front, in_body): (Vec<usize>, Vec<usize>) = (0..fills.len())
        .partition(|index| is_in_front_matter(alignment, &alignment.groups[*index]));
    let mut stretches = stretches(alignment, &in_body);
    for stretch in &mut stretches {
        stretch.blocks.iter_mut().for_each(Vec::dedup);
        stretch.is_kept = keeps_its_blocks(alignment, fills, stretch);
    }
    (in_front, stretches)
}

/// A title that either page has in its front matter stays where the translation has it.
fn is_in_front_matter(alignment: &Alignment, group: &Group) -> bool {
    let mut units = alignment
        .own
        .pick(&group.own)
        .chain(alignment.new.pick(&group.new));
    units.any(|unit| unit.block().is_none())
}

fn stretches(alignment: &Alignment, groups: &[usize]) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for &index in groups {
        let group = &alignment.groups[index];
        let sides = [
            (&*alignment.old, &group.old),
            (&*alignment.new, &group.new),
            (&alignment.own, &group.own),
        ];
        let mut blocks = sides.map(|(outline, units)| {
            Vec::from_iter(outline.pick(units).filter_map(|unit| unit.block()))
        });
        if group.has_moved {
            (blocks[0], blocks[2]) = (Vec::new(), Vec::new());
        }
        // An added or removed unit may stand between two that share a block on another side.
        let shares = |side: usize| {
            let latest = stretches
                .iter()
                .rposition(|stretch| !stretch.blocks[side].is_empty())?;
            (stretches[latest].blocks[side].last() == blocks[side].first()).then_some(latest)
        };
        let first = (0..3)
            .filter(|side| !blocks[*side].is_empty())
            .filter_map(shares)
            .min()
            .unwrap_or(stretches.len());
        stretches.push(Stretch {
            groups: vec![index],
            blocks,
            is_kept: false,
        });
        for later in stretches.split_off(first + 1) {
            let joined = &mut stretches[first];
            joined.groups.extend(later.groups);
            for (known, added) in joined.blocks.iter_mut().zip(later.blocks) {
                let last = known.last().copied();
                known.extend(added.into_iter().filter(|block| Some(*block) > last));
            }
        }
    }
    stretches
}

fn keeps_its_blocks(alignment: &Alignment, fills: &[Fill], stretch: &Stretch) -> bool {
    let (old, new, own) = (&*alignment.old, &*alignment.new, &alignment.own);
    let roles = |outline: &Outline, units: &[usize]| {
        Vec::from_iter(outline.pick(units).map(|unit| unit.role))
    };
    let fits = |index: &usize| {
        let group = &alignment.groups[*index];
        let own_roles = roles(own, &group.own);
        match fills[*index] {
            _ if group.has_moved => false,
            _ if group.is_removed() => group.own.is_empty(),
            Fill::Keep(_) => true,
            Fill::Source => {
                own_roles == roles(new, &group.new) && !own_roles.contains(&Role::Verbatim)
            }
            Fill::Text(_) => !group.own.is_empty(),
        }
    };
    let markup = |outline, side: usize| {
        Vec::from_iter(
            stretch.blocks[side]
                .iter()
                .map(|block| Outline::markup_of(outline, *block)),
        )
    };
    let wanted = markup(new, 1);
    stretch.groups.iter().all(fits) && (markup(old, 0) == wanted || markup(own, 2) == wanted)
}
