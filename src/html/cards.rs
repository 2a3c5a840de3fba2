//! Writes a card: its first state from its template, and its data and words for its script.

use indexmap::IndexMap;
use serde_json::{Value, json};
use tera::Context;

use super::body::Writer;
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::base::text::escape;
use crate::facts::Fact;
use crate::locale::Language;
use crate::module::Card;

impl Writer<'_> {
    /// `number` differs for each card of the page.
    pub(super) fn card(
        &mut self,
        name: &str,
        card: &Card,
        number: usize,
        has_script: bool,
    ) -> Result<String, Diagnostic> {
        let mut context = Context::new();
        let (kind, mut for_script, own_data) = match card {
            Card::Solver { solver, content } => {
                context.insert("card", &content.view);
                (*solver, json!({ "data": content.data }), None)
            }
            Card::Own { name, data } => {
                let shown = printed(data, self.language);
                context.insert("data", data);
                context.insert("shown", &shown);
                (
                    name.as_str(),
                    json!({ "data": data, "shown": shown }),
                    Some(data),
                )
            }
        };
        let (filled_words, words) = words(kind, own_data, self.language);
        for_script["words"] = json!(words);
        for_script["samples"] = samples(self.language);
        context.insert("words", &filled_words);
        context.insert("id", &format!("card:{number}"));
        let first_state = self
            .templates
            .render(&format!("cards/{kind}.html"), &context)
            .map_err(|error| {
                unfilled_word(&error, kind, own_data, self.language).unwrap_or(error)
            })?;
        if !self.body.cards.iter().any(|known| known == kind) {
            self.body.cards.push(kind.to_owned());
        }
        let word = |key: &str| filled_words.get(key).map_or("", String::as_str);
        let content = if has_script {
            // The stylesheet shows this notice, because no script can be relied on to do it.
            format!(
                r#"<p class="card-notice" data-card-not-loaded hidden>{}</p>{first_state}{}"#,
                escape(word("not_loaded")),
                script_parts(&for_script, word("needs_script")),
            )
        } else {
            first_state
        };
        Ok(format!(
            r#"<div class="card" data-card="{}" data-solver="{}" data-pagefind-ignore>{content}</div>"#,
            escape(name),
            escape(kind),
        ))
    }
}

fn script_parts(for_script: &Value, notice: &str) -> String {
    format!(
        concat!(
            r#"<noscript><p class="status">{}</p></noscript>"#,
            r#"<p class="visually-hidden" role="status" aria-live="polite" data-card-voice></p>"#,
            r#"<script type="application/json" data-card-data>{}</script>"#,
        ),
        escape(notice),
        // No text in the data can then end the element.
        for_script.to_string().replace('<', "\\u003c"),
    )
}

/// Returns numbers and lists as the page prints them, for `static/assets/card/text.js` to imitate.
/// Browsers lack many of the languages that a site can have.
fn samples(language: &Language) -> Value {
    let digits: Vec<_> = (0..10_i64).map(|digit| language.show(digit)).collect();
    let ones = std::iter::successors(Some(1_i64), |ones| Some(ones.checked_mul(10)? + 1));
    let lists = |length| {
        let items = vec!["{}".to_owned(); length];
        json!({ "and": language.locale.list(&items), "or": language.locale.choice(&items) })
    };
    json!({
        "digits": digits,
        "ones": ones.map(|ones| language.locale.grouped(&ones.into())).collect::<Value>(),
        "negative": language.show(-1_i64),
        "point": language.locale.decimal_mark(),
        "pair": lists(2),
        "four": lists(4),
    })
}

/// Returns a card's words for its template, with placeholders filled from `data`, and for its script.
fn words<'a>(
    kind: &str,
    data: Option<&Fact>,
    language: &'a Language,
) -> (IndexMap<&'a str, String>, IndexMap<&'a str, Value>) {
    let in_data = |name: &str| name.split('.').try_fold(data?, Fact::child).cloned();
    let (mut for_template, mut for_script) = (IndexMap::new(), IndexMap::new());
    // A card's own words replace the shared ones of the same name.
    for prefix in ["card.", &format!("{kind}.card.")] {
        for (key, word) in language.words() {
            if let Some(short) = key.strip_prefix(prefix) {
                for_template.extend(language.try_message(key, in_data).map(|text| (short, text)));
                for_script.insert(short, word.for_script());
            }
        }
    }
    (for_template, for_script)
}

/// Blames the placeholder, if a template failed on a word that `data` could not fill.
fn unfilled_word(
    error: &Diagnostic,
    kind: &str,
    data: Option<&Fact>,
    language: &Language,
) -> Option<Diagnostic> {
    let (data, error) = (data?, error.to_string());
    let (_, field) = error.split_once("Field `")?;
    let (short, _) = field.split_once('`')?;
    let key = format!("{kind}.card.{short}");
    let (_, word) = language.words().find(|(known, _)| *known == key)?;
    let mut names = word.placeholders().map(|placeholder| &placeholder.name);
    let name = names.find(|name| name.split('.').try_fold(data, Fact::child).is_none())?;
    let known = data.as_table().into_iter().flat_map(|table| table.keys());
    let message =
        format!("the card's `data` has no `{name}`, so its template cannot print `{short}`");
    let error = Diagnostic::error(Code::UnknownName, message)
        .hint(suggest(name, known.map(String::as_str)));
    Some(error.at(&word.source, word.span.clone()))
}

/// Returns `data` in its own shape, with each value as the page would print it.
fn printed(data: &Fact, language: &Language) -> Value {
    match data {
        Fact::List(items) => items.iter().map(|item| printed(item, language)).collect(),
        Fact::Table(table) => table
            .iter()
            .map(|(key, entry)| (key.clone(), printed(entry, language)))
            .collect(),
        value => language.show(value.clone()).into(),
    }
}
