//! Turns pages and interface words into the entries of a PO file.

use std::collections::HashMap;

use super::alignment::{Alignment, Group, Status};
use super::checks::line_of;
use super::original::Original;
use super::outline::{Outline, Place, Role, Unit};
use super::po::Entry;
use super::record::stamp;
use crate::base::diagnostic::Diagnostic;
use crate::base::ordering::Order as _;
use crate::document::{Node, descendants};
use crate::locale::Locale;

/// This comment holds the `stamp` of the translation that was exported, by which `import` tells who changed it.
pub(crate) const EXPORTED: &str = "exported as ";
/// Each entry says how many there are, so that a file with fewer is noticed in any order.
pub(super) const COUNT: [&str; 2] = ["Entry ", " of "];
/// This field of the header stays when a tool starts another language from the file.
pub(crate) const EXPORTED_FOR: &str = "X-Proofpress-Language";

/// One entry's part of a page.
pub(super) struct Message<'a> {
    pub index: usize,
    pub group: &'a Group,
    pub source: String,
    /// Counts the messages of the page that have this source text, from 1.
    pub occurrence: usize,
}

impl Alignment {
    pub(super) fn messages(&self) -> Vec<Message<'_>> {
        let mut seen: HashMap<String, usize> = HashMap::new();
        let mut messages = Vec::new();
        for (index, group) in self.groups.iter().enumerate() {
            if self.has_words(group) {
                let source = self.new.text(&group.new);
                let occurrence = *seen
                    .entry(source.clone())
                    .and_modify(|times| *times += 1)
                    .or_insert(1);
                messages.push(Message {
                    index,
                    group,
                    source,
                    occurrence,
                });
            }
        }
        messages
    }

    pub(super) fn translation_of(&self, group: &Group) -> Option<String> {
        let is_translated = matches!(group.status, Status::Translated | Status::Stale);
        is_translated.then(|| self.own.text(&group.own))
    }
}

/// Returns the context of an entry. A text that a page repeats may need another translation each time.
fn context(file: &str, occurrence: usize) -> String {
    match occurrence {
        1 => file.to_owned(),
        _ => format!("{file} ({occurrence})"),
    }
}

/// Returns the file and the occurrence that a context names.
pub(crate) fn split_context(context: &str) -> (&str, usize) {
    let parts = context
        .strip_suffix(')')
        .and_then(|open| open.rsplit_once(" ("));
    parts
        .and_then(|(file, number)| Some((file, number.parse().ok()?)))
        .unwrap_or((context, 1))
}

impl Original<'_> {
    /// Returns a page's entries in reading order.
    ///
    /// `path` is that of the translation, and `print` gives the words of nodes with today's values.
    pub(crate) fn export<'a>(
        &'a self,
        files: super::Stored,
        path: &str,
        locale: &Locale,
        name: &str,
        mut print: impl FnMut(&'a [Node]) -> String,
    ) -> Result<Vec<Entry>, Vec<Diagnostic>> {
        let alignment = self.parse_or_copy(files, path, locale)?.alignment;
        let (_, nodes) = Outline::with_nodes(self.whole(), self.locale);
        let mut entries = Vec::new();
        for message in alignment.messages() {
            let (group, source) = (message.group, message.source);
            let first = &alignment.new.units[group.new[0]];
            let nodes = || group.new.iter().map(|unit| nodes.units[*unit]);
            let mut notes = Vec::from_iter(purpose(first));
            let placeholders = nodes().flat_map(descendants).filter_map(Node::placeholder);
            let placeholders = Vec::from_iter(placeholders);
            if !placeholders.is_empty() {
                let today = Vec::from_iter(nodes().map(&mut print)).join(" ");
                let keep =
                    "Keep the names inside {{ }} as they are: the site puts the numbers there.";
                notes.extend([format!("Today this reads: {today}"), keep.to_owned()]);
            }
            if placeholders.iter().any(|value| !value.forms.is_empty()) {
                notes.push(forms_note(locale));
            }
            let is_fuzzy = group.status == Status::Stale;
            let previous = alignment
                .earlier_text(group)
                .filter(|text| is_fuzzy && !text.is_empty() && *text != source);
            let (file, line) = line_of(&first.location);
            let entry = Entry {
                notes,
                reference: Some(format!("{file}:{line}")),
                previous,
                is_fuzzy,
                context: Some(context(name, message.occurrence)),
                source,
                translation: alignment.translation_of(group).unwrap_or_default(),
                ..Entry::default()
            };
            entries.push((
                first.role != Role::Heading || first.block().is_some(),
                entry,
            ));
        }
        entries.order_by_key(|(is_below_the_title, _)| *is_below_the_title);
        Ok(entries.into_iter().map(|(_, entry)| entry).collect())
    }
}

fn purpose(unit: &Unit) -> Option<String> {
    Some(match (&unit.place, unit.role) {
        (Place::Front(key), _) => match &key[..] {
            [_, claim] => format!("The sentence of the claim `{claim}`, in plain text."),
            [_, name, label] => format!("The label `{label}` of `{name}`, in plain text."),
            _ => format!("The page's {}, in plain text.", key.concat()),
        },
        (_, Role::Heading) => "A heading.".to_owned(),
        (_, Role::Title) => "The title of a box, or the name of a tab.".to_owned(),
        (_, Role::Cell) => "A cell of a table.".to_owned(),
        (_, Role::Caption) => "A caption.".to_owned(),
        _ if unit.in_footnote => "A footnote.".to_owned(),
        _ => return None,
    })
}

pub(super) fn forms_note(locale: &Locale) -> String {
    format!(
        "Plural forms follow the colon, with / between them: {}.",
        locale.explain_forms()
    )
}

impl Entry {
    /// Notes the translation that the site has, unless that is done. Any other text then counts as a translator's edit.
    pub(crate) fn mark_as_exported(&mut self) {
        if !self.comments.iter().any(|it| it.starts_with(EXPORTED)) {
            let stamp = stamp(&self.translation);
            self.comments.push(format!("{EXPORTED}{stamp}"));
        }
    }
}

/// Returns the text of a PO file. It holds no date, so the same site gives the same bytes.
pub(crate) fn file(title: &str, locale: &Locale, mut entries: Vec<Entry>) -> String {
    let fields = [
        ("Project-Id-Version", title.replace(char::is_control, " ")),
        ("PO-Revision-Date", String::new()),
        ("Last-Translator", String::new()),
        ("Language-Team", String::new()),
        ("Language", locale.tag().replace('-', "_")),
        ("MIME-Version", "1.0".to_owned()),
        ("Content-Type", "text/plain; charset=UTF-8".to_owned()),
        ("Content-Transfer-Encoding", "8bit".to_owned()),
        (EXPORTED_FOR, locale.tag().to_owned()),
    ];
    let header = Entry {
        translation: fields
            .map(|(name, value)| format!("{name}: {value}\n"))
            .concat(),
        ..Entry::default()
    };
    let mut po = String::new();
    header.write(&mut po);
    let total = entries.len();
    for (number, entry) in (1..).zip(&mut entries) {
        if !entry.translation.is_empty() {
            entry.mark_as_exported();
        }
        entry
            .notes
            .push(format!("{}{number}{}{total}", COUNT[0], COUNT[1]));
        entry.write(&mut po);
    }
    po
}
