//! Draws the figures, tables and cards that a page shows, with the page's labels.

use super::cited::Cited;
use super::element::Resolution;
use super::resolver::{Resolver, unknown_claim};
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::document::{self, Citation, Node};
use crate::figure::{Figure, Table};
use crate::files::defaults;
use crate::files::toml_text::unknown_key;
use crate::module::{Card, Exhibit, Exhibits, Labels, Module, shows_no_fact, table_of};

impl<'a> Resolver<'a> {
    /// Returns `None` if the module or the exhibit failed, which is reported already.
    pub(super) fn exhibit(
        &mut self,
        node: &Node,
        exhibit: &document::Exhibit,
    ) -> Result<Option<Resolution<'a>>, Diagnostic> {
        let (kind, written) = (exhibit.kind, exhibit.name.as_str());
        let Some(cited) = self.cited(kind, written)? else {
            return Ok(None);
        };
        Ok(match kind {
            Citation::Figure => self
                .figure(cited, written)?
                .map(|figure| Resolution::Figure(figure.into())),
            Citation::Table => self
                .table(cited, node, written)?
                .map(|table| Resolution::Table(table.into())),
            _ => self.card(cited, node)?,
        })
    }

    fn figure(
        &mut self,
        cited: Cited<'_, '_>,
        written: &str,
    ) -> Result<Option<Figure>, Diagnostic> {
        let figure = Exhibits::find(&cited.outcome.exhibits.figures, "figure", cited.name)?;
        self.draw(figure, cited.module, Citation::Figure, written)
    }

    /// A table that the module does not define shows the fact of its name.
    fn table(
        &mut self,
        cited: Cited<'_, '_>,
        node: &Node,
        written: &str,
    ) -> Result<Option<Table>, Diagnostic> {
        let Cited {
            module,
            outcome,
            name,
            ..
        } = cited;
        let defined = Exhibits::find(&outcome.exhibits.tables, "table", name);
        match (defined, outcome.facts.look_up(name)) {
            (Err(_), Ok(fact)) => {
                let root = name.split('.').next().unwrap_or_default();
                let provenance = outcome.facts.provenance.get(root);
                if provenance.is_some_and(|value| value.is_constant) {
                    let note = shows_no_fact(&format!("`{root}`"));
                    self.report.push(node.location.mark(note));
                }
                self.draw(Some(&table_of(fact)?), module, Citation::Table, written)
            }
            (defined, _) => self.draw(defined?, module, Citation::Table, written),
        }
    }

    fn card(
        &mut self,
        cited: Cited<'_, '_>,
        node: &Node,
    ) -> Result<Option<Resolution<'a>>, Diagnostic> {
        let card = Exhibits::find(&cited.outcome.exhibits.cards, "card", cited.name)?;
        let Some(card) = self.draw(card, cited.module, Citation::Card, cited.name)? else {
            return Ok(None);
        };
        let has_script = match &card {
            Card::Solver { .. } => true,
            Card::Own { name, .. } => {
                self.check_own_card(name)?;
                self.lookup
                    .file_exists(&format!("static/assets/cards/{name}.js"))
            }
        };
        Ok(Some(Resolution::Card {
            card: card.into(),
            number: self.card_number(node),
            has_script,
        }))
    }

    fn check_own_card(&self, name: &str) -> Result<(), Diagnostic> {
        let template = format!("templates/cards/{name}.html");
        if defaults::all()
            .into_iter()
            .any(|(path, _)| path == template)
        {
            let message = format!("`{name}` is the name of a built-in solver's card");
            return Err(
                Diagnostic::error(Code::BadValue, message).hint("give your own card another name")
            );
        }
        if !self.lookup.file_exists(&template) {
            let message = format!("the card `{name}` has no template");
            let hint = format!("write its first state in {template}; docs/cards.md shows how");
            return Err(Diagnostic::error(Code::MissingFile, message).hint(hint));
        }
        Ok(())
    }

    /// Returns the card's place among those of the page, from 1.
    fn card_number(&self, card: &Node) -> usize {
        let is_card = |node: &&Node| matches!(node.citation(), Some((Citation::Card, _)));
        let cards = self.document.nodes().filter(is_card);
        1 + cards.take_while(|node| !std::ptr::eq(*node, card)).count()
    }

    /// `name` is the exhibit's as the page writes it, under which the front matter has its labels.
    fn draw<T: 'static>(
        &mut self,
        exhibit: Option<&Exhibit<T>>,
        module: &Module,
        kind: Citation,
        name: &str,
    ) -> Result<Option<T>, Diagnostic> {
        let Some(exhibit) = exhibit else {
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
        let cited = self.cited(Citation::Figure, name).transpose()?;
        let figure = cited.and_then(|cited| self.figure(cited, name));
        let figure =
            report.keep(figure.map_err(|error| error.or_at(&module.source, span.clone())))??;
        Some(figure.panels.first()?.svg.to_decoration())
    }

    /// Warns of labels and claim sentences in the front matter that belong to nothing.
    pub(super) fn check_labels(&mut self) {
        let phrases = &self.document.phrases;
        let labelled = phrases.labels.keys().map(|(kind, name)| (*kind, name));
        let worded = phrases.claims.keys().map(|name| (Citation::Claim, name));
        for (kind, written) in labelled.chain(worded) {
            if let Some(unknown) = self
                .find_cited(written)
                .and_then(|cited| unknown(kind, cited))
            {
                self.warn_in_front_matter(unknown, written);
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

/// Returns the error if the module has no such figure, table or claim.
fn unknown(kind: Citation, Cited { outcome, name, .. }: Cited<'_, '_>) -> Option<Diagnostic> {
    match kind {
        Citation::Claim => {
            (!outcome.claims.contains_key(name)).then(|| unknown_claim(name, outcome))
        }
        Citation::Figure => Exhibits::find(&outcome.exhibits.figures, "figure", name).err(),
        _ if outcome.facts.look_up(name).is_ok() => None,
        _ => Exhibits::find(&outcome.exhibits.tables, "table", name).err(),
    }
}
