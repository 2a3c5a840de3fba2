//! Draws the figures, tables and cards that a page shows, with the page's labels.

use super::citations::{Citations, Cited, unknown_claim};
use super::element::Resolution;
use super::lookup::Lookup;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::document::{Citation, Document, Node};
use crate::figure::{Figure, Table};
use crate::files::defaults;
use crate::files::toml_text::unknown_key;
use crate::locale::Language;
use crate::module::{Card, Exhibit, Exhibits, Labels, Module, shows_no_fact, table_of};

/// Draws one exhibit of a page. Each method gives `None` if the exhibit failed, which is reported already.
pub(super) struct Drawer<'a> {
    pub lookup: &'a Lookup<'a>,
    pub document: &'a Document,
    pub language: &'a Language,
    pub labels: Labels,
    pub report: &'a mut Vec<Diagnostic>,
}

impl Drawer<'_> {
    pub(super) fn exhibit(
        &mut self,
        kind: Citation,
        cited: Cited<'_>,
        node: &Node,
    ) -> Result<Option<Resolution<'static>>, Diagnostic> {
        Ok(match kind {
            Citation::Figure => self.figure(cited)?.map(|it| Resolution::Figure(it.into())),
            Citation::Table => self
                .table(cited, node)?
                .map(|it| Resolution::Table(it.into())),
            _ => self.card(cited, node)?,
        })
    }

    pub(super) fn figure(&mut self, cited: Cited<'_>) -> Result<Option<Figure>, Diagnostic> {
        let figure = Exhibits::find(&cited.outcome.exhibits.figures, "figure", cited.name)?;
        self.draw(figure, cited.module)
    }

    /// A table that the module does not define shows the fact of its name.
    fn table(&mut self, cited: Cited<'_>, node: &Node) -> Result<Option<Table>, Diagnostic> {
        let (module, outcome, name) = (cited.module, cited.outcome, cited.name);
        let defined = Exhibits::find(&outcome.exhibits.tables, "table", name);
        match (defined, outcome.facts.look_up(name)) {
            (Err(_), Ok(fact)) => {
                let root = name.split('.').next().unwrap_or_default();
                let provenance = outcome.facts.provenance.get(root);
                if provenance.is_some_and(|value| value.is_constant) {
                    let note = shows_no_fact(&format!("`{root}`"));
                    self.report.push(node.location.mark(note));
                }
                self.draw(Some(&table_of(fact)?), module)
            }
            (defined, _) => self.draw(defined?, module),
        }
    }

    fn card(
        &mut self,
        cited: Cited<'_>,
        node: &Node,
    ) -> Result<Option<Resolution<'static>>, Diagnostic> {
        let card = Exhibits::find(&cited.outcome.exhibits.cards, "card", cited.name)?;
        let Some(card) = self.draw(card, cited.module)? else {
            return Ok(None);
        };
        let has_script = match &card {
            Card::Solver { .. } => true,
            Card::Own { name, .. } => {
                self.check_own_card(name)?;
                let script = format!("{}cards/{name}.js", defaults::ASSETS);
                self.lookup
                    .file_exists(&self.lookup.scope.project.files.in_theme(&script))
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
        let template = self.lookup.scope.project.files.in_theme(&template);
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

    fn draw<T: 'static>(
        &mut self,
        exhibit: Option<&Exhibit<T>>,
        module: &Module,
    ) -> Result<Option<T>, Diagnostic> {
        let Some(exhibit) = exhibit else {
            return Ok(None);
        };
        for key in self
            .labels
            .keys()
            .filter(|key| !exhibit.label_keys.contains(key))
        {
            let unknown = unknown_key(key, exhibit.label_keys.iter().map(String::as_str));
            self.report.push(warning_at(self.document, key, unknown));
        }
        exhibit
            .draw(self.language, &self.labels, &module.source)
            .map(Some)
    }
}

/// Warns of labels and claim sentences in the front matter that belong to nothing.
pub(super) fn check_labels<'a>(
    citations: Citations<'a>,
    document: &'a Document,
    report: &mut Vec<Diagnostic>,
) {
    let phrases = &document.phrases;
    let labelled = phrases.labels.keys().map(|(kind, name)| (*kind, name));
    let worded = phrases.claims.keys().map(|name| (Citation::Claim, name));
    for (kind, written) in labelled.chain(worded) {
        let unknown = citations.find(written).and_then(|it| unknown(kind, it));
        report.extend(unknown.map(|unknown| warning_at(document, written, unknown)));
    }
}

/// Makes a diagnostic a warning at a key of the front matter.
fn warning_at(document: &Document, key: &str, diagnostic: Diagnostic) -> Diagnostic {
    let (source, warning) = (
        &document.source,
        diagnostic.with_severity(Severity::Warning),
    );
    warning.at(source, document.front.find_key(source, key))
}

/// Returns the error if the module has no such figure, table or claim.
fn unknown(kind: Citation, Cited { outcome, name, .. }: Cited<'_>) -> Option<Diagnostic> {
    match kind {
        Citation::Claim => {
            (!outcome.claims.contains_key(name)).then(|| unknown_claim(name, outcome))
        }
        Citation::Figure => Exhibits::find(&outcome.exhibits.figures, "figure", name).err(),
        _ if outcome.facts.look_up(name).is_ok() => None,
        _ => Exhibits::find(&outcome.exhibits.tables, "table", name).err(),
    }
}
