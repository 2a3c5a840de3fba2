//! The kinds of problem that a diagnostic can report.

macro_rules! codes {
    ($($code:ident = $name:literal,)*) => {
        /// The kind of a problem. Programs rely on these names, so none is ever changed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Code {
            $($code,)*
        }

        impl Code {
            /// Returns the name that messages print, such as `false-claim`.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$code => $name,)*
                }
            }
        }
    };
}

codes! {
    // Files
    Io = "io",
    Encoding = "encoding",
    Conflict = "conflict",
    Syntax = "syntax",
    Limit = "limit",
    MissingFile = "missing-file",
    StrayFile = "stray-file",
    FileName = "file-name",
    OutsideSite = "outside-site",
    LinkLoop = "link-loop",
    SameUrl = "same-url",

    // Settings and modules
    Format = "format",
    UnknownKey = "unknown-key",
    MissingKey = "missing-key",
    BadValue = "bad-value",
    Language = "language",
    NoPage = "no-page",
    Unsupported = "unsupported",

    // Facts
    Solver = "solver",
    Data = "data",
    Command = "command",
    Expression = "expression",
    FalseClaim = "false-claim",
    UnknownName = "unknown-name",
    RoundsToZero = "rounds-to-zero",

    // Pages
    Placeholder = "placeholder",
    PluralForms = "plural-forms",
    Unprintable = "unprintable",
    TypedNumber = "typed-number",
    Formula = "formula",
    Diagram = "diagram",
    Link = "link",
    BrokenLink = "broken-link",
    ScriptUrl = "script-url",
    RawHtml = "raw-html",
    DuplicateId = "duplicate-id",
    Footnote = "footnote",
    Block = "block",
    Include = "include",
    CheckPaths = "check-paths",
    Run = "run",
    ForeignSyntax = "foreign-syntax",
    Navigation = "navigation",

    // Translations
    TranslationDiffers = "translation-differs",
    TranslationState = "translation-state",
    Label = "label",
    Orphan = "orphan",
    UnlistedLanguage = "unlisted-language",
    MissingWords = "missing-words",
    UnknownWord = "unknown-word",

    // Theme
    Template = "template",
    Asset = "asset",
    Search = "search",

    // Output
    OutputFolder = "output-folder",
    OutputPath = "output-path",
    ForeignFile = "foreign-file",
    Manifest = "manifest",

    // The call
    NoSite = "no-site",
    Exists = "exists",
    Port = "port",
    Internal = "internal",
}
