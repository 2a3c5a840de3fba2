//! What search adds to the output. tests/browser/search.test.js does the searching.

use crate::support::Site;

fn site(languages: &[&str]) -> Site {
    let site = Site::new(languages);
    site.edit("content/site.toml", "search = false", "search = true");
    site.write("content/en/index.md", "# Home\n\nHeaps of stones.\n");
    site
}

#[cfg(not(feature = "search"))]
#[test]
fn without_the_feature_the_remedy_is_named() {
    site(&["en"]).run("build").exits(1).says("search = false");
}

#[cfg(feature = "search")]
mod indexed {
    use super::site;
    use crate::support::{Site, assert_has, assert_lacks};

    fn page_counts(site: &Site) -> Vec<String> {
        let entry: serde_json::Value =
            serde_json::from_str(&site.read("public/pagefind/pagefind-entry.json")).unwrap();
        let languages = entry["languages"].as_object().unwrap();
        languages
            .iter()
            .map(|(tag, listing)| format!("{tag} {}", listing["page_count"]))
            .collect()
    }

    #[test]
    fn a_second_build_writes_nothing_at_any_thread_count() {
        let site = site(&["en", "pl"]);
        for number in 0..12 {
            site.write(
                &format!("content/en/p{number}.md"),
                "# Café\n\nA cafe, a café and the cafés.\n",
            );
            site.write(
                &format!("content/pl/p{number}.md"),
                "# Łatwy\n\nWęzeł, węzły i wezel.\n",
            );
        }
        let build = |threads| -> crate::support::Run {
            site.command("build")
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .into()
        };
        build("1").exits(0);
        let first = site.published();
        assert_eq!(page_counts(&site), ["en 13", "pl 12"]);
        for threads in ["1", "7"] {
            build(threads).exits(0).says(" 0 files written");
            assert!(site.published() == first);
        }
    }

    #[test]
    fn the_index_is_that_of_a_fresh_build_whatever_the_output_folder_held() {
        let site = site(&["en", "de"]);
        site.write("content/de/index.md", "# Start\n\nHaufen aus Steinen.\n");
        site.run("build").exits(0);
        site.edit("content/en/index.md", "stones", "matches");
        let damaged = site
            .published()
            .into_keys()
            .find(|it| it.contains("index/de_"));
        site.write(&format!("public/{}", damaged.unwrap()), "damaged");
        site.run("build").exits(0);
        let rebuilt = site.published();
        std::fs::remove_dir_all(site.path("public")).unwrap();
        site.run("build").exits(0);
        assert!(site.published() == rebuilt);
    }

    /// Pagefind cannot run where the working folder is gone, which shows whether it was asked to.
    #[cfg(unix)]
    #[test]
    fn pagefind_runs_only_for_a_build_whose_words_have_changed() {
        let site = site(&["en"]);
        let without_pagefind = |command: &str| -> crate::support::Run {
            let script = r#"mkdir "$1/gone" && cd "$1/gone" && rmdir "$1/gone" && exec "$0" "$2" --site "$1""#;
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", script, env!("CARGO_BIN_EXE_proofpress")]);
            shell
                .arg(site.path(""))
                .arg(command)
                .output()
                .unwrap()
                .into()
        };
        without_pagefind("check").exits(0);
        without_pagefind("build").exits(1).says("no working folder");
        site.run("build").exits(0);
        site.edit("content/en/index.md", "stones", "*stones*");
        without_pagefind("build").exits(0).says(" 1 file written");
        site.edit("content/en/index.md", "stones", "matches");
        without_pagefind("build").exits(1).says("no working folder");
    }

    #[test]
    fn check_finds_a_file_that_stands_in_the_way_of_the_index() {
        let site = site(&["en"]);
        site.write("static/pagefind/pagefind.js", "mine");
        for command in ["check", "build"] {
            site.run(command).exits(1).says("the search index");
        }
    }

    #[test]
    fn turning_search_off_leaves_all_of_it_out() {
        let site = site(&["en"]);
        let of_search = || {
            site.published()
                .keys()
                .filter(|it| it.contains("search") || it.contains("pagefind"))
                .count()
        };
        let run = site.run("build").succeeds_cleanly().never_says("agefind");
        assert_eq!(run.stdout, "");
        assert_has(&site.read("public/en/index.html"), "<dialog");
        assert!(of_search() > 0);

        site.edit("content/site.toml", "search = true", "search = false")
            .run("build")
            .succeeds_cleanly();
        assert_lacks(&site.read("public/en/index.html"), "search");
        assert_eq!(of_search(), 0);
    }

    #[test]
    fn untranslated_pages_are_not_indexed() {
        let site = site(&["en", "de", "fr"]);
        site.write("content/en/nim.md", "# Nim\n\nTake stones.\n");
        site.write("content/de/nim.md", "# Nim\n\nNimm Steine.\n");
        site.run("build").exits(0);
        assert!(site.has("public/de/index.html") && site.has("public/fr/nim/index.html"));
        assert_eq!(page_counts(&site), ["de 1", "en 2"]);
    }

    #[test]
    fn empty_pages_and_any_language_are_indexed_in_silence() {
        let site = site(&["en", "pt-BR", "ja", "ar"]);
        site.write("content/en/empty.md", "+++\ntitle = \"Empty\"\n+++\n");
        site.write("content/pt-BR/index.md", "# Início\n\nPilhas de pedras.\n");
        site.write("content/ja/index.md", "# ホーム\n\n石の山。\n");
        site.write("content/ar/index.md", "# الرئيسية\n\nأكوام من الحجارة.\n");
        assert_eq!(site.run("build").exits(0).never_says("agefind").stdout, "");
        assert_eq!(page_counts(&site), ["ar 1", "en 2", "ja 1", "pt-br 1"]);
    }
}
