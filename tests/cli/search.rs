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

    fn json(site: &Site, name: &str) -> serde_json::Value {
        serde_json::from_str(&site.read(&format!("public/search-index/{name}.json"))).unwrap()
    }

    /// Counts a language's own pages, each of which is one letter of its list.
    fn page_count(site: &Site, tag: &str) -> usize {
        let name = &json(site, tag)["parts"][0]["name"];
        let part = json(site, &format!("parts/{}", name.as_str().unwrap()));
        part["pages"].as_str().unwrap().len()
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
        assert_eq!(["en", "pl"].map(|tag| page_count(&site, tag)), [13, 12]);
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
        for path in site.published().keys().filter(|it| it.contains("/terms/")) {
            site.write(&format!("public/{path}"), "damaged");
        }
        site.run("build").exits(0);
        let rebuilt = site.published();
        std::fs::remove_dir_all(site.path("public")).unwrap();
        site.run("build").exits(0);
        assert!(site.published() == rebuilt);
    }

    #[test]
    fn a_change_of_markup_alone_leaves_the_index_as_it_is() {
        let site = site(&["en"]);
        site.run("build").exits(0);
        site.edit("content/en/index.md", "stones", "*stones*");
        site.run("build").exits(0).says(" 1 file written");
    }

    #[test]
    fn words_that_are_gone_from_the_pages_are_gone_from_the_output() {
        let site = site(&["en"]);
        let has_stones = || {
            let files = site.published().into_iter();
            let mut index = files.filter(|(path, _)| path.starts_with("search-index/"));
            index.any(|(_, bytes)| String::from_utf8_lossy(&bytes).contains("stone"))
        };
        site.run("build").exits(0);
        assert!(has_stones());
        site.edit("content/en/index.md", "stones", "matches");
        site.run("build").exits(0);
        assert!(!has_stones());
    }

    #[test]
    fn check_finds_a_file_that_stands_in_the_way_of_the_index() {
        let site = site(&["en"]);
        site.write("static/search-index/en.json", "mine");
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
                .filter(|it| it.contains("search"))
                .count()
        };
        let run = site.run("build").succeeds_cleanly();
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
        let counts = ["en", "de", "fr"].map(|tag| page_count(&site, tag));
        assert_eq!(counts, [2, 1, 0]);
        let source = &json(&site, "en")["parts"][0]["name"];
        assert_eq!(&json(&site, "de")["parts"][1]["name"], source);
    }

    #[test]
    fn empty_pages_and_any_language_are_indexed_in_silence() {
        let site = site(&["en", "pt-BR", "ja", "ar"]);
        site.write("content/en/empty.md", "+++\ntitle = \"Empty\"\n+++\n");
        site.write("content/pt-BR/index.md", "# Início\n\nPilhas de pedras.\n");
        site.write("content/ja/index.md", "# ホーム\n\n石の山。\n");
        site.write("content/ar/index.md", "# الرئيسية\n\nأكوام من الحجارة.\n");
        assert_eq!(site.run("build").exits(0).stdout, "");
        let counts = ["en", "pt-BR", "ja", "ar"].map(|tag| page_count(&site, tag));
        assert_eq!(counts, [2, 1, 1, 1]);
    }
}
