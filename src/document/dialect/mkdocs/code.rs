//! The code blocks of superfences, highlight and codehilite, and Material's annotations in them.

use serde_json::Value;

use super::extensions::Extension;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::document::dialect::{Dialect, FenceInfo, fences};
use crate::document::tree::{CodeBlock, LineNumbers};

/// The titles that `auto_title` gives, where they are not just the language with a capital.
const NAMES: &str = "py:Python js:JavaScript javascript:JavaScript ts:TypeScript typescript:TypeScript sh:Bash \
    shell:Bash cpp:C++ csharp:C# yml:YAML yaml:YAML json:JSON toml:TOML html:HTML css:CSS xml:XML sql:SQL ini:INI \
    php:PHP md:Markdown rs:Rust rb:Ruby powershell:PowerShell console:Bash_Session text:Text_Only :Text_Only";

pub(super) fn switch_on(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let options = |name| extension.all.get(name).cloned();
    let features = extension.config["theme"]["features"].as_array();
    let settings = Settings {
        highlight: options("pymdownx.highlight")
            .or(options("codehilite"))
            .unwrap_or_default(),
        has_codehilite: options("codehilite").is_some(),
        custom_fences: options("pymdownx.superfences").unwrap_or_default()["custom_fences"].clone(),
        has_mermaid_plugin: options("plugin:mermaid2").is_some(),
        annotates: features.is_some_and(|all| all.iter().any(|it| it == "content.code.annotate")),
        annotated_tokens: extension.config["extra"]["annotate"].clone(),
    };
    dialect.fence_options = vec![
        Box::new(fences::common_option),
        Box::new(|option, _| option.key.starts_with("data-")),
    ];
    dialect.code = Box::new(move |info| settings.finish(info));
}

struct Settings {
    highlight: Value,
    has_codehilite: bool,
    custom_fences: Value,
    has_mermaid_plugin: bool,
    annotates: bool,
    /// Pygments's classes in which a language has markers besides its comments, such as `json: [.s2]`.
    annotated_tokens: Value,
}

impl Settings {
    fn finish(&self, info: &mut FenceInfo<'_>) {
        let (block, highlight) = (&mut info.block, &self.highlight);
        block.is_diagram = self.has_mermaid_plugin && block.language == "mermaid";
        if let Some(custom) = named(&self.custom_fences, &block.language) {
            block.is_diagram = block.language == "mermaid" || custom["class"] == "mermaid";
            block
                .classes
                .extend(custom["class"].as_str().map(str::to_owned));
            let is_code = custom["format"]
                .as_str()
                .is_none_or(|it| it.ends_with("fence_code_format"));
            if !is_code && !block.is_diagram {
                let message = format!(
                    "the custom fence `{}` is not carried out, and is shown as code",
                    block.language
                );
                let hint = "no Python is run: show what it draws as an image, or write it out";
                info.warnings
                    .push(Diagnostic::warning(Code::Unsupported, message).hint(hint));
            }
            return;
        }
        if self.has_codehilite && info.written.is_empty() {
            take_language_line(block);
        }
        if highlight["stripnl"] != false && !block.code.is_empty() {
            block.code = block.code.trim_matches('\n').to_owned() + "\n";
        }
        if block.language.is_empty() {
            block.language = highlight["default_lang"]
                .as_str()
                .unwrap_or_default()
                .to_owned();
        }
        let extended = named(&highlight["extend_pygments_lang"], &block.language);
        if let Some(language) = extended.and_then(|it| it["lang"].as_str()) {
            block.language = language.to_owned();
        }
        block.numbers = match highlight["linenums"].as_bool() {
            Some(true) => block.numbers.or(Some(LineNumbers { first: 1, step: 1 })),
            Some(false) => None,
            None => block.numbers,
        };
        if highlight["auto_title"] == true && block.title.is_none() {
            let name = name_of(&block.language);
            let own = &highlight["auto_title_map"][&name];
            block.title = Some(
                own.as_str()
                    .or(own["title"].as_str())
                    .unwrap_or(&name)
                    .to_owned(),
            );
        }
        if self.annotates || block.classes.iter().any(|it| it == "annotate") {
            block.annotated = match self.annotated_tokens[&block.language]
                .to_string()
                .contains("\".s")
            {
                true => &["comment", "string"],
                false => &["comment"],
            };
        }
    }
}

fn named<'a>(list: &'a Value, name: &str) -> Option<&'a Value> {
    list.as_array()?.iter().find(|it| it["name"] == name)
}

/// Reads codehilite's first line: `:::python`, or `#!python` for line numbers too.
fn take_language_line(block: &mut CodeBlock) {
    let (first, rest) = block.code.split_once('\n').unwrap_or_default();
    let name = first.strip_prefix(":::").or(first.strip_prefix("#!"));
    let is_name = |name: &&str| {
        name.chars()
            .all(|c| c.is_alphanumeric() || "#.+-".contains(c))
    };
    if let Some(name) = name.map(str::trim).filter(is_name) {
        block.numbers = first
            .starts_with('#')
            .then_some(LineNumbers { first: 1, step: 1 });
        (block.language, block.code) = (name.to_owned(), rest.to_owned());
    }
}

fn name_of(language: &str) -> String {
    let known = NAMES
        .split(' ')
        .find_map(|it| it.strip_prefix(language)?.strip_prefix(':'));
    let (first, rest) = language.split_at(language.ceil_char_boundary(1));
    known.map_or_else(
        || first.to_uppercase() + rest,
        |name| name.replace('_', " "),
    )
}
