//! Figures, tables and cards, set into a page.

use indexmap::IndexMap;
use serde_json::json;
use tera::Context;

use super::fill::{Filler, unknown_claim};
use crate::base::diagnostic::{Diagnostic, Report, Severity};
use crate::base::text::escape;
use crate::files::toml_text::unknown_key;
use crate::html::{plain_text, script_json};
use crate::module::{Exhibit, Exhibits, Labels, Outcome, table_of};
use crate::prose::{Fragment, Kind};
use crate::solvers::Card;

impl Filler<'_> {
    /// `number` is unique on the page.
    pub(super) fn exhibit(
        &mut self,
        kind: Kind,
        name: &str,
        caption: &Fragment,
        number: usize,
    ) -> Result<String, Diagnostic> {
        let caption = self.fill(caption);
        let Some(Outcome {
            exhibits,
            facts,
            views,
            ..
        }) = self.outcome(kind, name)?
        else {
            return Ok(String::new());
        };
        let title = plain_text(&caption);
        let html = match kind {
            Kind::Figure => self
                .draw(
                    Exhibits::find(&exhibits.figures, "figure", name)?,
                    kind,
                    name,
                )?
                .map(|figure| figure.to_html(&title)),
            Kind::Table => {
                let of_fact = facts
                    .look_up(name)
                    .ok()
                    .filter(|_| !exhibits.tables.contains_key(name))
                    .map(table_of)
                    .transpose()?;
                let table = of_fact.as_ref().map_or_else(
                    || Exhibits::find(&exhibits.tables, "table", name),
                    |table| Ok(Some(table)),
                )?;
                self.draw(table, kind, name)?
                    .map(|table| table.to_html(&title))
            }
            _ => {
                let card = self.draw(Exhibits::find(&exhibits.cards, "card", name)?, kind, name)?;
                card.zip(views.as_ref())
                    .map(|(card, views)| self.card(name, views.solver(), card, number))
                    .transpose()?
            }
        };
        Ok(html
            .map(|html| {
                format!(
                    r#"<figure class="{}-frame">{html}<figcaption>{caption}</figcaption></figure>"#,
                    kind.name()
                )
            })
            .unwrap_or_default())
    }

    fn draw<T: 'static>(
        &mut self,
        exhibit: Option<&Exhibit<T>>,
        kind: Kind,
        name: &str,
    ) -> Result<Option<T>, Diagnostic> {
        let Some((exhibit, module)) = exhibit.zip(self.entry.module) else {
            return Ok(None);
        };
        let written = self
            .document
            .labels
            .get(&(kind, name.to_owned()))
            .into_iter()
            .flatten();
        let labels: Labels = written
            .map(|(key, label)| (key.clone(), plain_text(&self.fill(label))))
            .collect();
        for key in labels
            .keys()
            .filter(|key| !exhibit.label_keys.contains(key))
        {
            self.warn_in_front_matter(
                unknown_key(key, exhibit.label_keys.iter().map(String::as_str)),
                key,
            );
        }
        exhibit
            .draw(self.voice(), &labels, &module.source)
            .map(Some)
    }

    fn card(
        &mut self,
        name: &str,
        solver: &'static str,
        card: Card,
        number: usize,
    ) -> Result<String, Diagnostic> {
        let Some(templates) = self.templates else {
            return Ok(String::new());
        };
        let (voice, own) = (self.voice(), format!("{solver}.card."));
        let (mut for_template, mut for_script) = (IndexMap::new(), IndexMap::new());
        for prefix in ["card.", &own] {
            for (key, short, word) in voice
                .words()
                .filter_map(|(key, word)| Some((key, key.strip_prefix(prefix)?, word)))
            {
                for_template.extend(voice.try_message(key, |_| None).map(|text| (short, text)));
                for_script.insert(short, word.for_script());
            }
        }
        let mut context = Context::new();
        context.insert("card", &card.view);
        context.insert("words", &for_template);
        context.insert("id", &format!("card:{number}"));
        let first_state = templates.render(&format!("cards/{solver}.html"), &context)?;
        if !self.cards.contains(&solver) {
            self.cards.push(solver);
        }
        Ok(format!(
            r#"<div class="card" data-card="{}" data-solver="{solver}" data-pagefind-ignore>{first_state}<noscript><p class="status">{}</p></noscript><p class="visually-hidden" role="status" aria-live="polite" data-card-voice></p><script type="application/json" data-card-data>{}</script></div>"#,
            escape(name),
            escape(&voice.word("card.needs_script")),
            script_json(&json!({ "data": card.data, "words": for_script })),
        ))
    }

    /// The first panel of the figure that the module names as its `picture`.
    pub(super) fn picture(&mut self, report: &mut Vec<Diagnostic>) -> Option<String> {
        let module = self.entry.module?;
        let ((name, span), outcome) = module.picture.as_ref().zip(module.outcome.as_ref())?;
        let figure = Exhibits::find(&outcome.exhibits.figures, "figure", name)
            .and_then(|figure| self.draw(figure, Kind::Figure, name));
        let figure =
            report.keep(figure.map_err(|error| error.or_at(&module.source, span.clone())))??;
        figure.panels.first().map(|panel| panel.svg.to_decoration())
    }

    /// Warns of labels and sentences in the front matter that belong to nothing.
    pub(super) fn check_labels(&mut self) {
        let Some(Outcome {
            exhibits,
            facts,
            claims,
            ..
        }) = self.entry.module.and_then(|module| module.outcome.as_ref())
        else {
            return;
        };
        for (kind, name) in self.document.labels.keys() {
            let unknown = match kind {
                Kind::Figure => Exhibits::find(&exhibits.figures, "figure", name).err(),
                _ => Exhibits::find(&exhibits.tables, "table", name)
                    .err()
                    .filter(|_| facts.look_up(name).is_err()),
            };
            unknown
                .into_iter()
                .for_each(|unknown| self.warn_in_front_matter(unknown, name));
        }
        for name in self
            .document
            .front
            .claims
            .keys()
            .filter(|name| !claims.contains_key(*name))
        {
            self.warn_in_front_matter(unknown_claim(name, claims.keys()), name);
        }
    }

    fn warn_in_front_matter(&mut self, diagnostic: Diagnostic, key: &str) {
        let (source, front) = (&self.document.source, &self.document.front);
        self.report.push(
            diagnostic
                .with_severity(Severity::Warning)
                .at(source, front.find_key(source, key)),
        );
    }
}
