//! A data file, with the settings that it is read by.

use super::{CsvSettings, Output, is_csv};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::facts::Fact;
use crate::files::Files;

pub(crate) struct DataFile {
    /// Its path in the site.
    pub path: String,
    /// A name that differs whenever the path or a setting does.
    pub name: String,
    csv: CsvSettings,
    output: Output,
}

impl DataFile {
    /// Fails if there are CSV settings for a file of another format.
    pub(crate) fn new(
        path: String,
        csv: Option<CsvSettings>,
        output: Output,
    ) -> Result<Self, Diagnostic> {
        if csv.is_some() && !is_csv(&path) {
            let message = "`csv` goes only with a .csv or .tsv file";
            return Err(Diagnostic::error(Code::UnknownKey, message).hint("remove it"));
        }
        let csv = csv.unwrap_or_default();
        let name = format!("{path} {csv:?} {output:?}");
        Ok(Self {
            path,
            name,
            csv,
            output,
        })
    }

    pub(crate) fn read(&self, files: &Files) -> Result<Fact, Vec<Diagnostic>> {
        let source = files.data(&self.path, self.csv.encoding);
        let source = source.map_err(|error| self.offer_encoding(error))?;
        match self.output {
            Output::Data => super::read(&source, &self.csv),
            Output::Text => Ok(super::text(source.text())),
        }
    }

    fn offer_encoding(&self, error: Diagnostic) -> Diagnostic {
        if error.0.code == Code::Encoding && is_csv(&self.path) {
            return error.hint(
                "under [csv] in the module, write `encoding = \"windows-1252\"` if it is in a \
                 Western European language, or name another, such as \"windows-1251\" or \"utf-16le\"",
            );
        }
        error
    }
}
