//! The entries of `ui.toml` that an earlier release read in another way.

use std::collections::BTreeMap;

use toml_edit::{DocumentMut, Item};

use super::Upgrade;
use crate::project::Project;
use crate::resolve::{humanised, without_number_prefix};

/// The first release put these into every copy of `ui.toml`. They are untrue of most pages.
const RETIRED_FOOTERS: [&str; 8] = [
    "Every number here is computed, and every claim checked, before the page is published.",
    "Hier wird jede Zahl berechnet und jede Aussage geprüft, bevor die Seite erscheint.",
    "Прежде чем страница выйдет в свет, каждое число на ней вычисляется, а каждое утверждение проверяется.",
    "Кожне число тут обчислено, а кожне твердження перевірено ще до публікації сторінки.",
    "Ici, chaque nombre est calculé et chaque affirmation vérifiée avant la publication de la page.",
    "Antes de publicar la página, se calcula cada número y se comprueba cada afirmación.",
    "Qui ogni numero è calcolato, e ogni affermazione verificata, prima che la pagina sia pubblicata.",
    "Zanim strona zostanie opublikowana, obliczamy każdą liczbę i sprawdzamy każde stwierdzenie.",
];

/// A `footer` of the site's own stands on every page, in place of the sentences that are true of each.
pub(super) fn drop_retired_footer(project: &Project, upgrade: &mut Upgrade) {
    let change = "dropped the first release's `footer`; each page now says what was checked on it";
    edit_words(project, upgrade, change, |words| {
        let footer = words.get("footer").and_then(Item::as_str);
        if footer.is_some_and(|footer| RETIRED_FOOTERS.contains(&footer)) {
            // An empty word falls back to the built-in one, and the comments around it stay.
            words["footer"] = toml_edit::value("");
        }
    });
}

/// The folder `01-guide` was called "01 guide" and is now "Guide", which is the key of its translations.
pub(super) fn keep_folder_names(project: &Project, upgrade: &mut Upgrade) {
    let names = project
        .inventory
        .source()
        .pages
        .keys()
        .flat_map(|page| page.split('/'));
    let renamed: BTreeMap<String, String> = names
        .map(|name| (humanised(name), humanised(without_number_prefix(name))))
        .collect();
    let change = "listed names under `[navigation]` without their leading numbers too";
    edit_words(project, upgrade, change, |words| {
        let Some(navigation) = words
            .get_mut("navigation")
            .and_then(Item::as_table_like_mut)
        else {
            return;
        };
        for (old, new) in &renamed {
            if let Some(translation) = navigation.get(old).cloned() {
                navigation.entry(new).or_insert(translation);
            }
        }
    });
}

fn edit_words(
    project: &Project,
    upgrade: &mut Upgrade,
    change: &str,
    edit: impl Fn(&mut DocumentMut),
) {
    for file in project.word_files.values() {
        if let Ok(mut words) = file.text().parse::<DocumentMut>() {
            let before = words.to_string();
            edit(&mut words);
            if words.to_string() != before {
                upgrade.write(file.path(), words.to_string(), change);
            }
        }
    }
}
