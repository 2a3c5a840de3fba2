//! The same documentation, written for proofpress, Hugo or Zensical.
//!
//! It is like the real thing in what costs time: 30,000 words with Zipf's frequencies, folders of 25 pages, links,
//! a table, and three code blocks that no other page has.

use std::path::Path;

use crate::measure::write;
use crate::random::Random;

const VOCABULARY: usize = 30_000;
const PAGES_IN_CHAPTER: usize = 25;
const CHAPTERS_IN_PART: usize = 20;

/// `@a` to `@d` stand for names, and `@n` for a number.
const LISTINGS: [(&str, &str); 6] = [
    (
        "bash",
        "# @c @d\nwhile read -r @a; do\n  sort -k @n \"$@a\" | uniq > \"${@b}.log\"\ndone < @d.txt\nreadonly @c=0\n",
    ),
    (
        "javascript",
        "export function @a(@b = []) {\n  // @c @d\n  const @c = @b.filter((item) => item.size > @n);\n  return `@d: ${@c.length}`;\n}\n",
    ),
    (
        "python",
        "def @a(@b: dict[str, int]) -> str:\n    \"\"\"@c @d\"\"\"\n    @c = max(v + @n for v in @b.values())\n    assert @c > 0\n    return f\"@d {@c}\"\n",
    ),
    (
        "rust",
        "pub fn @a(@b: &str) -> Result<usize, String> {\n    // @c @d\n    let @c = @b.parse::<usize>().unwrap_or(@n);\n    Ok(@c).map_err(|()| \"@d\".to_owned())\n}\n",
    ),
    (
        "toml",
        "[[@a]]\n# @c @d\n@b = [\"@d\", \"all\"]\n@c = @n\noptional = false\n",
    ),
    (
        "typescript",
        "export const @a = <T>(@b: Map<string, T>): boolean => {\n  // @c @d\n  let @c: number = @b.size * @n;\n  return @c % 2 === 0 || !@c;\n};\n",
    ),
];

const HUGO_PAGE: &str = r#"<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{{ .Title }}</title></head>
<body><ul>{{ range .CurrentSection.Pages }}<li><a href="{{ .RelPermalink }}">{{ .Title }}</a></li>{{ end }}</ul>
{{ .TableOfContents }}<article data-pagefind-body><h1>{{ .Title }}</h1>{{ .Content }}</article></body></html>"#;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Generator {
    Proofpress,
    ProofpressWithoutSearch,
    Hugo,
    Zensical,
}

pub(crate) fn generate(root: &Path, generator: Generator, pages: usize) {
    let folder = match generator {
        Generator::Proofpress | Generator::ProofpressWithoutSearch => {
            let settings = "format = 2\ntitle = \"Manual\"\nbase_url = \"https://example.org/\"\nlanguages = [\"en\"]\n\
                            typed_numbers = \"deny\"\n";
            let search = generator == Generator::Proofpress;
            write(
                root,
                "content/site.toml",
                &format!("{settings}search = {search}\n"),
            );
            "content/en"
        }
        Generator::Hugo => {
            let settings = "baseURL = \"https://example.org/\"\ndisableKinds = [\"taxonomy\", \"term\", \"rss\"]\n\
                            markup.highlight.noClasses = false\n";
            write(root, "hugo.toml", settings);
            write(root, "layouts/all.html", HUGO_PAGE);
            for first in (0..pages).step_by(PAGES_IN_CHAPTER) {
                let index = format!("content/{}/_index.md", chapter_of(first));
                write(root, &index, "---\ntitle: Chapter\n---\n");
            }
            "content"
        }
        Generator::Zensical => {
            let settings = "[project]\nsite_name = \"Manual\"\nsite_url = \"https://example.org/\"\n\
                            theme.features = [\"navigation.prune\"]\n";
            write(root, "zensical.toml", settings);
            "docs"
        }
    };
    let mut writer = Writer::new();
    for number in 0..pages {
        let path = format!("{folder}/{}", file_of(number));
        write(root, &path, &writer.page(number, pages));
    }
}

fn chapter_of(page: usize) -> String {
    let chapter = page / PAGES_IN_CHAPTER;
    format!("part{}/chapter{chapter}", chapter / CHAPTERS_IN_PART)
}

fn file_of(page: usize) -> String {
    format!("{}/page{page}.md", chapter_of(page))
}

struct Writer {
    random: Random,
    words: Vec<String>,
    /// The frequencies of the words up to each one, added up.
    cumulative: Vec<usize>,
}

impl Writer {
    fn new() -> Self {
        let mut writer = Self {
            random: Random::new(1),
            words: Vec::new(),
            cumulative: Vec::new(),
        };
        let mut total = 0;
        for rank in 1..=VOCABULARY {
            let mut word = String::new();
            for _ in 0..=writer.random.below(4) {
                word.push(char::from(b"bcdfghklmnprstvw"[writer.random.below(16)]));
                word.push(char::from(b"aeiou"[writer.random.below(5)]));
            }
            word += ["", "", "", "s", "ed", "ing", "er", "tion"][writer.random.below(8)];
            total += 100_000_000 / rank;
            writer.words.push(word);
            writer.cumulative.push(total);
        }
        writer
    }

    fn say(&mut self, count: usize) -> String {
        let mut text = String::new();
        for _ in 0..count {
            let drawn = self.random.below(self.cumulative[VOCABULARY - 1]);
            let rank = self.cumulative.partition_point(|total| *total <= drawn);
            text.extend([&self.words[rank], " "]);
        }
        text.pop();
        text
    }

    fn listing(&mut self, pattern: &str) -> String {
        let mut code = pattern.replace("@n", &self.random.below(999).to_string());
        for name in ["a", "b", "c", "d"] {
            code = code.replace(&format!("@{name}"), &format!("{}_{name}", self.say(1)));
        }
        code
    }

    fn page(&mut self, number: usize, pages: usize) -> String {
        let mut page = format!("---\ntitle: On {}\n---\n\n", self.say(3));
        let first_listing = self.random.below(LISTINGS.len());
        for section in 1..=3 {
            let (language, pattern) = LISTINGS[(first_listing + section) % LISTINGS.len()];
            let target = file_of((number + section) % pages);
            page += &format!(
                "## {}\n\n{} **{}** ",
                self.say(3),
                self.say(70),
                self.say(2)
            );
            page += &format!("[{}](../../{target}).\n\n", self.say(2));
            page += &format!(
                "```{language}\n{}{}```\n\n",
                self.listing(pattern),
                self.listing(pattern)
            );
            page += &format!(
                "{}.\n\n- {}\n- {}\n\n",
                self.say(60),
                self.say(6),
                self.say(6)
            );
        }
        page += &format!("| {} | {} |\n|---|---|\n", self.say(1), self.say(1));
        for _ in 0..5 {
            page += &format!("| {} | {} |\n", self.say(3), self.say(3));
        }
        page
    }
}
