//! Checks that each segment of a translation carries the tokens of its source, and no others.
//!
//! For `It took {{ old }}`, the translation `Es dauerte {{ new }}` has *lost* `old`, and `new` is a *stray*.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::alignment::{Alignment, Group, Status};
use super::outline::{Place, Role, Unit};
use super::record::Stamp;
use super::token::{Token, TokenKind};
use crate::base::diagnostic::{Code, Diagnostic, Severity, nearest};
use crate::base::ordering::distinct;
use crate::document::{Citation, Location};

const SETTLES: &str = "if you mean it so, accepting the page settles this";

type Counts<'a> = HashMap<&'a Token, usize>;

fn counts<'a>(tokens: impl Iterator<Item = &'a Token>) -> Counts<'a> {
    let mut counts = Counts::new();
    for token in tokens {
        *counts.entry(token).or_default() += 1;
    }
    counts
}

impl Alignment {
    /// Returns how the segments differ from their source's. A stale one may follow either text.
    pub(super) fn differences(&self) -> Vec<Diagnostic> {
        let page = LazyCell::new(|| {
            [
                &self.old.all_tokens() | &self.new.all_tokens(),
                self.own.all_tokens(),
            ]
        });
        let mut found = Vec::new();
        for group in self
            .groups
            .iter()
            .filter(|group| !group.is_removed() && group.status != Status::Untranslated)
        {
            if !self.own.tokens(&group.own).eq(self.new.tokens(&group.new)) {
                let lost = self.lost(group);
                found.extend(self.report_strays(group, &lost, &page[0]));
                found.extend(self.report_lost(group, &lost, &page[1]));
            }
            if let (Status::Omitted, Some(Place::Front(key))) = (
                group.status,
                self.new.pick(&group.new).next().map(|unit| &unit.place),
            ) && let [section, name, label] = &key[..]
            {
                let message = format!(
                    "the {} `{name}` has lost its label `{label}`",
                    section.trim_end_matches('s')
                );
                let hint = format!(
                    "add `{label} = \"…\"` under [{section}.{name}] at the top of the page"
                );
                found.push(self.place_of(group).warning(Code::Label, &message, &hint));
            }
        }
        found
    }

    /// Returns the tokens that both source texts have more often. Only a value or a link must be repeated as often.
    fn lost<'a>(&'a self, group: &'a Group) -> Vec<&'a Token> {
        let (old, own) = (
            counts(self.old.tokens(&group.old)),
            counts(self.own.tokens(&group.own)),
        );
        let new = counts(self.new.tokens(&group.new));
        let count = |counts: &Counts<'_>, token: &Token| counts.get(token).copied().unwrap_or(0);
        let mut seen = HashSet::new();
        let is_lost = |token: &&'a Token| {
            let most = if matches!(
                token.kind,
                TokenKind::Cited(Citation::Value) | TokenKind::Link
            ) {
                usize::MAX
            } else {
                1
            };
            count(&own, token) < count(&old, token).min(count(&new, token)).min(most)
                && seen.insert(*token)
        };
        self.new.tokens(&group.new).filter(is_lost).collect()
    }

    /// Returns the translation's tokens that neither the old source nor the new one has in this group.
    fn strays<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = &'a Token> {
        let (old, new) = (self.old.tokens(&group.old), self.new.tokens(&group.new));
        let known: HashSet<&Token> = old.chain(new).collect();
        self.own
            .tokens(&group.own)
            .filter(move |token| !known.contains(token))
    }

    /// `in_source` holds the tokens of both source pages.
    fn report_strays(
        &self,
        group: &Group,
        lost: &[&Token],
        in_source: &HashSet<&Token>,
    ) -> Vec<Diagnostic> {
        let (mut found, doubts_links) = (Vec::new(), self.has_doubtful_links(group));
        for token in self.strays(group) {
            let (replaced, is_elsewhere) = (
                lost.iter().find(|lost| lost.kind == token.kind),
                in_source.contains(token),
            );
            let mut message = match replaced {
                Some(lost) => format!(
                    "the source has {} here, not {}",
                    lost.spelled(),
                    token.spelled()
                ),
                None => format!("the source does not have {} here", token.spelled()),
            };
            let original = replaced.map(|lost| &lost.location).or(self.original(group));
            let mut hint = original.map_or("remove it".to_owned(), |original| {
                format!("follow the source; {}", quote(original))
            });
            let is_error = match token.kind {
                TokenKind::Cited(_) => true,
                TokenKind::Id | TokenKind::Formula if replaced.is_some() => true,
                TokenKind::Formula if !is_elsewhere && token.value.contains(char::is_numeric) => {
                    true
                }
                // A lone digit may stand for a word of the source, which accepting it confirms.
                TokenKind::Number
                    if replaced.is_some() || token.value.len() > 1 || !self.is_accepted(group) =>
                {
                    false
                }
                TokenKind::Link if doubts_links => false,
                TokenKind::Code if replaced.is_some() => false,
                _ => continue,
            };
            match token.kind {
                // A constant that looks like another is another number, and no slip of the pen.
                TokenKind::Cited(_)
                    if !is_elsewhere
                        && token
                            .value
                            .starts_with(|c: char| c.is_alphabetic() || c == '@') =>
                {
                    let names = in_source.iter().filter(|known| known.kind == token.kind);
                    let names = distinct(names.map(|known| known.value.as_str()));
                    message = format!("the source text does not have {}", token.spelled());
                    hint = nearest(&token.value, names)
                        .map_or(format!("names are not translated: {hint}"), |meant| {
                            format!("did you mean `{meant}`?")
                        });
                }
                TokenKind::Number if token.location.text().contains(['.', ',']) => {
                    hint += "\nwrite a number with this language's points and commas"
                }
                TokenKind::Link => hint += &format!("\n{SETTLES}"),
                _ => {}
            }
            found.push(difference(
                token,
                &token.location,
                is_error,
                &message,
                &hint,
            ));
        }
        found
    }

    /// What something else has replaced is reported as that stray. `in_own` holds the tokens of the whole translation.
    fn report_lost(
        &self,
        group: &Group,
        lost: &[&Token],
        in_own: &HashSet<&Token>,
    ) -> Vec<Diagnostic> {
        let strays = Vec::from_iter(self.strays(group));
        let (own, new) = (
            counts(self.own.tokens(&group.own)),
            counts(self.new.tokens(&group.new)),
        );
        let has_surplus = own
            .iter()
            .any(|(token, count)| token.is_required() && new.get(token) < Some(count));
        let is_heading = self
            .new
            .pick(&group.new)
            .any(|unit| unit.role == Role::Heading);
        let (mut found, is_accepted) = (Vec::new(), self.is_accepted(group));
        for token in lost
            .iter()
            .filter(|token| strays.iter().all(|stray| stray.kind != token.kind))
        {
            // A sentence may need a value less often than its source, unless another has taken its place.
            let is_rarer = own.contains_key(token) && !has_surplus;
            let (is_error, remedy) = match token.kind {
                TokenKind::Cited(_) if is_rarer && is_accepted => continue,
                TokenKind::Cited(_) if is_rarer => (
                    false,
                    format!("the source has it more often here; {SETTLES}"),
                ),
                TokenKind::Cited(_) => (
                    true,
                    "put it back here, and never type a number in its place".into(),
                ),
                TokenKind::Formula => (true, "put it back".into()),
                // A heading is given the id of its source.
                TokenKind::Id if !is_heading && !in_own.contains(token) => {
                    (true, "put it back".into())
                }
                TokenKind::Link if self.has_doubtful_links(group) => (
                    false,
                    format!(
                        "write it as `[words](address)`, with no space between the brackets; {SETTLES}"
                    ),
                ),
                TokenKind::Code => (false, "put it back".into()),
                TokenKind::Number if self.is_code(group) => (false, "put it back".into()),
                TokenKind::Number if !is_accepted => (
                    false,
                    "if you spelled it out, accepting the page settles this".into(),
                ),
                _ => continue,
            };
            // The usual slip is to type a number in place of a value, so the message points there.
            let typed = strays.iter().find(|stray| {
                stray.kind == TokenKind::Number && token.kind == TokenKind::Cited(Citation::Value)
            });
            let place =
                typed.map_or_else(|| self.place_of(group), |number| number.location.clone());
            let (message, hint) = (
                format!("this segment has lost {}", token.spelled()),
                format!("{remedy}; {}", quote(&token.location)),
            );
            found.push(difference(token, &place, is_error, &message, &hint));
        }
        found
    }

    fn is_accepted(&self, group: &Group) -> bool {
        let record = &self.record;
        let was_pending = |unit: &Unit| record.untranslated.contains(&unit.stamp);
        !record.is_copied
            && (group.is_recorded || record.pairs.is_empty())
            && !self.is_changed(group)
            && !self.old.pick(&group.old).any(was_pending)
    }

    /// Returns the stamps of the segments with doubtful links.
    pub(super) fn unconfirmed(&self) -> BTreeSet<Stamp> {
        let doubted = self
            .groups
            .iter()
            .filter(|group| !group.is_removed() && self.has_doubtful_links(group));
        doubted
            .flat_map(|group| self.own.stamps(&group.own))
            .collect()
    }

    /// Tells whether a group's links differ from its source's, and no one has accepted that.
    fn has_doubtful_links(&self, group: &Group) -> bool {
        let is_link = |token: &Token| token.kind == TokenKind::Link;
        let is_confirmed = self.is_accepted(group)
            && !self
                .own
                .pick(&group.own)
                .any(|unit| self.record.unconfirmed.contains(&unit.stamp));
        !is_confirmed
            && (self.strays(group).any(is_link) || self.lost(group).into_iter().any(is_link))
    }

    fn is_code(&self, group: &Group) -> bool {
        self.new
            .pick(&group.new)
            .all(|unit| unit.role == Role::Verbatim)
    }

    pub(super) fn original(&self, group: &Group) -> Option<&Location> {
        Some(&self.new.units[*group.new.first()?].location)
    }

    /// Returns the first number that a group's source has gained, which may be far down a code block, or else its start.
    pub(super) fn place_of_change<'a>(&'a self, group: &'a Group) -> Option<&'a Location> {
        let old: HashSet<&Token> = self.old.tokens(&group.old).collect();
        let is_new = |token: &&Token| token.kind == TokenKind::Number && !old.contains(token);
        let number = self.new.tokens(&group.new).find(is_new);
        number.map(|token| &token.location).or(self.original(group))
    }

    /// Warns of each code block that was translated by hand and is stale, since no entry can mend it.
    pub(super) fn stale_code(&self) -> impl Iterator<Item = Diagnostic> {
        let is_stale = |group: &&Group| group.status == Status::Stale && self.is_code(group);
        self.groups.iter().filter(is_stale).filter_map(|group| {
            let original = self.place_of_change(group)?;
            let message = "this code was translated by hand and its source has changed, so the page stays stale";
            let hint = format!("edit it here, and run `proofpress accept`; {}", quote(original));
            let warning = Diagnostic::warning(Code::TranslationState, message).hint(hint);
            Some(self.place_of(group).mark(warning))
        })
    }

    /// Returns a note that points at a group.
    pub(super) fn note(&self, group: &Group, code: Code, message: &str, hint: &str) -> Diagnostic {
        let warning = self.place_of(group).warning(code, message, hint);
        warning.with_severity(Severity::Note)
    }

    /// Returns where a group stands in the translation, or else the unit before that place.
    pub(super) fn place_of(&self, group: &Group) -> Location {
        match group.place {
            Some(index) => self.own.units[index].location.clone(),
            None => Location::new(&self.own.source, 0..0),
        }
    }
}

fn difference(
    token: &Token,
    place: &Location,
    is_error: bool,
    message: &str,
    hint: &str,
) -> Diagnostic {
    match token.kind {
        _ if is_error => place.error(Code::TranslationDiffers, message, hint),
        TokenKind::Number => place.warning(Code::TypedNumber, message, hint),
        _ => place.warning(Code::TranslationDiffers, message, hint),
    }
}

/// Returns the file, line and text of a place in the source, for a hint.
pub(super) fn quote(original: &Location) -> String {
    let (file, span) = original.source.trace(original.span());
    let place = file.place(span);
    format!(
        "{}:{} has: {}",
        file.path(),
        place.line,
        place.excerpt.trim()
    )
}

/// Returns the file and the line in which a text was written.
pub(super) fn line_of(location: &Location) -> (&str, usize) {
    let (file, span) = location.source.trace(location.span());
    (file.path(), file.place(span).line)
}
