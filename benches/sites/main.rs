//! Builds generated sites with proofpress and with its peers, side by side: `cargo bench --bench sites`.
//!
//! `-- docs`, `-- translated`, `-- data` or `-- blocks` picks one corpus. All need GNU time. The first two need `hugo`, `pagefind`
//! and `zensical`, each on PATH or in the variable of its name in capitals. `data` also measures the build of
//! proofpress that BASELINE names, if any. The sites go to the temporary folder, which TMPDIR sets.
//! `blocks` needs `cram`, which is found in the same way.

mod blocks;
mod data;
mod docs;
mod docs_corpus;
mod measure;
mod random;
mod serving;
mod translated;
mod translated_corpus;

use std::path::Path;

fn main() {
    let corpora = [
        ("docs", docs::run as fn(&Path)),
        ("translated", translated::run),
        ("data", data::run),
        ("blocks", blocks::run),
    ];
    let is_named = |corpus: &str| std::env::args().any(|word| word == corpus);
    let is_any_named = corpora.iter().any(|(name, _)| is_named(name));
    for (name, run) in corpora {
        if is_named(name) || !is_any_named {
            run(tempfile::tempdir().unwrap().path());
        }
    }
}
