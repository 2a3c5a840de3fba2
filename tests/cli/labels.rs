//! `[labels]` in `ui.toml`, and the other words that a site adds there.

use crate::support::{Site, assert_has, assert_lacks};

const PAGE: &str = "{{ top }}; {{ columns.fuel }}\n\n![T](table:t)\n\n![F](figure:f)\n";

fn fuels() -> Site {
    let site = Site::new(&["en", "de"]);
    let module = "data = 'm.csv'\nvalues.top = 'rows.maxBy(r, r.tons).fuel'\n\
                  tables.t = { rows = 'rows', sort = 'fuel' }\n\
                  figures.f = { kind = 'bars', x = 'columns.fuel', y = 'columns.tons' }\n";
    site.write(
        "content/modules/m.csv",
        "fuel,tons\nOil,9\nCoal,5\nNat. gas,7\n",
    )
    .write("content/modules/m.toml", module)
    .write("content/en/m.md", PAGE)
    .write("content/de/m.md", PAGE.replace("![", "![Die "));
    site.run("accept de m").exits(0);
    site
}

#[test]
fn a_label_translates_a_text_from_data_in_prose_tables_and_charts() {
    let site = fuels();
    site.write(
        "content/de/ui.toml",
        "[labels]\nOil = 'Öl'\nCoal = 'Kohle'\n'Nat. gas' = 'Erdgas'\ntons = 'Tonnen'\n",
    );
    site.run("build --strict").succeeds_cleanly();
    let page = site.read("public/de/m/index.html");
    for part in ["Öl; Öl, Kohle und Erdgas", ">Öl</text>", ">Tonnen<"] {
        assert_has(&page, part);
    }
    assert!(page.find(">Erdgas</th>").unwrap() < page.find(">Kohle</th>").unwrap());
    assert_lacks(&page, "Coal");
    assert_has(
        &site.read("public/en/m/index.html"),
        "Oil; Oil, Coal, and Nat. gas",
    );
}

#[test]
fn a_label_reaches_translators_like_any_other_word() {
    let site = fuels();
    site.write(
        "content/en/ui.toml",
        "[labels]\n'Nat. gas' = 'Natural gas'\n",
    );
    site.run("check --strict").exits(1).says("not translated");
    assert_has(&site.run("status --lang de").stdout, "labels.Nat. gas");
    site.run("export de --out de.po").exits(0);
    site.edit(
        "de.po",
        "msgid \"Natural gas\"\nmsgstr \"\"",
        "msgid \"Natural gas\"\nmsgstr \"Erdgas\"",
    );
    site.run("import de.po").exits(0);
    site.run("build --strict").succeeds_cleanly();
    assert_has(&site.read("public/de/m/index.html"), "Coal und Erdgas");
}

#[test]
fn a_key_near_a_built_in_one_is_a_typo_unless_the_sites_theme_reads_it() {
    for (words, file, text) in [
        ("backs = 'B'", "base.html", "{{ ui.backs }}"),
        ("backs = 'B'", "base.html", "{{ page.ui['backs'] }}"),
        (
            "notice.stales = 'B'",
            "base.html",
            "{% for key, word in ui.notice %}{{ word }}{% endfor %}",
        ),
        ("nim.card.sums = 'B'", "cards/nim.html", "{{ words.sums }}"),
    ] {
        let site = Site::new(&["en"]);
        site.write("content/en/a.md", "Text\n")
            .write("content/en/ui.toml", words)
            .write(
                "templates/other.html",
                "{{ ui.back }} {{ ui.notice.stale }} {{ words.sum }}",
            );
        site.run("check --strict").exits(1).says("did you mean");
        site.write(&format!("templates/own/{file}"), text);
        site.run("check --strict").succeeds_cleanly();
    }
}
