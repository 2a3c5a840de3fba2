//! Draws the figures, tables and cards that a page shows, with the page's labels.

use super::element::Resolution;
use super::resolver::{Resolver, unknown_claim};
use crate::base::diagnostic::{Diagnostic, Report, Severity};
use crate::document::{self, Citation, Kind, Node, Target, descendants};
use crate::figure::{Figure, Table};
use crate::files::toml_text::unknown_key;
use crate::module::{Exhibit, Exhibits, Labels, Outcome, table_of};

impl<'a> Resolver<'a> {
    /// Returns `None` if the module or the exhibit failed, which is reported already.
    pub(super) fn exhibit(
        &mut self,
        node: &Node,
        exhibit: &document::Exhibit,
    ) -> Result<Option<Resolution<'a>>, Diagnostic> {
        let document::Exhibit { kind, name } = exhibit;
        let Some(outcome) = self.outcome(*kind, name)? else {
            return Ok(None);
        };
        Ok(match kind {
            Citation::Figure => self
                .figure(outcome, name)?
                .map(|figure| Resolution::Figure(figure.into())),
            Citation::Table => self
                .table(outcome, name)?
                .map(|table| Resolution::Table(table.into())),
            _ => self.card(outcome, name, node)?,
        })
    }

    fn figure(&mut self, outcome: &Outcome, name: &str) -> Result<Option<Figure>, Diagnostic> {
        let figure = Exhibits::find(&outcome.exhibits.figures, "figure", name)?;
        self.draw(figure, Citation::Figure, name)
    }

    /// A table that the module does not define shows the fact of its name.
    fn table(&mut self, outcome: &Outcome, name: &str) -> Result<Option<Table>, Diagnostic> {
        let defined = Exhibits::find(&outcome.exhibits.tables, "table", name);
        match (defined, outcome.facts.look_up(name)) {
            (Err(_), Ok(fact)) => self.draw(Some(&table_of(fact)?), Citation::Table, name),
            (defined, _) => self.draw(defined?, Citation::Table, name),
        }
    }

    fn card(
        &mut self,
        outcome: &Outcome,
        name: &str,
        node: &Node,
    ) -> Result<Option<Resolution<'a>>, Diagnostic> {
        let card = Exhibits::find(&outcome.exhibits.cards, "card", name)?;
        let (Some(card), Some(views)) = (self.draw(card, Citation::Card, name)?, &outcome.views)
        else {
            return Ok(None);
        };
        Ok(Some(Resolution::Card {
            card: card.into(),
            solver: views.solver(),
            number: self.card_number(node),
        }))
    }

    /// Returns a number that no other card of the page has: that of the references up to its caption's end.
    fn card_number(&self, card: &Node) -> usize {
        let is_reference = |node: &&Node| match &node.kind {
            Kind::Link(target) | Kind::Image(target) | Kind::Address(target) => {
                !matches!(**target, Target::External(_))
            }
            Kind::Table | Kind::BracedName(_) => true,
            _ => node.citation().is_some(),
        };
        let before = self
            .document
            .nodes()
            .take_while(|node| !std::ptr::eq(*node, card));
        before
            .chain(descendants(&card.children))
            .filter(is_reference)
            .count()
    }

    fn draw<T: 'static>(
        &mut self,
        exhibit: Option<&Exhibit<T>>,
        kind: Citation,
        name: &str,
    ) -> Result<Option<T>, Diagnostic> {
        let (Some(exhibit), Some(module)) = (exhibit, self.module) else {
            return Ok(None);
        };
        let written = self.document.phrases.labels.get(&(kind, name.to_owned()));
        let mut labels = Labels::new();
        for (key, label) in written.into_iter().flatten() {
            if !exhibit.label_keys.contains(key) {
                let known = exhibit.label_keys.iter().map(String::as_str);
                self.warn_in_front_matter(unknown_key(key, known), key);
            }
            labels.insert(key.clone(), self.plain_text(label));
        }
        exhibit
            .draw(self.text_language(), &labels, &module.source)
            .map(Some)
    }

    /// Returns the first panel of the figure that the module names as its `picture`, as SVG.
    pub(super) fn picture(&mut self, report: &mut Vec<Diagnostic>) -> Option<String> {
        let module = self.module?;
        let (name, span) = module.picture.as_ref()?;
        let figure = self.figure(module.outcome.as_ref()?, name);
        let figure =
            report.keep(figure.map_err(|error| error.or_at(&module.source, span.clone())))??;
        Some(figure.panels.first()?.svg.to_decoration())
    }

    /// Warns of labels and claim sentences in the front matter that belong to nothing.
    pub(super) fn check_labels(&mut self) {
        let Some(outcome) = self.module.and_then(|module| module.outcome.as_ref()) else {
            return;
        };
        let phrases = &self.document.phrases;
        for (kind, name) in phrases.labels.keys() {
            let unknown = match kind {
                Citation::Figure => Exhibits::find(&outcome.exhibits.figures, "figure", name).err(),
                _ if outcome.facts.look_up(name).is_ok() => None,
                _ => Exhibits::find(&outcome.exhibits.tables, "table", name).err(),
            };
            if let Some(unknown) = unknown {
                self.warn_in_front_matter(unknown, name);
            }
        }
        for name in phrases.claims.keys() {
            if !outcome.claims.contains_key(name) {
                self.warn_in_front_matter(unknown_claim(name, outcome), name);
            }
        }
    }

    fn warn_in_front_matter(&mut self, diagnostic: Diagnostic, key: &str) {
        let (source, front) = (&self.document.source, &self.document.front);
        let warning = diagnostic.with_severity(Severity::Warning);
        self.report
            .push(warning.at(source, front.find_key(source, key)));
    }
}
