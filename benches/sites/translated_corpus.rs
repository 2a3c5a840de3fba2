//! The same pages, written once for proofpress and once for Hugo.

use std::path::Path;

use crate::measure::write;
use crate::random::Random;

pub(crate) const LANGUAGES: [&str; 8] = ["en", "de", "ru", "uk", "fr", "es", "it", "pl"];

/// For each language, words to make sentences of.
const WORDS: [&str; 8] = [
    "the a heap stone move player wins loses column digit binary sum every position rule game takes from with never odd even",
    "der ein Haufen Stein Zug Spieler gewinnt verliert Spalte Ziffer binär Summe jede Stellung Regel Spiel nimmt von mit nie",
    "куча камень ход игрок и в на не разряд цифра сумма любой позиция правило игра берёт из всегда",
    "купка камінь хід гравець і в на не розряд цифра сума кожна позиція правило гра бере з завжди",
    "le un tas pierre coup joueur gagne perd colonne chiffre binaire somme chaque position règle jeu prend de avec jamais",
    "el un montón piedra jugada jugador gana pierde columna cifra binaria suma cada posición regla juego toma de con nunca",
    "il un mucchio sasso mossa giocatore vince perde colonna cifra binaria somma ogni posizione regola gioco prende da con mai",
    "stos kamień ruch gracz wygrywa przegrywa kolumna cyfra suma każda pozycja reguła gra bierze z nigdy i w na",
];

const DATA: &str = r#"{"positions": 1331, "lost": 91, "single": 1092, "triple": 148}"#;

const HUGO_PAGE: &str = r#"<!doctype html><html lang="{{ .Language.Lang }}"><head><meta charset="utf-8">
<title>{{ .Title }} · {{ site.Title }}</title><meta name="description" content="{{ .Params.summary }}">
<link rel="canonical" href="{{ .Permalink }}">
{{ range .AllTranslations }}<link rel="alternate" hreflang="{{ .Language.Lang }}" href="{{ .Permalink }}">{{ end }}</head>
<body><nav>{{ range .AllTranslations }}<a href="{{ .RelPermalink }}">{{ .Language.Lang }}</a>{{ end }}</nav>
<h1>{{ .Title }}</h1>{{ .TableOfContents }}{{ .Content }}
{{ if .IsHome }}{{ range site.RegularPages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a> {{ .Params.summary }}{{ end }}{{ end }}
</body></html>"#;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Generator {
    Proofpress,
    Hugo,
}

/// `pages` counts all languages. Each page has `sections` sections; four make 3 to 4 KB.
pub(crate) fn generate(
    root: &Path,
    generator: Generator,
    pages: usize,
    sections: usize,
    search: bool,
) {
    let names = pages / LANGUAGES.len();
    for (language, tag) in LANGUAGES.iter().enumerate() {
        for number in 0..names {
            write(
                root,
                &format!("content/{tag}/page-{number}.md"),
                &page(generator, language, number, names, sections),
            );
        }
    }
    if generator == Generator::Hugo {
        let languages = (1..).zip(LANGUAGES).map(|(weight, tag)| {
            format!("[languages.{tag}]\nweight = {weight}\ncontentDir = \"content/{tag}\"\n")
        });
        let settings = "title = \"Corpus\"\nbaseURL = \"https://example.org/\"\ndefaultContentLanguageInSubdir = true\n\
                        disableKinds = [\"taxonomy\", \"term\", \"rss\"]\n";
        write(
            root,
            "hugo.toml",
            &(settings.to_owned() + &languages.collect::<String>()),
        );
        write(root, "data/counts.json", DATA);
        write(root, "layouts/all.html", HUGO_PAGE);
        write(
            root,
            "layouts/_shortcodes/n.html",
            "{{- lang.FormatNumber 0 (index site.Data.counts (.Get 0)) -}}",
        );
        return;
    }
    let settings = format!(
        "format = 2\ntitle = \"Corpus\"\nbase_url = \"https://example.org/\"\nlanguages = {LANGUAGES:?}\nsearch = {search}\n"
    );
    write(root, "content/site.toml", &settings);
    write(root, "content/modules/counts.json", DATA);
    for number in 0..names {
        write(
            root,
            &format!("content/modules/page-{number}.toml"),
            "data = \"counts.json\"\n[claims]\nall = \"lost + single + triple == positions\"\n",
        );
    }
}

fn page(
    generator: Generator,
    language: usize,
    number: usize,
    names: usize,
    sections: usize,
) -> String {
    let words: Vec<&str> = WORDS[language].split(' ').collect();
    let mut random = Random::new((number * LANGUAGES.len() + language) as u64);
    let mut text = |bytes: usize| {
        let mut text = String::new();
        while text.len() < bytes {
            text = text + words[random.below(words.len())] + " ";
        }
        text.trim_end().to_owned()
    };
    let value = |name: &str| match generator {
        Generator::Proofpress => format!("{{{{ {name} }}}}"),
        Generator::Hugo => format!("{{{{< n {name} >}}}}"),
    };
    let mut page = format!(
        "+++\ntitle = \"{}\"\nsummary = \"{}\"\n+++\n",
        text(25),
        text(70)
    );
    for section in 0..sections {
        let name = ["positions", "lost", "single", "triple"][section % 4];
        page += &format!(
            "\n## {}\n\n{} {} *{}*\n{}.\n\n",
            text(20),
            text(150),
            value(name),
            text(15),
            text(150)
        );
        page += &format!(
            "{} [{}](page-{}.md) {}.\n\n",
            text(90),
            text(12),
            (number + section * 7 + 1) % names,
            text(70)
        );
        page += &format!(
            "- {}\n- **{}** {}\n- {}\n",
            text(45),
            text(10),
            text(35),
            text(45)
        );
    }
    page += "\n";
    for row in 0..5 {
        page += &format!(
            "| {} | {} | {} |\n{}",
            text(10),
            text(10),
            text(10),
            if row == 0 { "|---|---|---|\n" } else { "" }
        );
    }
    page
}
