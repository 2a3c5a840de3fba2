//! Builds generated sites with proofpress and with its peers, side by side: `cargo bench --bench sites`.
//!
//! `-- docs` or `-- translated` picks one corpus. It needs GNU time, and `hugo`, `pagefind` and `zensical`, each on
//! PATH or in the variable of its name in capitals. The sites go to the temporary folder, which TMPDIR sets.

mod docs;
mod docs_corpus;
mod measure;
mod serving;
mod translated;
mod translated_corpus;

fn main() {
    let is_named = |corpus: &str| std::env::args().any(|word| word == corpus);
    if is_named("docs") || !is_named("translated") {
        docs::run(tempfile::tempdir().unwrap().path());
    }
    if is_named("translated") || !is_named("docs") {
        translated::run(tempfile::tempdir().unwrap().path());
    }
}
