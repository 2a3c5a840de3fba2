//! The code table, and the table of the spaces searched.

use serde::Deserialize;

use super::Huffman;
use super::facts::SpaceFacts;
use super::label::with_name;
use crate::figure::Table;
use crate::locale::Language;
use crate::solvers::SolverError;

const MAX_ROWS: usize = 256;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum TableKind {
    Codes { source: String },
}

impl TableKind {
    pub(super) fn fill(
        &self,
        huffman: &Huffman,
        language: &Language,
    ) -> Result<Table, SolverError> {
        let Self::Codes { source } = self;
        let source = huffman.source(source)?;
        if source.symbols > MAX_ROWS {
            return Err(SolverError::too_large(format!("{MAX_ROWS} symbols")));
        }
        let mut symbols: Vec<_> = source.weights.iter().zip(source.codes.values()).collect();
        symbols.sort_by_key(|((_, weight), _)| std::cmp::Reverse(**weight));
        let rows = symbols.into_iter().map(|((symbol, &weight), word)| {
            let bits = weight * word.len() as u64;
            vec![
                with_name(symbol, language),
                word.clone(),
                language.show(weight),
                language.show(bits),
            ]
        });
        let weight = language.show(source.total_weight);
        let bits = language.show(source.total_bits);
        let total = vec![language.word("huffman.total"), String::new(), weight, bits];
        Ok(Table {
            head: head(&["symbol", "word", "weight", "bits"], language),
            rows: rows.chain([total]).collect(),
        })
    }
}

pub(super) fn spaces(huffman: &Huffman, language: &Language) -> Table {
    let rows = huffman.spaces.values().map(|searched| {
        let SpaceFacts {
            space,
            codes,
            tally,
            ..
        } = searched;
        let cells = [
            space.symbols as u64,
            space.max,
            tally.tables,
            *codes as u64,
            tally.disagreements,
            tally.fano_longer,
        ];
        cells.into_iter().map(|cell| language.show(cell)).collect()
    });
    Table {
        head: head(
            &["symbols", "max", "tables", "codes", "beaten", "fano_beaten"],
            language,
        ),
        rows: rows.collect(),
    }
}

fn head(keys: &[&str], language: &Language) -> Vec<String> {
    keys.iter()
        .map(|key| language.word(&format!("huffman.column.{key}")))
        .collect()
}
