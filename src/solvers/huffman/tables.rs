//! The code table, and the table of the spaces searched.

use serde::Deserialize;

use super::Huffman;
use super::label::with_name;
use crate::base::ordering::Order as _;
use crate::facts::Fact;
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
        symbols.order_by_key(|((_, weight), _)| std::cmp::Reverse(**weight));
        let rows = symbols.into_iter().map(|((symbol, &weight), word)| {
            let bits = weight * word.len() as u64;
            let name = Fact::from(with_name(symbol, language));
            vec![name, word.as_str().into(), weight.into(), bits.into()]
        });
        let total = vec![
            language.word("huffman.total").into(),
            "".into(),
            source.total_weight.into(),
            source.total_bits.into(),
        ];
        let head = head(&["symbol", "word", "weight", "bits"], language);
        Ok(Table::of_facts(head, rows.chain([total]), language))
    }
}

pub(super) fn spaces(huffman: &Huffman, language: &Language) -> Table {
    let rows = huffman.spaces.values().map(|searched| {
        let (space, tally) = (searched.space, &searched.tally);
        let cells = [
            space.symbols as u64,
            space.max,
            tally.tables,
            searched.codes as u64,
            tally.disagreements,
            tally.fano_longer,
        ];
        cells.map(Fact::from).into()
    });
    let keys = ["symbols", "max", "tables", "codes", "beaten", "fano_beaten"];
    Table::of_facts(head(&keys, language), rows, language)
}

fn head(keys: &[&str], language: &Language) -> Vec<String> {
    keys.iter()
        .map(|key| language.word(&format!("huffman.column.{key}")))
        .collect()
}
