//! Writes the text of a page for `import`, as `plan` has decided. Every byte that need not change stays.

use std::collections::{HashMap, HashSet};

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::alignment::Alignment;
use super::outline::{Outline, Place, Role, Unit};
use super::plan::{Fill, Stretch, plan};
use super::splice::{Edit, Edited, Edits, Part};
use crate::base::ordering::Order as _;
use crate::base::source::Span;
use crate::document::Location;

struct Merge<'a> {
    alignment: &'a Alignment,
    /// Today's source, with the plural forms that its segments are to have.
    source: &'a Outline,
    fills: &'a [Fill],
    edits: Edits<'a>,
    /// The translation's footnotes that nothing refers to, by their labels.
    unused_footnotes: HashMap<String, Span>,
    /// Where the translation's first block starts.
    start: Option<usize>,
}

/// `fills` has one entry for each group, and `source` the same units as today's source.
pub(super) fn merge(alignment: &Alignment, source: &Outline, fills: &[Fill]) -> Edited {
    let mut merge = Merge {
        alignment,
        source,
        fills,
        edits: Edits::of(&alignment.own),
        unused_footnotes: unused_footnotes(&alignment.own),
        start: alignment.own.blocks.iter().map(|block| block.start).min(),
    };
    let (in_front, stretches) = plan(alignment, fills);
    for index in in_front {
        merge.in_front_matter(index);
    }
    let mut previous_end = None;
    for stretch in stretches {
        let end = if stretch.is_kept {
            stretch
                .groups
                .iter()
                .for_each(|index| merge.in_place(*index));
            stretch.blocks[2]
                .last()
                .map(|block| alignment.own.blocks[*block].end)
        } else {
            merge.rebuild(&stretch, previous_end)
        };
        previous_end = end.or(previous_end);
    }
    merge.follow_link_definitions();
    merge.edits.apply()
}

impl Merge<'_> {
    fn parts(&self, index: usize) -> Vec<Part> {
        let group = &self.alignment.groups[index];
        let mut parts: Vec<Part> = match &self.fills[index] {
            _ if group.is_removed() => Vec::new(),
            Fill::Text(parts) => parts.clone(),
            Fill::Keep(origin) if !group.own.is_empty() => {
                let units = self.alignment.own.pick(&group.own);
                units
                    .map(|unit| Part::new(&unit.lines, origin.as_ref().unwrap_or(&unit.location)))
                    .collect()
            }
            Fill::Keep(_) | Fill::Source => self.source.pick(&group.new).map(Part::of).collect(),
        };
        for part in &mut parts {
            part.group = Some(index);
        }
        parts
    }

    fn in_place(&mut self, index: usize) {
        self.edits
            .replace(&self.alignment.groups[index].own, self.parts(index));
    }

    fn in_front_matter(&mut self, index: usize) {
        let group = &self.alignment.groups[index];
        match (
            self.source.pick(&group.new).next().map(|unit| &unit.place),
            &self.fills[index],
        ) {
            (Some(Place::Front(key)), Fill::Source | Fill::Text(_)) if group.own.is_empty() => {
                self.edits.set(key, self.parts(index));
            }
            _ => self.in_place(index),
        }
    }

    /// Writes the source's blocks in place of the translation's, or else after `previous_end`.
    ///
    /// Returns the position in the translation at which they end, if there are any.
    fn rebuild(&mut self, stretch: &Stretch, previous_end: Option<usize>) -> Option<usize> {
        let own = &self.alignment.own;
        let mut filled = Edits::of(self.source);
        let mut additions = Vec::new();
        for &index in &stretch.groups {
            let group = &self.alignment.groups[index];
            let mut parts = self.parts(index);
            if group.new.is_empty() {
                additions.extend(
                    own.pick(&group.own)
                        .zip(parts)
                        .map(|(unit, part)| self.as_block(unit, part)),
                );
                continue;
            }
            // Code that is the source's takes the indentation of its new place.
            let copied = self.alignment.repeated(group, self.source, &group.new);
            if let (Some(code), [part]) = (
                copied.filter(|unit| unit.role == Role::Verbatim),
                &mut parts[..],
            ) {
                part.text.clone_from(&code.lines);
            }
            filled.replace(&group.new, parts);
        }
        let mut blocks = Vec::new();
        for block in &stretch.blocks[1] {
            blocks.push(filled.within(self.source.blocks[*block].clone()));
            if self.source.units[self.source.units_in(*block)]
                .iter()
                .any(|unit| unit.in_footnote)
            {
                self.remove_unused_footnote(
                    &self.source.source.text()[self.source.blocks[*block].clone()],
                );
            }
        }
        blocks.extend(additions);
        blocks.extend(
            self.comments_in(stretch)
                .into_iter()
                .map(|comment| vec![comment]),
        );

        let mut replaced = stretch.blocks[2]
            .iter()
            .map(|block| own.blocks[*block].clone());
        let end = (!blocks.is_empty()).then(|| self.put(&blocks, replaced.next(), previous_end));
        for span in replaced {
            self.remove(span);
        }
        end
    }

    /// Returns a segment of the translator's own with its markup, if its block has nothing else.
    fn as_block(&self, unit: &Unit, part: Part) -> Vec<Part> {
        let own = &self.alignment.own;
        let Some(block) = unit.block().filter(|block| own.units_in(*block).len() == 1) else {
            return vec![part];
        };
        let (block, unit) = (&own.blocks[block], unit.location.span());
        let part = Part {
            text: own.source.text()[unit.clone()].to_owned(),
            ..part
        };
        vec![
            Part::copied(&own.source, block.start..unit.start),
            part,
            Part::copied(&own.source, unit.end..block.end),
        ]
    }

    /// Returns the comments that a translator has put between the segments of a stretch's blocks.
    fn comments_in(&self, stretch: &Stretch) -> Vec<Part> {
        let Alignment { old, own, .. } = self.alignment;
        let mut comments = Vec::new();
        for gap in stretch.blocks[2]
            .iter()
            .flat_map(|block| own.gaps_in(*block))
        {
            let text = &own.source.text()[gap.clone()];
            for (at, _) in text.match_indices("<!--") {
                let Some(length) = text[at..].find("-->").map(|end| end + "-->".len()) else {
                    continue;
                };
                if !old.source.text().contains(&text[at..at + length]) {
                    comments.push(Part::copied(
                        &own.source,
                        gap.start + at..gap.start + at + length,
                    ));
                }
            }
        }
        comments
    }

    /// Writes blocks with a blank line on either side, and returns where they end.
    fn put(
        &mut self,
        blocks: &[Vec<Part>],
        replaced: Option<Span>,
        previous_end: Option<usize>,
    ) -> usize {
        let own = &self.alignment.own;
        let (text, nowhere) = (own.source.text(), Location::new(&own.source, 0..0));
        let position = previous_end.or(self.start).unwrap_or(text.len());
        let span = replaced.unwrap_or(position..position);
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let breaks_before = before.len() - before.trim_end_matches('\n').len();
        let breaks_after = after.len() - after.trim_start_matches('\n').len();
        let breaks = |wanted: usize, present: usize| {
            Part::new("\n".repeat(wanted.saturating_sub(present)), &nowhere)
        };

        let mut parts = vec![breaks(if before.is_empty() { 0 } else { 2 }, breaks_before)];
        parts.extend(blocks.join(&breaks(2, 0)));
        parts.push(breaks(
            if after.trim().is_empty() { 1 } else { 2 },
            breaks_after,
        ));
        let end = span.end;
        self.edits.body.push(Edit { span, parts });
        end
    }

    /// Removes a block with the blank lines after it.
    fn remove(&mut self, block: Span) {
        let after = &self.alignment.own.source.text()[block.end..];
        let breaks = after.len() - after.trim_start_matches('\n').len();
        let span = block.start..block.end + breaks;
        // What stands directly above and below must not run together.
        let before = &self.alignment.own.source.text()[..block.start];
        let is_apart = before.is_empty() || before.ends_with("\n\n") || breaks == after.len();
        let line_end = Part::new(
            "\n",
            &Location::new(&self.alignment.own.source, span.clone()),
        );
        let parts = if is_apart { Vec::new() } else { vec![line_end] };
        self.edits.body.push(Edit { span, parts });
    }

    /// A footnote that nothing refers to is in no outline, and would be written twice.
    fn remove_unused_footnote(&mut self, definition: &str) {
        let label = definition
            .trim_start()
            .trim_start_matches("[^")
            .split_once("]:")
            .unwrap_or_default()
            .0;
        if let Some(span) = self.unused_footnotes.remove(label) {
            self.remove(span);
        }
    }

    /// Adds the source's `[name]: address` lines, and follows those that the translator did not change.
    fn follow_link_definitions(&mut self) {
        let Alignment { old, own, .. } = self.alignment;
        let (old, mut own_lines) = (link_definitions(old), link_definitions(own));
        let mut definitions = Vec::from_iter(link_definitions(self.source));
        definitions.order_by_key(|(_, line)| line.span().start);
        for (name, line) in definitions {
            let part = Part::new(line.text(), &line);
            let end = own.source.text().len();
            match own_lines.remove(&name) {
                Some(known) if old.get(&name).is_none_or(|old| old.text() != known.text()) => {}
                Some(known) => self.edits.body.push(Edit {
                    span: known.span(),
                    parts: vec![part],
                }),
                None => {
                    let line_end = Part::new("\n", &line);
                    self.edits.body.push(Edit {
                        span: end..end,
                        parts: vec![line_end.clone(), part, line_end],
                    });
                }
            }
        }
    }
}

fn unused_footnotes(own: &Outline) -> HashMap<String, Span> {
    let used: HashSet<usize> = own.blocks.iter().map(|block| block.end).collect();
    let body = Some(own.body())
        .filter(|body| body.contains("[^"))
        .unwrap_or_default();
    let events = Parser::new_ext(body, Options::ENABLE_FOOTNOTES).into_offset_iter();
    let definitions = events.filter_map(|(event, span)| match event {
        Event::Start(Tag::FootnoteDefinition(name)) => {
            let start = own.front.end + span.start;
            Some((
                name.to_string(),
                start..start + body[span].trim_ascii_end().len(),
            ))
        }
        _ => None,
    });
    let starts: HashSet<usize> = own.blocks.iter().map(|block| block.start).collect();
    definitions
        .filter(|(_, span)| !starts.contains(&span.start) && !used.contains(&span.end))
        .collect()
}

fn link_definitions(outline: &Outline) -> HashMap<String, Location> {
    let parser = Parser::new_ext(outline.body(), Options::ENABLE_FOOTNOTES);
    let definitions = parser
        .reference_definitions()
        .iter()
        .map(|(name, definition)| {
            let span =
                outline.front.end + definition.span.start..outline.front.end + definition.span.end;
            (name.to_lowercase(), Location::new(&outline.source, span))
        });
    definitions.collect()
}
