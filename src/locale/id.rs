//! The id of one of a site's languages, and a value for each of them.

use std::ops::Index;

/// A language's place in the site's settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LanguageId(usize);

impl LanguageId {
    /// The language that the others are translated from.
    pub(crate) const SOURCE: Self = Self(0);

    pub(crate) fn is_source(self) -> bool {
        self == Self::SOURCE
    }
}

/// One value for each of a site's languages. It is collected with the source language first.
#[derive(Clone, Debug, Hash)]
pub(crate) struct PerLanguage<T>(Vec<T>);

impl<T> PerLanguage<T> {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn source(&self) -> &T {
        &self[LanguageId::SOURCE]
    }

    pub(crate) fn get(&self, language: LanguageId) -> Option<&T> {
        self.0.get(language.0)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = LanguageId> + Clone + use<T> {
        (0..self.0.len()).map(LanguageId)
    }

    /// Returns the id of every language but the source.
    pub(crate) fn translated_ids(&self) -> impl Iterator<Item = LanguageId> + Clone + use<T> {
        self.ids().skip(1)
    }

    pub(crate) fn values(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (LanguageId, &T)> {
        self.ids().zip(&self.0)
    }

    /// Returns the first language whose value `matches`.
    pub(crate) fn find(&self, matches: impl FnMut(&T) -> bool) -> Option<LanguageId> {
        self.0.iter().position(matches).map(LanguageId)
    }
}

impl<T> Default for PerLanguage<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<T> for PerLanguage<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> std::ops::IndexMut<LanguageId> for PerLanguage<T> {
    fn index_mut(&mut self, language: LanguageId) -> &mut T {
        &mut self.0[language.0]
    }
}

impl<T> Index<LanguageId> for PerLanguage<T> {
    type Output = T;

    fn index(&self, language: LanguageId) -> &T {
        &self.0[language.0]
    }
}
