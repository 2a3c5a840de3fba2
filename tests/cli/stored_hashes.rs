//! The `# untranslated:` hashes that the first release wrote into users' files.

use crate::support::Site;

/// Each page, with the hash that version 0.1.0 gave its Russian copy.
const RELEASED: [(&str, &str); 5] = [
    (
        "+++\ntitle = \"T\"\nsummary = \"S {{n:a/b}}\"\nweight = 2\n[claims]\nz = \"Z\"\na-b = \"A\"\n[tables.t]\nk = \"K\"\n[figures.f]\nx = \"X\"\n+++\n\n# H {#h}\n\nOne *two* {{n[0]:km/h / km/h}} [c](d.md \"t\")<!-- x -->[^1] $a$\n\n3. e\n\n> f\\\n> g\n\n| h |\n|---|\n| ~~i~~ |\n\n```rust\nj  {{n:a/b}}\n```\n\n[^1]: k\n",
        "dc58b1fa6daf2cb8",
    ),
    (
        "---\ntitle: 1984\ndescription: D\nfigures: {f: {x: X}}\n...\nText\n",
        "8e91fbbddba19786",
    ),
    ("---\nmy key: 1\ntitle: T\n---\nText\n", "46f83946c35f5e10"),
    (
        "{{\"3.12\"}} {{1500}} {{2.5:hour／hours}} {{@a.b}} {{a|or}} {{{a}}} {{n:a/}} {{ n }\n",
        "ca8a037e0572ecf3",
    ),
    (
        ":::note[Title]\nText\n:::\n\n!!! note \"Title\"\n\n    a  {{n}}\n\n- [x] done\n\n> [!NOTE]\n> b\n\n$$\nx\n$$\n",
        "3b10d9046f24df95",
    ),
];

fn state(site: &Site) -> serde_json::Value {
    site.run("status --json").json()[0]["state"].clone()
}

#[test]
fn a_copy_that_the_first_release_wrote_is_still_known() {
    for (page, hash) in RELEASED {
        let site = Site::new(&["en", "ru"]);
        site.write("content/en/a.md", page);
        site.run("new language ru").exits(0);
        site.write("content/en/a.md", "The source has moved on.\n");
        assert_eq!(state(&site), "missing", "{page}");

        let page = page
            .replace("S {{n:a/b}}", "S {{ n: a / b / b / b }}")
            .replace("km/h}}", "km/h / km/h / km/h}}")
            .replace("hours}}", "hours／hours／hours}}");
        let mark = format!("# untranslated: {hash}\n");
        let copy = match page.split_once("title") {
            Some((fence @ ("+++\n" | "---\n"), rest)) => format!("{fence}{mark}title{rest}"),
            _ => format!("+++\n{mark}+++\n\n{page}"),
        };
        site.write("content/ru/a.md", &copy);
        site.run("accept ru a")
            .exits(1)
            .says("still the untranslated copy");
        site.write("content/ru/a.md", copy + "\nСлово\n");
        site.run("accept ru a")
            .never_says("still the untranslated copy");
    }
}
