//! Lists and definition lists.
//!
//! A level is four spaces, however wide the marker is. An empty line before or after an item makes a paragraph of
//! that item's text alone.

use super::chunks::Start;
use super::{Part, Reader, Row, Shape, State, indented, unindent};
use crate::document::parse::line::INDENT;
use crate::document::tree::Kind;

impl<'a> Reader<'a> {
    /// Returns the number of the item that a row starts, if it has one, and the row without its marker.
    pub(super) fn item(&self, mut row: Row<'a>) -> Option<(Option<u32>, Row<'a>)> {
        let line = &mut row.line;
        let text = &line.text[line.content_start() - line.start..];
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let marks = if digits == 0 { "*+-" } else { "." };
        let rest = text[digits..].strip_prefix(|c| marks.contains(c))?;
        if line.indent() >= self.structure.list_indent || !rest.starts_with([' ', '\t']) {
            return None;
        }
        line.skip(line.indent() + digits + 1);
        line.skip(line.indent());
        let number = (digits > 0).then(|| text[..digits].parse().unwrap_or(1));
        Some((number, row))
    }

    pub(super) fn list(&mut self, parent: &mut Part<'a>, rows: &[Row<'a>]) -> usize {
        let (structure, step) = (self.structure, self.structure.list_indent);
        let number = self.item(rows[0]).and_then(|(number, _)| number);
        let is_alike =
            |other: &Option<u32>| structure.mixes_lists || other.is_some() == number.is_some();
        let goes_on = matches!(parent.last_kind(), Some(Kind::List(last)) if is_alike(last))
            && (number.is_some() || structure.joins_bullets);
        if goes_on {
            parent.descend(2).loosen();
        } else {
            let first = number.map(|it| if structure.keeps_numbers { it } else { 1 });
            parent.push(Part::node(Kind::List(first), rows[0].line.span()));
        }
        // Each group is an item's own rows, or those of the list within it, which have no span.
        let mut groups: Vec<(Option<_>, Vec<Row<'a>>)> = Vec::new();
        for row in rows {
            let is_inner = row.is_indented(step) && self.item(row.unindented(step)).is_some();
            match (self.item(*row), groups.last_mut()) {
                (Some((number, text)), _) if is_alike(&number) => {
                    groups.push((Some(row.line.span()), vec![text]));
                }
                (_, Some((span, group))) if span.is_none() || !is_inner => group.push(*row),
                _ => groups.push((None, vec![*row])),
            }
        }
        for (index, (span, group)) in groups.into_iter().enumerate() {
            let items = &mut parent.descend(1).children;
            items.extend(span.map(|span| Part::node(Kind::Item, span)));
            let state = match goes_on && index == 0 {
                true => State::Loose,
                false => State::Tight,
            };
            self.blocks_below(parent, 2, &group, state);
        }
        rows.len()
    }

    pub(super) fn continues_item(&self, parent: &Part<'a>, row: Row<'a>) -> bool {
        row.is_indented(self.structure.list_indent)
            && (matches!(parent.kind(), Some(Kind::Item | Kind::Definition))
                || matches!(
                    parent.last_kind(),
                    Some(Kind::List(_) | Kind::DefinitionList)
                ))
    }

    /// Gives indented rows to the last item of as many nested lists as their indentation reaches.
    pub(super) fn more_of_item(
        &mut self,
        parent: &mut Part<'a>,
        rows: &[Row<'a>],
        state: State,
    ) -> usize {
        let step = self.structure.list_indent;
        let in_list = matches!(parent.kind(), Some(Kind::Item))
            || matches!(parent.last_kind(), Some(Kind::List(_)));
        let (mut inner, mut steps) = (&*parent, 0);
        let mut levels = usize::from(state == State::Tight);
        while rows[0].is_indented((levels + 1) * step)
            && let Some(list) = inner.children.last()
            && let Some(item) = list.children.last()
            && match list.kind() {
                Some(Kind::DefinitionList) => !in_list,
                kind => matches!(kind, Some(Kind::List(_))),
            }
        {
            (inner, steps, levels) = (item, steps + 2, levels + 1);
        }
        let in_item = matches!(parent.kind(), Some(Kind::Item | Kind::Definition));
        if steps > 0 && !in_item && !rows[0].is_indented((levels + 1) * step) {
            parent.descend(steps).loosen();
        }
        let inside = unindent(rows, levels * step);
        self.blocks_below(parent, steps, &inside, State::Unindented);
        rows.len()
    }

    /// Reads the definition that `rows` start with. Without `terms`, the paragraph before it has them.
    pub(super) fn definition(
        &mut self,
        parent: &mut Part<'a>,
        terms: &[Row<'a>],
        rows: &[Row<'a>],
    ) -> usize {
        let (mut terms, mut state) = (terms.to_vec(), State::Tight);
        let has_terms =
            |last: &mut Part<'a>| terms.is_empty() && matches!(last.shape, Shape::Paragraph(_));
        if let Some(Shape::Paragraph(lines)) = parent.children.pop_if(has_terms).map(|it| it.shape)
        {
            terms.extend(lines.into_iter().map(|line| Row { line, code: None }));
            state = State::Loose;
        }
        if !matches!(parent.last_kind(), Some(Kind::DefinitionList)) {
            let start = terms.first().unwrap_or(&rows[0]).line.span();
            parent.push(Part::node(Kind::DefinitionList, start));
        } else if terms.is_empty() && parent.descend(2).has_blocks() {
            state = State::Loose;
        }
        let list = parent.descend(1);
        for term in terms {
            let node = list.push(Part::node(Kind::Term(None), term.line.span()));
            self.text(node, &[term], State::Tight);
        }
        list.push(Part::node(Kind::Definition, rows[0].line.span()));

        let step = self.structure.list_indent;
        let is_lazy =
            |row: &Row<'_>| !row.is_indented(step) && !row.line.content().starts_with(':');
        let mut inside = match rows.get(1).is_some_and(is_lazy) {
            true => self.extent(rows, Start::Definition).to_vec(),
            false => unindent(&rows[..=indented(&rows[1..], step)], step),
        };
        inside[0] = rows[0];
        let first = &mut inside[0].line;
        first.skip(first.indent() + 1);
        first.skip(first.indent().min(INDENT - 1));
        self.blocks_below(parent, 2, &inside, state);
        inside.len()
    }
}

impl Part<'_> {
    /// Makes paragraphs of an item's bare text.
    pub(super) fn loosen(&mut self) {
        let bare = self.children.first_mut().into_iter();
        bare.for_each(Self::make_paragraph);
        self.children
            .last_mut()
            .into_iter()
            .for_each(Self::make_paragraph);
    }

    fn make_paragraph(&mut self) {
        if let Shape::Words(lines) = &mut self.shape {
            self.shape = Shape::Paragraph(std::mem::take(lines));
        }
    }

    fn has_blocks(&self) -> bool {
        let is_block =
            |part: &Self| !matches!(part.shape, Shape::Words(_) | Shape::Code(Some(_), _));
        self.children.iter().any(is_block)
    }
}
