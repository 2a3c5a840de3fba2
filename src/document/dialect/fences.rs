//! Reads the text after a code fence, such as `rust title="main.rs" ins={2,4-5}`, and hides lines of the code.

use super::Dialect;
use super::attributes::{self, Attribute, is_id};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::document::tree::{CodeBlock, LineKind, LineNumbers};

/// An include puts this before each line that is hidden. No file can hold it.
pub(crate) const HIDDEN: &str = "\0";
/// The options that say what a build does with a block. Every dialect has them.
const EXECUTION: [&str; 3] = ["run", "save", "hidden"];

/// A code block while its options are read.
#[derive(Default)]
pub(crate) struct FenceInfo<'a> {
    pub written: &'a str,
    pub block: CodeBlock,
    /// Lists such as `2,4-5`, each with what its lines are.
    pub marks: Vec<(&'a str, LineKind)>,
    /// A line of code that starts with this is hidden.
    pub hidden_prefix: Option<&'a str>,
    pub warnings: Vec<Diagnostic>,
}

impl Dialect {
    /// The first word names the language, as in `rust`, `{.rust}` or `rust,edition=2021`, unless it is an option.
    ///
    /// The words after its commas, and those after a dot, are classes unless they are options.
    pub(crate) fn fence<'a>(&self, written: &'a str, code: String) -> FenceInfo<'a> {
        let mut info = FenceInfo {
            written,
            ..FenceInfo::default()
        };
        (info.block.info, info.block.code) = (written.to_owned(), code);
        let mut read = 0;
        for (index, mut item) in attributes::parse(written).into_iter().enumerate() {
            let start = item.value_span.start;
            if start < read {
                continue;
            }
            // The list of attributes ends a value at a brace, which here opens it.
            let braced = written[start..].strip_prefix('{');
            if let (Some(""), Some((lines, _))) =
                (item.value, braced.and_then(|it| it.split_once('}')))
            {
                (item.value, read) = (Some(lines), start + lines.len() + 2);
            }
            let has_flags = index == 0 && !item.key.starts_with(|c: char| c.is_ascii_digit());
            let mut words = item
                .key
                .split(|c| c == ',' && has_flags)
                .enumerate()
                .peekable();
            while let Some((place, key)) = words.next() {
                let option = Attribute {
                    key,
                    value: item.value.filter(|_| words.peek().is_none()),
                    value_span: item.value_span.clone(),
                };
                self.read_option(&option, index + place == 0, place > 0, &mut info);
            }
        }
        (self.code)(&mut info);
        info
    }

    fn read_option<'a>(
        &self,
        option: &Attribute<'a>,
        is_first: bool,
        is_flag: bool,
        info: &mut FenceInfo<'a>,
    ) {
        if self.fence_options.iter().any(|read| read(option, info)) {
            return;
        }
        let (block, name) = (&mut info.block, option.key.trim_start_matches('.'));
        match (name.strip_prefix('#').filter(|id| is_id(id)), option.value) {
            (Some(id), None) if info.written.contains('{') => block.id = Some(id.to_owned()),
            (_, None) if is_first || (block.language.is_empty() && name != option.key) => {
                block.language = name.to_owned()
            }
            _ if name.is_empty() || EXECUTION.contains(&&*name.to_lowercase()) => {}
            (_, None) if is_flag || name != option.key => block.classes.push(name.to_owned()),
            (_, Some(value)) if is_flag => block.classes.push(format!("{name}={value}")),
            _ => {
                let message = format!("`{name}` is no option of a code block, and has no effect");
                let hint = "delete it; the options are `title=\"…\"`, `{2,4-5}`, `ins={2}`, `del={2}`, `linenums`, \
                            `hidelines=PREFIX`, `run`, `save=\"…\"` and `hidden`";
                info.warnings
                    .push(Diagnostic::warning(Code::Block, message).hint(hint));
            }
        }
    }
}

/// Reads `title="main.rs"`, `hl_lines="2 4-5"` and `linenums="FIRST STEP"`, as superfences has them.
pub(super) fn common_option<'a>(option: &Attribute<'a>, info: &mut FenceInfo<'a>) -> bool {
    match (option.key, option.value) {
        ("title", Some(title)) => {
            info.block.title = Some(title.trim().to_owned()).filter(|it| !it.is_empty())
        }
        ("hl_lines", Some(lines)) => info.marks.push((lines, LineKind::Marked)),
        ("linenums" | "showLineNumbers", numbers) => {
            let mut numbers = numbers.unwrap_or("1").split_whitespace().map(str::parse);
            let (Some(Ok(first)), Ok(step)) = (numbers.next(), numbers.next().unwrap_or(Ok(1)))
            else {
                return false;
            };
            info.block.numbers = Some(LineNumbers { first, step });
        }
        _ => return false,
    }
    true
}

/// Hides the lines that start with `prefix`, and takes it off. Without one, Rust's lines are hidden as rustdoc does.
pub(super) fn hide_lines(block: &mut CodeBlock, prefix: Option<&str>) {
    let prefix = prefix.filter(|it| !it.is_empty());
    let is_rust = block.language == "rust" && prefix.is_none();
    if !is_rust && prefix.is_none() && !block.code.contains(HIDDEN) {
        return;
    }
    let (mut code, mut kinds) = (String::new(), Vec::new());
    for line in block.code.split_inclusive('\n') {
        let (indent, text) = line.split_at(line.len() - line.trim_start_matches([' ', '\t']).len());
        let (text, kind) = match text.strip_prefix('#').filter(|_| is_rust) {
            // `##` is how a line that shows starts with `#`.
            Some(rest) if rest.starts_with('#') => (rest, LineKind::Plain),
            Some(rest @ ("" | "\n")) => (rest, LineKind::Hidden),
            Some(rest) if rest.starts_with(' ') => (&rest[1..], LineKind::Hidden),
            _ if text.contains(HIDDEN) => (text, LineKind::Hidden),
            _ => match prefix.and_then(|it| text.strip_prefix(it)) {
                Some(rest) => (rest, LineKind::Hidden),
                None => (text, LineKind::Plain),
            },
        };
        code.extend([indent].into_iter().chain(text.split(HIDDEN)));
        kinds.push(kind);
    }
    block.code = code;
    if kinds.contains(&LineKind::Hidden) {
        block.lines = kinds;
    }
}
