//! An author and a translator edit one page at random, with `accept`, `export` and `import` in between.
//!
//! Every word names its sentence and that sentence's version, so the test can tell what any word translates without
//! lining anything up.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{Folder, PATH};
use crate::base::diagnostic::Report;
use crate::base::source::Source;
use crate::document::Kind;
use crate::translation::{Assurances, Record, State};

const INCLUDE: &str = "{{#include part.txt}}";
const PART: &str = "content/en/part.txt";
const OWN_PART: &str = "content/de/part.txt";

#[derive(Clone, Copy, Debug)]
enum Step {
    Rewrite,
    Insert,
    Delete,
    Split,
    Join,
    Move,
    /// The author moves a paragraph into the included file, or drops the include.
    Include,
    TranslateByHand,
    SplitByHand,
    JoinByHand,
    AddNote,
    /// The translator makes a file of their own for the include.
    CopyInclude,
    Accept,
    ImportUntouched,
    ImportTranslated,
}

#[derive(Clone, Copy)]
struct Sentence {
    id: usize,
    version: usize,
}

fn letters(number: usize) -> String {
    number
        .to_string()
        .bytes()
        .map(|digit| char::from(digit - b'0' + b'a'))
        .collect()
}

impl Sentence {
    /// Its first word is `en`, the id, `x` and the version. One in five has a number, one a value, and one a claim.
    fn text(self) -> String {
        let (id, version) = (letters(self.id), letters(self.version));
        let fact = match self.id % 5 {
            0 => format!(" {}", 1000 + 50 * self.id + self.version),
            1 => format!(" {{{{ v{id} }}}}"),
            2 => format!(" [en{id}z](claim:c{id})"),
            _ => String::new(),
        };
        let filler = String::from_iter(
            (0..2 + self.id * 7 % 6).map(|word| format!(" en{id}y{}", letters(word))),
        );
        format!("en{id}x{version}{filler}{fact}.")
    }

    fn is_fact(self) -> bool {
        self.id % 5 < 3
    }
}

fn translated(text: &str) -> String {
    text.replace("en", "de")
}

/// Returns the first word of each translated sentence, and of each note.
fn own_words(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words
        .filter(|word| word.starts_with("note") || (word.starts_with("de") && word.contains('x')))
        .map(str::to_owned)
        .collect()
}

#[derive(Default)]
struct World {
    folder: Folder,
    /// An empty paragraph stands for the include.
    paragraphs: Vec<Vec<Sentence>>,
    included: Vec<Vec<Sentence>>,
    ids: usize,
    has_unaccepted_edits: bool,
}

impl World {
    fn new(paragraphs: usize) -> Self {
        let mut world = Self::default();
        world.paragraphs = (0..paragraphs).map(|at| world.paragraph(at)).collect();
        world.save();
        let copy = world
            .folder
            .with(|original, _, locale| original.starting_copy(locale));
        (world.folder.text, world.folder.copy) =
            (Some(copy.text.text().into()), Some(copy.copy.text().into()));
        world
    }

    fn paragraph(&mut self, seed: usize) -> Vec<Sentence> {
        let first = self.ids;
        self.ids += 1 + seed % 2;
        (first..self.ids)
            .map(|id| Sentence { id, version: 0 })
            .collect()
    }

    fn save(&mut self) {
        let paragraph = |sentences: &Vec<Sentence>| match sentences.is_empty() {
            true => INCLUDE.to_owned(),
            false => Vec::from_iter(sentences.iter().map(|sentence| sentence.text())).join(" "),
        };
        let text = |paragraphs: &[Vec<Sentence>]| {
            Vec::from_iter(paragraphs.iter().map(paragraph)).join("\n\n") + "\n"
        };
        self.folder.source = text(&self.paragraphs);
        self.folder
            .files
            .insert(PART.to_owned(), text(&self.included));
    }

    fn sentences(&self) -> impl Iterator<Item = Sentence> {
        self.paragraphs
            .iter()
            .chain(&self.included)
            .flatten()
            .copied()
    }

    /// Returns the translation with its own included file.
    fn own_text(&self) -> String {
        let part = self.folder.files.get(OWN_PART).map_or("", String::as_str);
        self.folder
            .text
            .as_deref()
            .unwrap_or_default()
            .replace(INCLUDE, part)
    }

    fn edit_source(&mut self, step: Step, seed: usize) {
        let new = self.paragraph(seed / 7);
        let in_part =
            !self.included.is_empty() && seed.is_multiple_of(3) && !matches!(step, Step::Include);
        let has_part = !self.included.is_empty();
        let paragraphs = if in_part {
            &mut self.included
        } else {
            &mut self.paragraphs
        };
        let (at, count) = (seed / 3 % paragraphs.len(), paragraphs.len());
        let is_text = |at: usize| {
            paragraphs
                .get(at)
                .is_some_and(|sentences| !sentences.is_empty())
        };
        match step {
            Step::Rewrite if is_text(at) => paragraphs[at][0].version += 1,
            Step::Insert => paragraphs.insert(at + seed % 2, new),
            Step::Delete if is_text(at) && count > 2 => drop(paragraphs.remove(at)),
            Step::Split if paragraphs[at].len() > 1 => {
                let second = paragraphs[at].split_off(1);
                paragraphs.insert(at + 1, second);
            }
            Step::Join if is_text(at) && is_text(at + 1) => {
                let second = paragraphs.remove(at + 1);
                paragraphs[at].extend(second);
            }
            Step::Move => paragraphs.swap(at, seed / 11 % count),
            Step::Include if !has_part => self.included = vec![std::mem::take(&mut paragraphs[at])],
            Step::Include if count > 2 => {
                paragraphs.retain(|sentences| !sentences.is_empty());
                self.included.clear();
            }
            _ => {}
        }
        self.save();
    }

    fn edit_translation(&mut self, step: Step, seed: usize) {
        let before = self.folder.text.clone().unwrap_or_default();
        let mut blocks = Vec::from_iter(before.trim_end().split("\n\n").map(str::to_owned));
        // The first block is the front matter.
        let at = usize::from(before.starts_with('+'))
            .max(seed % blocks.len())
            .min(blocks.len() - 1);
        let is_translated = |at: usize| blocks.get(at).is_some_and(|block| block.starts_with("de"));
        match step {
            Step::TranslateByHand => {
                let chosen = blocks
                    .iter_mut()
                    .enumerate()
                    .filter(|(at, block)| block.starts_with("en") && seed >> (at % 12) & 3 > 0);
                chosen.for_each(|(_, block)| *block = translated(block));
            }
            Step::SplitByHand if is_translated(at) => {
                blocks[at] = blocks[at].replacen(". ", ".\n\n", 1)
            }
            Step::JoinByHand if is_translated(at) && is_translated(at + 1) => {
                let second = blocks.remove(at + 1);
                blocks[at] += &format!(" {second}");
            }
            Step::AddNote => {
                self.ids += 1;
                blocks.insert(
                    at + 1,
                    format!(
                        "{}note{} of our own.",
                        ["", "> ", "## "][seed / 5 % 3],
                        letters(self.ids)
                    ),
                );
            }
            Step::CopyInclude
                if before.contains(INCLUDE)
                    && !self.included.is_empty()
                    && !self.folder.files.contains_key(OWN_PART) =>
            {
                self.folder
                    .files
                    .insert(OWN_PART.to_owned(), translated(&self.folder.files[PART]));
            }
            _ => return,
        }
        self.folder.text = Some(blocks.join("\n\n") + "\n");
        self.has_unaccepted_edits = true;
    }

    /// No one reads the page first. An edit would be taken for an update, so that is done only where there is none.
    fn accept(&mut self) {
        let has_pairs = !Record::split(Source::new(
            "",
            self.folder.copy.clone().unwrap_or_default(),
        ))
        .1
        .pairs
        .is_empty();
        let state = self
            .folder
            .with(|original, files, locale| original.assess(files, locale, &mut Vec::new()).state);
        if self.has_unaccepted_edits && has_pairs && state == State::Stale {
            return;
        }
        let mut report = Vec::new();
        let copy = self.folder.with(|original, files, locale| {
            let proposal = original.accept(
                files.text.unwrap(),
                files.copy,
                Assurances::default(),
                locale,
                &mut report,
            );
            let files = crate::translation::Stored {
                text: Some(proposal.text),
                copy: Some(proposal.copy.clone()),
            };
            original.assess(files, locale, &mut report);
            proposal.copy.text().to_owned()
        });
        if !report.has_errors() {
            (self.folder.copy, self.has_unaccepted_edits) = (Some(copy), false);
        }
    }

    /// The translator translates some of the open entries, and keeps the notes that they see there.
    fn import(&mut self, mut chosen: usize) -> Result<(), TestCaseError> {
        let (text, copy, before) = (
            self.folder.text.clone(),
            self.folder.copy.clone(),
            self.own_text(),
        );
        let (is_untouched, mut replaced) = (chosen == 0, BTreeSet::new());
        self.folder.exchange(|entry| {
            if !entry.is_finished() && !chosen.is_multiple_of(4) {
                let notes = entry
                    .translation
                    .split("\n\n")
                    .filter(|paragraph| paragraph.starts_with("note"));
                let new = Vec::from_iter(
                    [translated(&entry.source).as_str()]
                        .into_iter()
                        .chain(notes),
                )
                .join("\n\n");
                replaced.extend(
                    own_words(&entry.translation)
                        .into_iter()
                        .filter(|word| !word.starts_with("note")),
                );
                (entry.translation, entry.is_fuzzy) = (new, false);
            }
            chosen = chosen.rotate_right(1);
        });
        let mut report = Vec::new();
        self.folder
            .with(|original, files, locale| original.assess(files, locale, &mut report));
        if report.has_errors() {
            (self.folder.text, self.folder.copy) = (text, copy);
            return Ok(());
        }
        let current = own_words(&translated(&String::from_iter(
            self.sentences().map(Sentence::text),
        )));
        let after = own_words(&self.own_text());
        for word in own_words(&before).difference(&after) {
            let is_obsolete = !word.starts_with("note") && !current.contains(word);
            prop_assert!(
                is_obsolete || replaced.contains(word),
                "{word} has vanished from\n{before}\nwhich is now\n{}\nfor\n{}",
                self.own_text(),
                self.folder.source
            );
        }
        prop_assert!(!is_untouched || !before.contains("note") || self.folder.text == text);
        Ok(())
    }

    fn check_what_readers_see(&self) -> Result<(), TestCaseError> {
        let mut report = Vec::new();
        let edition = self
            .folder
            .with(|original, files, locale| original.assess(files, locale, &mut report));
        let Some(page) = edition.translation.filter(|_| !report.has_errors()) else {
            return Ok(());
        };
        let texts = page
            .nodes()
            .filter(|node| matches!(node.kind, Kind::Text(_)));
        let shown = Vec::from_iter(texts.map(|node| node.text())).join(" ");
        let current = own_words(&translated(&String::from_iter(
            self.sentences().map(Sentence::text),
        )));
        let facts = (0..self.ids).filter(|id| {
            Sentence {
                id: *id,
                version: 0,
            }
            .is_fact()
        });
        let facts = Vec::from_iter(facts.map(|id| format!("de{}x", letters(id))));
        for word in own_words(&translated(&shown)).difference(&current) {
            prop_assert!(
                !facts.iter().any(|fact| word.starts_with(fact)),
                "readers of {PATH} see {word} in\n{shown}\nfor\n{}\nand\n{:?}",
                self.folder.source,
                self.folder.copy
            );
        }
        Ok(())
    }
}

fn steps() -> impl Strategy<Value = Vec<(Step, usize)>> {
    use Step::*;
    let step = proptest::sample::select(vec![
        Rewrite,
        Rewrite,
        Insert,
        Insert,
        Delete,
        Split,
        Join,
        Move,
        Include,
        TranslateByHand,
        SplitByHand,
        JoinByHand,
        AddNote,
        CopyInclude,
        Accept,
        Accept,
        Accept,
        ImportUntouched,
        ImportTranslated,
        ImportTranslated,
    ]);
    proptest::collection::vec((step, 1..1_usize << 16), 1..12)
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn no_words_vanish_unasked_and_no_reader_sees_a_fact_that_is_gone(paragraphs in 2..7_usize, first in 1..1_usize << 16, steps in steps()) {
        let mut world = World::new(paragraphs);
        if first % 3 == 0 {
            world.edit_source(Step::Include, first / 3);
            world.import(usize::MAX >> (first % 64))?;
        }
        for (step, seed) in [(Step::TranslateByHand, first)].into_iter().chain(steps) {
            match step {
                Step::Accept => world.accept(),
                Step::ImportUntouched => world.import(0)?,
                Step::ImportTranslated => world.import(seed)?,
                Step::TranslateByHand | Step::SplitByHand | Step::JoinByHand | Step::AddNote | Step::CopyInclude => world.edit_translation(step, seed),
                _ => world.edit_source(step, seed),
            }
            world.check_what_readers_see()?;
        }
    }
}
