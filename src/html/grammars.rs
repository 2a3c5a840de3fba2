//! Tells the tokens of code apart with TextMate grammars. No other file names the crate syntaxmate.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use syntaxmate::{Catalog, PreparedLanguage, ScopeStackId, Token, Tokenizer, TokenizerOptions};

use crate::base::text::escape;

// A block past one of these limits stays plain. None is a time, so the bytes are the same on every machine.
const MAX_LINE_BYTES: usize = 1000;
const MAX_BLOCK_BYTES: usize = 256 << 10;
/// The grammars backtrack, so a line may cost the square of its length. This bounds the sum of those squares.
const MAX_WORK: usize = 16_000_000;
/// Each token carries the scopes of all that is open around it.
const MAX_NESTING: usize = 64;

/// The start of the span around a token. The name of its class follows.
pub(super) const TOKEN: &str = "<span class=\"hl-";

/// The class of a token is that of its innermost scope that starts with one of these.
const CLASSES: [(&str, &str); 14] = [
    ("comment", "comment"),
    ("string", "string"),
    ("constant", "constant"),
    ("keyword.operator", ""),
    ("keyword", "keyword"),
    ("storage", "keyword"),
    ("entity", "name"),
    ("support", "name"),
    ("variable.function", "name"),
    ("meta.template.expression", ""),
    ("meta.embedded", ""),
    ("markup.heading", "name"),
    ("markup.inserted", "string"),
    ("markup.deleted", "keyword"),
];

/// Usual names that the grammars lack, each with the grammar that serves.
const ALIASES: [(&str, &str); 11] = [
    ("cfg", "ini"),
    ("golang", "go"),
    ("htm", "html"),
    ("jinja2", "jinja"),
    ("mk", "make"),
    ("patch", "diff"),
    ("pm", "perl"),
    ("python3", "python"),
    ("rest", "rst"),
    ("sty", "latex"),
    ("svg", "xml"),
];

static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::bundled);
/// Each grammar is compiled once, and shared by the threads.
static GRAMMARS: LazyLock<Mutex<HashMap<&str, PreparedLanguage>>> = LazyLock::new(Mutex::default);

thread_local! {
    /// A tokenizer gets faster with use, so each thread keeps its own.
    static HIGHLIGHTERS: RefCell<HashMap<&'static str, Box<Highlighter>>> = RefCell::default();
}

/// Plain text has no class.
type Class = Option<&'static str>;

struct Highlighter {
    tokenizer: Tokenizer,
    /// The class of each stack of scopes that the tokenizer has met.
    classes: HashMap<ScopeStackId, Class, foldhash::fast::FixedState>,
}

/// Returns the code as HTML with a span around each token that has a class, or `None` if it stays plain.
///
/// `language` is the name of a language, or a file name or ending that it uses.
pub(super) fn highlighted(code: &str, language: &str) -> Option<String> {
    let lengths = || code.lines().map(str::len);
    let is_too_long = code.len() > MAX_BLOCK_BYTES
        || lengths().any(|length| length > MAX_LINE_BYTES)
        || lengths().map(|length| length * length).sum::<usize>() > MAX_WORK;
    if is_too_long || ["text", "txt"].contains(&language) {
        return None;
    }
    let alias = ALIASES.iter().find(|(alias, _)| *alias == language);
    let language = alias.map_or(language, |(_, grammar)| grammar);
    let by_file_name = || {
        CATALOG
            .detect_path(language)
            .or_else(|| CATALOG.detect_path(format!("code.{language}")))
    };
    let language = CATALOG.canonical_language(language).or_else(by_file_name)?;
    let kept = HIGHLIGHTERS.with_borrow_mut(|kept| kept.remove(language));
    let mut highlighter = kept.or_else(|| new_highlighter(language))?;
    // A tokenizer that gives up is dropped, with all that the block made it remember.
    let html = to_html(code, &mut highlighter)?;
    HIGHLIGHTERS.with_borrow_mut(|kept| kept.insert(language, highlighter));
    Some(html)
}

fn new_highlighter(language: &'static str) -> Option<Box<Highlighter>> {
    let mut grammars = GRAMMARS.lock().ok()?;
    if !grammars.contains_key(language) {
        let grammar = PreparedLanguage::from_catalog(&CATALOG, language).ok()?;
        grammars.insert(language, grammar);
    }
    let tokenizer = grammars[language].tokenizer(TokenizerOptions {
        line_cache_entries: 1024,
        ..TokenizerOptions::default()
    });
    let classes = HashMap::default();
    Some(Box::new(Highlighter { tokenizer, classes }))
}

fn to_html(code: &str, highlighter: &mut Highlighter) -> Option<String> {
    let Highlighter { tokenizer, classes } = highlighter;
    let (mut state, mut tokens) = (tokenizer.initial_state(), Vec::new());
    let mut spans = Spans {
        html: String::with_capacity(4 * code.len()),
        open: None,
    };
    for line in code.split_inclusive('\n') {
        let status =
            tokenizer.tokenize_line_into(line.trim_end_matches('\n'), &mut state, &mut tokens);
        if !status.ok()?.is_complete() || state.depth() > MAX_NESTING {
            return None;
        }
        let mut end = 0;
        for token in &tokens {
            spans.push(None, line.get(end..token.range().start)?);
            let class = classes.entry(token.scope_stack()?);
            spans.push(
                *class.or_insert_with(|| class_of(token)),
                line.get(token.range())?,
            );
            end = token.range().end;
        }
        spans.push(None, &line[end..]);
    }
    spans.switch_to(None);
    Some(spans.html)
}

fn class_of(token: &Token) -> Class {
    let class_of_scope = |scope: &str| {
        let starts = |prefix: &str| {
            let (start, rest) = scope.as_bytes().split_at(prefix.len().min(scope.len()));
            matches!(rest, [] | [b'.', ..]) && start == prefix.as_bytes()
        };
        CLASSES
            .iter()
            .find(|(prefix, _)| starts(prefix))
            .map(|(_, class)| *class)
    };
    token
        .scopes()
        .filter_map(class_of_scope)
        .last()
        .filter(|class| !class.is_empty())
}

/// Neighbouring tokens of one class share a span.
struct Spans {
    html: String,
    open: Class,
}

impl Spans {
    fn push(&mut self, class: Class, text: &str) {
        if !text.is_empty() {
            self.switch_to(class);
            self.html += &escape(text);
        }
    }

    fn switch_to(&mut self, class: Class) {
        if class == self.open {
            return;
        }
        if self.open.is_some() {
            self.html += "</span>";
        }
        if let Some(class) = class {
            self.html.extend([TOKEN, class, "\">"]);
        }
        self.open = class;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::document::math::characters;

    #[test]
    fn the_languages_in_common_use_are_known_by_their_usual_names() {
        let names = "bash sh zsh c h cpp c++ cc hpp cs css scss sass less diff patch dockerfile go graphql haskell hs html \
                     ini java javascript js jsx json kotlin kt latex tex lua make makefile markdown md nginx objective-c ocaml \
                     perl php powershell ps1 protobuf python py r ruby rb rust rs scala sql swift toml typescript ts tsx vue \
                     xml svg yaml yml zig bat cmake dart elixir erlang clojure julia nix terraform tf groovy asm lisp matlab";
        for name in names.split_whitespace() {
            assert!(highlighted("x\n", name).is_some(), "{name}");
        }
        assert_eq!(highlighted("x\n", "no-such-language"), None);
    }

    #[test]
    fn tokens_get_the_classes_of_the_theme() {
        let html = highlighted("fn main() { f(1, \"<\"); } // c\n", "rust").unwrap();
        for (class, text) in [
            ("keyword", "fn"),
            ("name", "main"),
            ("constant", "1"),
            ("string", "&quot;&lt;&quot;"),
        ] {
            assert!(
                html.contains(&format!("<span class=\"hl-{class}\">{text}</span>")),
                "{class}: {html}"
            );
        }
        assert!(
            html.ends_with("// c</span>\n") && html.contains("hl-comment"),
            "{html}"
        );
    }

    #[test]
    fn a_block_that_could_stall_a_build_stays_plain_and_leaves_no_trace() {
        let code = "function main() { f(1); }\n";
        let before = highlighted(code, "js");
        let nested = |depth| "{\n".repeat(depth) + &"}\n".repeat(depth);
        assert!(highlighted(&nested(20), "js").is_some());
        let wide = format!("// {}\n", "a".repeat(900));
        for hostile in [
            nested(100),
            wide.repeat(30),
            "a".repeat(1001),
            "a\n".repeat(1 << 18),
        ] {
            assert_eq!(highlighted(&hostile, "js"), None);
        }
        assert_eq!(highlighted(code, "js"), before);
    }

    /// `UPDATE_NOTICES=1 cargo test --lib notices` writes the file anew.
    #[test]
    fn the_notices_are_those_of_the_embedded_grammars() {
        let mut languages: BTreeMap<(String, String, String), Vec<String>> = BTreeMap::new();
        for asset in CATALOG.licenses() {
            let terms = (
                asset.upstream_url,
                asset.spdx_id,
                asset.license_text.replace('\r', ""),
            );
            languages.entry(terms).or_default().push(asset.language);
        }
        let mut notices = String::from(
            "proofpress embeds the TextMate grammars that the crate syntaxmate bundles.\n",
        );
        for ((url, licence, text), names) in languages {
            let names: Vec<String> = names.chunks(8).map(|names| names.join(", ")).collect();
            notices += &format!(
                "\n====\n{}\nFrom {url}, under {licence}.\n\n{}\n",
                names.join(",\n"),
                text.trim()
            );
        }
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/licenses/grammars.txt");
        if std::env::var_os("UPDATE_NOTICES").is_some() {
            std::fs::write(path, &notices).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap() == notices);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn highlighting_keeps_every_character(code in "([a-c <>&\"'/*#{}$\\\\я😀\t\n]|fn |//){0,40}", language in "rust|python|bash|toml") {
            prop_assert_eq!(characters(&highlighted(&code, &language).unwrap()), code);
        }
    }
}
