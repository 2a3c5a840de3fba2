//! Text between two marks: `==new==`, `^^under^^`, `x^2^`, `~~old~~` and `H~2~O`, and an editor's `{++added++}`.

use crate::base::diagnostic::Code;
use crate::base::source::Span;
use crate::document::dialect::Dialect;
use crate::document::dialect::inlines::{Found, Inlines, Page, is_prose, replace};
use crate::document::dialect::mkdocs::extensions::Extension;
use crate::document::tree::{Kind, Node, Style, runs, walk_mut};

struct Pair {
    mark: char,
    /// How many times the mark stands on each side.
    length: usize,
    kind: Kind,
    /// It does not count inside a word.
    is_smart: bool,
    /// It may hold spaces that have no backslash before them.
    takes_spaces: bool,
}

pub(in super::super) fn mark(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let is_smart = extension.is_on("smart_mark", false);
    Pair::double('=', Kind::Styled(Style::Highlighted), is_smart).add_to(dialect);
}

pub(in super::super) fn caret(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let double = ("insert", Kind::Styled(Style::Underlined));
    both(
        dialect,
        extension,
        '^',
        double,
        ("superscript", Style::Superscript),
    );
}

pub(in super::super) fn tilde(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let double = ("delete", Kind::Strikethrough);
    both(
        dialect,
        extension,
        '~',
        double,
        ("subscript", Style::Subscript),
    );
}

/// Adds the `double` and the `single` form of a mark, each unless the option of its name is off.
fn both(
    dialect: &mut Dialect,
    extension: &Extension<'_>,
    mark: char,
    double: (&str, Kind),
    single: (&str, Style),
) {
    if extension.is_on(double.0, true) {
        let is_smart = extension.is_on(&format!("smart_{}", double.0), false);
        Pair::double(mark, double.1, is_smart).add_to(dialect);
    }
    if extension.is_on(single.0, true) {
        let pair = Pair {
            length: 1,
            takes_spaces: !extension.is_on("no_space", true),
            ..Pair::double(mark, Kind::Styled(single.1), false)
        };
        pair.add_to(dialect);
    }
}

impl Pair {
    fn double(mark: char, kind: Kind, is_smart: bool) -> Self {
        Self {
            mark,
            length: 2,
            kind,
            is_smart,
            takes_spaces: true,
        }
    }

    fn add_to(self, dialect: &mut Dialect) {
        dialect.passes.push(Box::new(move |root, _| {
            replace(root, &|it| it.contains(self.mark), &mut |it| self.find(it));
        }));
    }

    fn find(&self, inlines: &Inlines<'_>) -> Found {
        let (text, mut found, mut open, mut end) = (&inlines.text, Found::new(), None, 0);
        while let Some(start) = text[end..].find(self.mark).map(|at| end + at) {
            end = text.len() - text[start..].trim_start_matches(self.mark).len();
            let (before, after) = (
                text[..start].chars().next_back(),
                text[end..].chars().next(),
            );
            // Three marks are both forms at once.
            let fits = end - start == self.length || end - start == 3;
            let closes = fits && self.is_beside(before, after);
            match open.take_if(|_| closes) {
                Some(first)
                    if let Some(inside) =
                        self.inside(inlines, first + self.length..end - self.length) =>
                {
                    found.push(inlines.node(first..end, self.kind.clone(), inside));
                }
                _ if fits && self.is_beside(after, before) => open = Some(start),
                _ => {}
            }
        }
        found
    }

    /// Tells whether marks may have `inner` as their first or last character, and `outer` on their other side.
    fn is_beside(&self, inner: Option<char>, outer: Option<char>) -> bool {
        let is_in_word = outer.is_some_and(char::is_alphanumeric);
        // Like emphasis, `==` does not part a word from punctuation, as in `a==(b)`.
        let is_picky =
            self.is_smart || self.mark == '=' && !inner.is_some_and(char::is_alphanumeric);
        inner.is_some_and(|c| !c.is_whitespace()) && !(is_picky && is_in_word)
    }

    fn inside(&self, inlines: &Inlines<'_>, span: Span) -> Option<Vec<Node>> {
        if self.takes_spaces {
            return Some(inlines.slice(span));
        }
        let (mut nodes, mut from) = (Vec::new(), span.start);
        for (at, _) in inlines.text[span.clone()].match_indices(char::is_whitespace) {
            let word = inlines.text[..span.start + at].strip_suffix('\\')?;
            nodes.extend(inlines.slice(from..word.len()));
            from = span.start + at;
        }
        nodes.extend(inlines.slice(from..span.end));
        Some(nodes)
    }
}

/// The opening and the closing of each of an editor's marks. `{~~` holds the old text, `~>` and the new.
const EDITS: [(&str, &str, Style); 5] = [
    ("{++", "++}", Style::Inserted),
    ("{--", "--}", Style::Deleted),
    ("{~~", "~~}", Style::Deleted),
    ("{==", "==}", Style::Highlighted),
    ("{>>", "<<}", Style::Comment),
];

/// Which of an editor's changes count.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    View,
    Accept,
    Reject,
}

pub(in super::super) fn critic(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let mode = match extension.options["mode"].as_str() {
        Some("accept") => Mode::Accept,
        Some("reject") => Mode::Reject,
        _ => Mode::View,
    };
    let opens = |text: &str| text.contains('{') && EDITS.iter().any(|it| text.contains(it.0));
    dialect.passes.push(Box::new(move |root, page| {
        walk_mut(std::slice::from_mut(root), &mut |it| {
            mode.mark_blocks(it);
            warn_of_edits_in_code(it, page);
        });
        replace(root, &opens, &mut |it| mode.find(it, page));
    }));
}

fn warn_of_edits_in_code(node: &Node, page: &mut dyn Page) {
    if !matches!(node.kind, Kind::Code(_) | Kind::CodeBlock(_)) {
        return;
    }
    for (opening, closing, _) in EDITS {
        if let Some(at) = node.text().find(opening)
            && node.text()[at + 3..].contains(closing)
        {
            let message = "in code, an editor's mark is not carried out, and is shown as text";
            let hint = "make the change, or mark whole lines with `hl_lines` or in a `diff` block";
            page.report(
                node.locate(at..at + 3)
                    .warning(Code::Unsupported, message, hint),
            );
        }
    }
}

impl Mode {
    /// Returns what is shown of nodes that an editor has marked.
    fn shown(self, style: Style, nodes: Vec<Node>) -> Vec<Node> {
        match (self, style, &nodes[..]) {
            (Self::View, _, [first, ..]) => {
                let location = first.location.through(&nodes[nodes.len() - 1].location);
                vec![Node::new(Kind::Styled(style), location, nodes)]
            }
            (_, Style::Highlighted, _)
            | (Self::Accept, Style::Inserted, _)
            | (Self::Reject, Style::Deleted, _) => nodes,
            _ => Vec::new(),
        }
    }

    fn find(self, inlines: &Inlines<'_>, page: &mut dyn Page) -> Found {
        let (text, mut found, mut edits) = (&inlines.text, Found::new(), EDITS.to_vec());
        for (start, _) in text.match_indices('{') {
            let index = edits.iter().position(|it| text[start..].starts_with(it.0));
            let is_read = found.last().is_some_and(|(span, _)| start < span.end);
            let Some(index) = index.filter(|_| !is_read) else {
                continue;
            };
            let ((opening, closing, style), from) = (edits[index], start + 3);
            let Some(end) = text[from..].find(closing).map(|at| from + at) else {
                let message = "this mark is not closed in its paragraph, and is shown as text";
                let hint =
                    "to mark whole paragraphs, give both of its ends a paragraph of their own";
                page.report(
                    inlines
                        .locate(start..from)
                        .warning(Code::Syntax, message, hint),
                );
                // No later one is closed either.
                edits.remove(index);
                continue;
            };
            let arrow = text[from..end].find("~>").filter(|_| opening == "{~~");
            let middle = arrow.map_or(end, |at| from + at);
            let mut nodes = self.shown(style, inlines.slice(from..middle));
            nodes.extend(self.shown(Style::Inserted, inlines.slice(end.min(middle + 2)..end)));
            // A translator is given the marks too.
            if let (Self::View, Some(last)) = (self, nodes.len().checked_sub(1)) {
                nodes[0].location = inlines.locate(start..middle);
                nodes[last].location = nodes[last].location.through(&inlines.locate(end..end + 3));
            }
            found.push((start..end + 3, nodes));
        }
        found
    }

    /// Marks the blocks between an opening and a closing that each are a paragraph.
    fn mark_blocks(self, parent: &mut Node) {
        let is_only = |block: &Node, mark: &str| matches!((&block.kind, &*block.children), (Kind::Paragraph, [text]) if is_prose(text) && text.text() == mark);
        for (opening, closing, style) in EDITS {
            while let Some(first) = parent.children.iter().position(|it| is_only(it, opening))
                && let Some(length) = parent.children[first..]
                    .iter()
                    .position(|it| is_only(it, closing))
            {
                parent.edit_children(|blocks| {
                    let mut marked = Vec::from_iter(blocks.drain(first..=first + length));
                    marked = marked.drain(1..length).collect();
                    match self {
                        Self::View => marked.iter_mut().for_each(|it| self.mark_text(it, style)),
                        _ => marked = self.shown(style, marked),
                    }
                    blocks.splice(first..first, marked);
                });
            }
        }
    }

    fn mark_text(self, block: &mut Node, style: Style) {
        let mark = |run: &[Node]| match run {
            [inner] if inner.kind.is_block() => {
                let mut inner = inner.clone();
                self.mark_text(&mut inner, style);
                vec![inner]
            }
            _ => self.shown(style, run.to_vec()),
        };
        block.children = runs(&block.children).flat_map(mark).collect();
    }
}
