//! Keys that are pressed together: `++ctrl+alt+del++`, or `++ctrl+"My key"++`.

use std::collections::HashMap;

use crate::base::source::Span;
use crate::document::dialect::Dialect;
use crate::document::dialect::inlines::{Found, Inlines, Pass, is_word, replace};
use crate::document::dialect::mkdocs::extensions::Extension;
use crate::document::tree::{Kind, Node, Style};

/// The keys whose label is their name with capitals, as "Page Up" is for `page-up`.
const PLAIN: &str = "alt backspace break browser-back browser-favorites browser-forward browser-home \
    browser-refresh browser-search browser-stop caps-lock clear copy eject end enter fingerprint fn help home \
    left-button mail media menu meta middle-button mute next-track num-clear num-del num-enter num-lock option \
    page-down page-up pause play power print print-screen reset right-button scroll-lock select shift sleep \
    space stop super tab volume-down volume-up zoom";
/// The names of each other key, and its label.
const NAMED: &str = r#"
alt-graph altgr: AltGr | command cmd: Cmd | control ctrl: Ctrl | function: Fn | opt: Option | windows win: Win
arrow-up up: Up | arrow-down down: Down | arrow-left left: Left | arrow-right right: Right
page-dn pg-dn next: Page Down | pg-up prior: Page Up | delete del: Del | insert ins: Ins | escape esc: Esc
back bksp: Backspace | backtab bktab: Back Tab | tabulator: Tab | return: Enter | spc: Space | cancel: Break
capital cplk: Caps Lock | numlk: Num Lock | scroll: Scroll Lock | prtsc: Print Screen | clr: Clear
context-menu apps: Menu | backslash: \ | colon: : | comma: , | semicolon: ; | period: . | slash: /
brace-left open-brace: { | brace-right close-brace: } | bracket-left open-bracket: [ | bracket-right close-bracket: ]
double-quote dblquote: " | single-quote: ' | grave grave-accent: ` | tilde: ~ | underscore: _ | equal: =
exclam exclamation: ! | question question-mark: ? | greater greater-than gt: > | less less-than lt: <
minus hyphen: - | plus: + | num-asterisk multiply: Num * | num-delete: Num Del | num-equal: Num =
num-minus subtract: Num - | num-plus add: Num + | num-separator decimal separator: Num . | num-slash divide: Num /
favorites: Browser Favorites | forward: Browser Forward | refresh: Browser Refresh | search: Browser Search
launch-mail: Mail | launch-media: Media | media-next-track: Next Track | media-prev-track prev-track: Previous Track
media-pause: Pause | media-play: Play | media-play-pause play-pause: Play/Pause | media-stop: Stop
vol-down: Volume Down | vol-up: Volume Up | volume-mute vol-mute: Mute
lbutton: Left Button | mbutton: Middle Button | rbutton: Right Button
x-button1 xbutton1: X Button 1 | x-button2 xbutton2: X Button 2 | bar pipe: |"#;
/// The keys that a keyboard has on both sides, as in `left-alt` or `lalt`.
const PAIRED: &str = "alt command cmd control ctrl meta option opt shift super windows win";

pub(crate) struct Keys {
    separator: String,
    /// `PgDn` stands for `pg-dn`.
    has_camel_case: bool,
    /// The labels that the project adds or changes, by name.
    labels: HashMap<String, String>,
}

impl Default for Keys {
    fn default() -> Self {
        Self {
            separator: "+".into(),
            has_camel_case: false,
            labels: HashMap::new(),
        }
    }
}

pub(in super::super) fn keys(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let labels = extension.options["key_map"]
        .as_object()
        .into_iter()
        .flatten();
    let labels = labels.filter_map(|(name, label)| Some((name.clone(), label.as_str()?.into())));
    dialect.passes.push(pass(Keys {
        separator: extension.options["separator"]
            .as_str()
            .unwrap_or("+")
            .into(),
        has_camel_case: extension.is_on("camel_case", false),
        labels: labels.collect(),
    }));
}

pub(crate) fn pass(keys: Keys) -> Pass {
    Box::new(move |root, _| replace(root, &|it| it.contains('+'), &mut |it| keys.find(it)))
}

impl Keys {
    fn find(&self, inlines: &Inlines<'_>) -> Found {
        let (mut found, mut from) = (Found::new(), 0);
        while let Some(start) = inlines.text[from..].find("++").map(|at| from + at) {
            let keys = self.read(inlines, start);
            from = keys.as_ref().map_or(start + 1, |(span, _)| span.end);
            found.extend(keys);
        }
        found
    }

    /// Reads the keys after the `++` at `start`, unless one of them is unknown.
    fn read(&self, inlines: &Inlines<'_>, start: usize) -> Option<(Span, Vec<Node>)> {
        let (text, mut at, mut nodes) = (&inlines.text, start + 2, Vec::new());
        let literal = |text: &str, span| Node::stand_in(text, inlines.locate(span), false);
        loop {
            let rest = &text[at..];
            let (end, words) = match rest.chars().next()? {
                quote @ ('"' | '\'') => {
                    let close = at + 1 + rest[1..].find(quote).filter(|it| *it > 0)?;
                    (close + 1, inlines.words(at + 1..close))
                }
                _ => {
                    let end = at + rest.find(|c| !is_word(c) && c != '-')?;
                    (end, vec![literal(&self.label(&text[at..end])?, at..end)])
                }
            };
            nodes.extend(inlines.node(at..end, Kind::Styled(Style::Key), words).1);
            if text[end..].strip_prefix('+')?.starts_with('+') {
                return Some(inlines.node(start..end + 2, Kind::Styled(Style::Keys), nodes));
            }
            nodes.push(literal(&self.separator, end..end + 1));
            at = end + 1;
        }
    }

    fn label(&self, written: &str) -> Option<String> {
        let mut name = String::new();
        for letter in written.chars() {
            let is_hump = self.has_camel_case && letter.is_ascii_uppercase();
            name.extend((is_hump && !name.is_empty() && !name.ends_with('-')).then_some('-'));
            name.push(if is_hump {
                letter.to_ascii_lowercase()
            } else {
                letter
            });
        }
        self.labels.get(&name).cloned().or_else(|| label(&name))
    }
}

fn label(name: &str) -> Option<String> {
    let is_in = |names: &str, name: &str| names.split_whitespace().any(|it| it == name);
    let number = |prefix| name.strip_prefix(prefix)?.parse::<u8>().ok();
    let is_single = matches!(name.as_bytes(), [b'a'..=b'z' | b'0'..=b'9']);
    if is_single || is_in(PLAIN, name) || matches!(number("f"), Some(1..=24)) {
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        return Some(Vec::from_iter(name.split('-').map(capitalised)).join(" "));
    }
    if let Some(digit @ 0..=9) = number("num") {
        return Some(format!("Num {digit}"));
    }
    for (prefix, side) in [
        ("left-", "Left"),
        ("l", "Left"),
        ("right-", "Right"),
        ("r", "Right"),
    ] {
        if let Some(key) = name.strip_prefix(prefix).filter(|key| is_in(PAIRED, key)) {
            return Some(format!("{side} {}", label(key)?.replace("Cmd", "Command")));
        }
    }
    let entries = NAMED.lines().flat_map(|line| line.split(" | "));
    let mut entries = entries.filter_map(|entry| entry.split_once(": "));
    let (_, label) = entries.find(|(names, _)| is_in(names, name))?;
    Some(label.into())
}
