//! Checks that each segment of a translation carries what its source's does.

use std::collections::{HashMap, HashSet};

use super::alignment::{Alignment, Group, Standing};
use super::outline::{Role, Unit};
use super::token::{Token, TokenKind};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::document::{Citation, Location};

type Counts<'a> = HashMap<&'a Token, usize>;

fn counts<'a>(tokens: impl Iterator<Item = &'a Token>) -> Counts<'a> {
    let mut counts = Counts::new();
    for token in tokens {
        *counts.entry(token).or_default() += 1;
    }
    counts
}

/// The tokens of whole pages. `Comparison` reports a citation or a long number that is on one page alone.
struct PageTokens<'a> {
    source: HashSet<&'a Token>,
    own: HashSet<&'a Token>,
}

/// A translated heading that lacks the id which its source chose.
pub(super) struct MissingId<'a> {
    pub group: usize,
    pub position: usize,
    pub id: &'a str,
}

impl Alignment {
    /// Returns how the segments differ from their source's. A stale one may follow either text.
    pub(super) fn segment_differences(&self) -> Vec<Diagnostic> {
        let page = PageTokens {
            source: &self.old.all_tokens() | &self.new.all_tokens(),
            own: self.own.all_tokens(),
        };
        let mut found = Vec::new();
        for group in &self.groups {
            let is_compared = matches!(
                group.standing,
                Standing::Translated | Standing::Stale | Standing::Outdated | Standing::Omitted
            );
            if is_compared && !self.own.tokens(&group.own).eq(self.new.tokens(&group.new)) {
                let lost = self.lost(group);
                found.extend(self.report_strays(group, &lost, &page));
                found.extend(self.report_lost(group, &lost, &page));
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

    fn report_strays(
        &self,
        group: &Group,
        lost: &[&Token],
        page: &PageTokens<'_>,
    ) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        let doubts_links = self.has_doubtful_links(group);
        for token in self.strays(group) {
            let replaced = lost.iter().find(|lost| lost.kind == token.kind);
            let is_elsewhere = page.source.contains(token);
            let message = match replaced {
                Some(lost) => format!(
                    "the source has {} here, not {}",
                    lost.spelled(),
                    token.spelled()
                ),
                None => format!("the source does not have {} here", token.spelled()),
            };
            let diagnostic = match token.kind {
                TokenKind::Cited(_) if is_elsewhere => {
                    Diagnostic::error(Code::TranslationDiffers, message)
                }
                TokenKind::Id | TokenKind::Formula if replaced.is_some() => {
                    Diagnostic::error(Code::TranslationDiffers, message)
                }
                TokenKind::Formula if !is_elsewhere && token.value.contains(char::is_numeric) => {
                    Diagnostic::error(Code::TranslationDiffers, message)
                }
                // A lone digit may stand for a word of the source, which accepting it confirms.
                TokenKind::Number
                    if replaced.is_some() || token.value.len() > 1 || !self.is_accepted(group) =>
                {
                    Diagnostic::warning(Code::TypedNumber, message)
                }
                TokenKind::Link if doubts_links => {
                    Diagnostic::warning(Code::TranslationDiffers, message)
                }
                TokenKind::Code if replaced.is_some() => {
                    Diagnostic::warning(Code::TranslationDiffers, message)
                }
                _ => continue,
            };
            let original = replaced.map(|lost| &lost.location).or(self.original(group));
            let hint = original.map_or("remove it".to_owned(), |original| {
                format!("follow the source; {}", quote(original))
            });
            let settled = if token.kind == TokenKind::Link {
                "\nif you mean it so, accepting the page settles this"
            } else {
                ""
            };
            found.push(token.location.mark(diagnostic.hint(hint + settled)));
        }
        found
    }

    /// What something else has replaced is reported as that stray.
    fn report_lost(
        &self,
        group: &Group,
        lost: &[&Token],
        page: &PageTokens<'_>,
    ) -> Vec<Diagnostic> {
        let replaced: HashSet<TokenKind> = self.strays(group).map(|token| token.kind).collect();
        let (own, new) = (
            counts(self.own.tokens(&group.own)),
            counts(self.new.tokens(&group.new)),
        );
        let has_surplus = own
            .iter()
            .any(|(token, count)| token.is_required() && new.get(token) < Some(count));
        let mut found = Vec::new();
        for token in lost.iter().filter(|token| !replaced.contains(&token.kind)) {
            let message = format!("this segment has lost {}", token.spelled());
            let (diagnostic, remedy) = match token.kind {
                // A sentence may need a value less often than its source, unless another has taken its place.
                TokenKind::Cited(_) if own.contains_key(token) && !has_surplus => {
                    match self.is_accepted(group) {
                        true => continue,
                        false => (
                            Diagnostic::warning(Code::TranslationDiffers, message),
                            "the source has it more often here; if you mean it so, accepting the page settles this",
                        ),
                    }
                }
                TokenKind::Cited(_) if page.own.contains(token) => (
                    Diagnostic::error(Code::TranslationDiffers, message),
                    "put it here as often as the source does",
                ),
                TokenKind::Formula => (
                    Diagnostic::error(Code::TranslationDiffers, message),
                    "put it back",
                ),
                // A heading is given the id of its source.
                TokenKind::Id
                    if self
                        .new
                        .pick(&group.new)
                        .all(|unit| unit.role != Role::Heading)
                        && !page.own.contains(token) =>
                {
                    (
                        Diagnostic::error(Code::TranslationDiffers, message),
                        "put it back",
                    )
                }
                TokenKind::Code => (
                    Diagnostic::warning(Code::TranslationDiffers, message),
                    "put it back",
                ),
                TokenKind::Link if self.has_doubtful_links(group) => (
                    Diagnostic::warning(Code::TranslationDiffers, message),
                    "write it as `[words](address)`, with no space between the brackets; if you mean to drop it, accepting the page settles this",
                ),
                TokenKind::Number if self.is_code(group) => (
                    Diagnostic::warning(Code::TypedNumber, message),
                    "put it back",
                ),
                TokenKind::Number if !self.is_accepted(group) => (
                    Diagnostic::warning(Code::TypedNumber, message),
                    "if you spelled it out, accepting the page settles this",
                ),
                _ => continue,
            };
            let diagnostic = diagnostic.hint(format!("{remedy}; {}", quote(&token.location)));
            found.push(self.place_of(group).mark(diagnostic));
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

    /// Tells whether a group's links differ from its source's, and no one has accepted that.
    pub(super) fn has_doubtful_links(&self, group: &Group) -> bool {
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

    /// Returns today's source of the segment that holds `position` of the translation.
    pub(super) fn original_of(&self, position: usize) -> Option<&Location> {
        let holds = |token: &Token| token.location.span().start == position;
        let mut groups = self.groups.iter();
        self.original(groups.find(|group| self.own.tokens(&group.own).any(holds))?)
    }

    /// Warns of each code block that was translated by hand and is stale, since no entry can mend it.
    pub(super) fn stale_code(&self) -> impl Iterator<Item = Diagnostic> {
        let is_stale = |group: &&Group| {
            matches!(group.standing, Standing::Stale | Standing::Outdated) && self.is_code(group)
        };
        self.groups.iter().filter(is_stale).filter_map(|group| {
            let original = self.place_of_change(group)?;
            let message = "this code was translated by hand and its source has changed, so the page stays stale";
            let hint = format!("edit it here, and run `proofpress accept`; {}", quote(original));
            let warning = Diagnostic::warning(Code::TranslationState, message).hint(hint);
            Some(self.place_of(group).mark(warning))
        })
    }

    /// Returns where a group stands in the translation, or else the unit before that place.
    pub(super) fn place_of(&self, group: &Group) -> Location {
        match group.place {
            Some(index) => self.own.units[index].location.clone(),
            None => Location::new(&self.own.source, 0..0),
        }
    }

    /// Returns where the translation has the segment that holds `position` of the old source.
    pub(super) fn counterpart(&self, position: usize) -> Option<Location> {
        let holds = |token: &Token| token.location.span().start == position;
        let group = self
            .groups
            .iter()
            .find(|group| self.old.tokens(&group.old).any(holds))?;
        Some(self.place_of(group))
    }

    pub(super) fn missing_ids(&self) -> Vec<MissingId<'_>> {
        let is_id = |token: &&Token| token.kind == TokenKind::Id;
        let mut missing = Vec::new();
        for (index, group) in self.groups.iter().enumerate() {
            if self.own.tokens(&group.own).any(|token| is_id(&token)) {
                continue;
            }
            let heading = self
                .own
                .pick(&group.own)
                .find(|unit| unit.role == Role::Heading && unit.block().is_some());
            if let (Some(heading), Some(id)) = (heading, self.new.tokens(&group.new).find(is_id)) {
                missing.push(MissingId {
                    group: index,
                    position: heading.location.span().start,
                    id: &id.value,
                });
            }
        }
        missing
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
