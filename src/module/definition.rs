//! A module's file, read and then solved.

use std::sync::Arc;

use toml::Spanned;

use super::claims::Calculator;
use super::origin::{DataFiles, Origin};
use super::{Exhibits, Module, Origins, Outcome};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::source::Source;
use crate::files::Files;
use crate::files::toml_text::{Sections, TomlText};

const KEYS: [&str; 14] = [
    "solver", "data", "command", "timeout", "category", "weight", "related", "picture", "input",
    "values", "claims", "figures", "tables", "cards",
];

pub(super) struct Definition<'a> {
    source: &'a Arc<Source>,
    sections: Sections<'a>,
    pub origin: Origin,
}

impl<'a> Definition<'a> {
    pub(super) fn parse(
        source: &'a Arc<Source>,
        files: &Files,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let toml = TomlText::whole(source);
        let table = report.keep(toml.parse())?;
        report.extend(toml.unknown_keys(&table, &KEYS));
        let mut sections = Sections { toml, table };
        let origin = Origin::parse(&mut sections, source.path(), files, report)?;
        Some(Self {
            source,
            sections,
            origin,
        })
    }

    pub(super) fn solve(
        self,
        origins: &Origins<'_>,
        data: &DataFiles,
        report: &mut Vec<Diagnostic>,
    ) -> Module {
        let Self {
            source,
            mut sections,
            origin,
        } = self;
        let with_span = |name: Spanned<String>| (name.get_ref().clone(), name.span());
        let related: Vec<Spanned<String>> = sections.take("related", report).unwrap_or_default();
        let outcome = origins
            .solve(&origin, source, &mut sections, data, report)
            .map(|solved| {
                let mut calculator = Calculator::new(sections.toml, solved.facts);
                calculator.define_values(sections.entries("values", report), report);
                let claims = calculator.check_claims(
                    sections.entries("claims", report),
                    solved.views.as_deref(),
                    report,
                );
                let exhibits =
                    Exhibits::read(&mut sections, &calculator, solved.views.as_ref(), report);
                Outcome {
                    facts: calculator.facts,
                    claims,
                    exhibits,
                    views: solved.views,
                }
            });
        Module {
            source: source.clone(),
            category: sections.take("category", report),
            weight: sections.take("weight", report),
            related: related.into_iter().map(with_span).collect(),
            picture: sections.take("picture", report).map(with_span),
            outcome,
        }
    }
}
