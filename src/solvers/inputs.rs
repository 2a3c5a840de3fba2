//! Checks and looks up named inputs, such as the `small` of `[input.spaces.small]`.

use indexmap::IndexMap;

use super::SolverError;
use crate::base::diagnostic::suggest;

/// Returns the inputs of `[input.GROUP]` that `check` accepts, and adds the errors of the others to
/// `errors`. `check` gets an input and its name, and its errors' keys start inside that input.
pub(super) fn check_each<Given, Valid, Failure: Into<Vec<SolverError>>>(
    group: &str,
    inputs: IndexMap<String, Given>,
    errors: &mut Vec<SolverError>,
    check: impl Fn(Given, &str) -> Result<Valid, Failure>,
) -> IndexMap<String, Valid> {
    let mut checked = IndexMap::new();
    for (name, given) in inputs {
        match check(given, &name).map_err(Into::into) {
            Ok(valid) => drop(checked.insert(name, valid)),
            Err(found) => errors.extend(found.into_iter().map(|it| it.under(&[group, &name]))),
        }
    }
    checked
}

/// Fails with `errors`, if there are any.
pub(super) fn fail_on(errors: Vec<SolverError>) -> Result<(), Vec<SolverError>> {
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

/// Returns both results, or the errors of both.
pub(super) fn both<A, B>(
    first: Result<A, Vec<SolverError>>,
    second: Result<B, Vec<SolverError>>,
) -> Result<(A, B), Vec<SolverError>> {
    match (first, second) {
        (Ok(first), Ok(second)) => Ok((first, second)),
        (first, second) => {
            let errors = first.err().into_iter().chain(second.err());
            Err(errors.flatten().collect())
        }
    }
}

/// Solves the inputs one at a time, so that only one of them takes working memory.
pub(super) fn solve_each<Input, Facts>(
    inputs: IndexMap<String, Input>,
    mut solve: impl FnMut(Input) -> Facts,
) -> IndexMap<String, Facts> {
    let solved = inputs.into_iter().map(|(name, input)| (name, solve(input)));
    solved.collect()
}

/// Looks up the input that a figure names under `key`, as in `space = "three_heaps"`.
pub(super) fn named<'a, T>(
    inputs: &'a IndexMap<String, T>,
    key: &str,
    name: &str,
) -> Result<&'a T, SolverError> {
    inputs.get(name).ok_or_else(|| {
        SolverError::new(
            format!("the module's input has no {key} `{name}`"),
            suggest(name, inputs.keys().map(String::as_str)),
        )
        .at(&[key])
    })
}

/// Looks up the inputs that a figure lists under `key`, as in `positions = ["deal"]`. An error
/// message calls one such input a `noun`.
pub(super) fn each_named<'a, T>(
    inputs: &'a IndexMap<String, T>,
    key: &str,
    noun: &str,
    names: &[String],
) -> Result<Vec<&'a T>, SolverError> {
    let find = |(index, name): (usize, &String)| {
        named(inputs, noun, name).map_err(|error| error.at(&[key, &index.to_string()]))
    };
    names.iter().enumerate().map(find).collect()
}
