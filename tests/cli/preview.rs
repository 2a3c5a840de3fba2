//! `serve`, and a client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::{Site, assert_has, assert_lacks, small_site};

pub(crate) struct Preview {
    process: Child,
    address: String,
}

impl Preview {
    pub(crate) fn start(site: &Site, flags: &str) -> Self {
        let mut process = site
            .command(&format!("serve --port 0 {flags}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        Self {
            process,
            address: line.split('/').nth(2).unwrap_or_default().to_owned(),
        }
    }

    fn request(&self, method: &str, path: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(
            stream,
            "{method} {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        assert!(
            answer.starts_with(b"HTTP/1.1 "),
            "the preview did not answer"
        );
        String::from_utf8_lossy(&answer).into_owned()
    }

    pub(crate) fn get(&self, path: &str) -> String {
        self.request("GET", path, &self.address)
    }

    /// Waits until the page has this text.
    #[track_caller]
    pub(crate) fn shows(&self, path: &str, text: &str) -> String {
        let mut answer = self.get(path);
        for _ in 0..1500 {
            if answer.contains(text) {
                break;
            }
            std::thread::sleep(Duration::from_millis(20));
            answer = self.get(path);
        }
        assert_has(&answer, text);
        answer
    }

    /// Waits until every page is as `build` writes it.
    #[track_caller]
    fn shows_a_fresh_build(&self, site: &Site) {
        site.run(&format!("build --base-url http://{}/", self.address))
            .exits(0);
        for (path, bytes) in site.published() {
            if path.starts_with("en/") || path.starts_with("ru/") {
                let text = String::from_utf8_lossy(&bytes);
                self.shows(&format!("/{path}"), text.split("</body>").next().unwrap());
            }
        }
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn every_save_is_shown_and_an_error_lies_over_the_last_good_page() {
    let site = small_site();
    let (preview, page) = (Preview::start(&site, ""), "content/en/nim.md");
    let version = preview
        .get("/en/nim/")
        .split("reload.js?")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .to_owned();
    for word in ["fine", "splendid"] {
        site.write(
            "content/en/.nim.md.tmp",
            format!("{}\n{word}\n", site.read(page)),
        );
        std::fs::rename(site.path("content/en/.nim.md.tmp"), site.path(page)).unwrap();
        preview.shows("/en/nim/", word);
    }
    assert_lacks(
        &preview.get(&format!("/.proofpress/version?{version}")),
        &version,
    );

    site.edit(page, "splendid", "<b>{{ singel }}</b>");
    let broken = preview.shows("/en/nim/", "did you mean `single`?");
    assert_has(&broken, "splendid");
    assert_has(&broken, "&lt;b&gt;{{ singel }}");
    site.edit(page, "<b>{{ singel }}</b>", "mended");
    assert_lacks(&preview.shows("/en/nim/", "mended"), "singel");

    site.write(
        "templates/base.html",
        "{% extends \"default/base.html\" %}{% block footer %}new folder{% endblock %}",
    );
    preview.shows("/en/nim/", "new folder");
    assert!(!site.has("public"));
}

#[test]
fn after_any_edit_the_preview_has_the_pages_of_a_fresh_build() {
    let site = small_site();
    site.write("content/en/a.md", "# A\n[rule](nim.md#rule) ![x](x.svg)\n")
        .write("content/en/b.md", "# B\n")
        .write("content/en/x.svg", "one");
    let preview = Preview::start(&site, "");
    for (file, old, new) in [
        ("content/en/b.md", "# B", "# Bee"),
        ("content/en/nim.md", "good", "fine"),
        ("content/ru/.source/nim.md", "good", "fine"),
        ("content/ru/nim.md", "Ним", "Игра ним"),
        ("content/modules/counts.json", "1092", "21"),
        ("content/modules/nim.toml", "moves[1]", "moves[3]"),
        ("content/site.toml", "Test", "Best"),
        ("content/en/x.svg", "one", "two"),
        ("content/en/b.md", "# Bee", "+++\nweight = 1\n+++\n# Bee"),
    ] {
        site.edit(file, old, new);
        preview.shows_a_fresh_build(&site);
    }
    site.edit("content/en/nim.md", "{#rule}", "{#law}");
    preview.shows("/en/a/", "has no anchor `#rule`");
}

#[test]
fn a_folder_without_a_page_follows_all_that_it_shows() {
    let site = Site::new(&["en", "ru"]);
    site.write("content/en/guide/a.md", "# A\n")
        .write("content/en/b.md", "# B\n")
        .write("content/modules/b.json", "{}");
    let preview = Preview::start(&site, "");
    let settings = site.read("content/site.toml").replace("Test", "Best");
    let base = "{% extends \"default/base.html\" %}{% block footer %}own{% endblock %}";
    for (file, text) in [
        (
            "content/en/guide/a.md",
            "+++\nsummary = \"Sum\"\n+++\n# Ah\n",
        ),
        ("content/ru/guide/a.md", "# Ах\n"),
        ("content/en/guide/c.md", "# C\n"),
        ("content/ru/ui.toml", "[navigation]\nGuide = \"Справка\"\n"),
        ("content/site.toml", &settings),
        ("templates/base.html", base),
        ("content/modules/b.toml", "data = \"b.json\"\n"),
        (
            "content/en/guide/index.md",
            "+++\ndraft = true\n+++\nText.\n",
        ),
        ("content/en/guide/index.md", "Text.\n"),
    ] {
        site.write(file, text);
        preview.shows_a_fresh_build(&site);
    }
}

#[test]
fn an_included_file_is_missed_even_if_its_loss_is_the_first_change() {
    let site = Site::new(&["en"]);
    site.write("code/a.txt", "Text.\n")
        .write("content/en/a.md", "# A\n\n{{#include ../../code/a.txt}}\n");
    let preview = Preview::start(&site, "");
    std::fs::remove_file(site.path("code/a.txt")).unwrap();
    preview.shows("/en/a/", "there is no file code/a.txt");
}

#[test]
fn the_sidebar_follows_the_summary_and_the_titles_of_far_pages() {
    let site = Site::new(&["en", "de"]);
    let summary = "content/en/SUMMARY.md";
    site.write(
        summary,
        "- [A](a.md)\n- [B](b.md)\n- Group\n  - [C](c.md)\n- [Out](https://example.org/one)\n",
    );
    for file in ["en/a", "en/b", "en/c", "de/c"] {
        site.write(&format!("content/{file}.md"), "# Title\n");
    }
    let preview = Preview::start(&site, "");
    preview.shows("/de/a/", "Group");
    for (file, old, new, shown) in [
        ("content/de/c.md", "Title", "Fern", ">Fern</a>"),
        (summary, "Group", "Set", ">Set</span></summary>"),
        (summary, "/one", "/two", "example.org/two"),
        (
            summary,
            "- [Out",
            "  - [Out",
            "Out</span></a></li></ul></details>",
        ),
    ] {
        site.edit(file, old, new);
        preview.shows("/de/a/", shown);
    }
}

#[test]
fn nothing_but_the_built_site_is_served_and_only_on_loopback() {
    let site = small_site();
    let preview = Preview::start(&site, "");
    assert!(preview.address.starts_with("127.0.0.1:"));
    for path in [
        "/content/site.toml",
        "/../content/site.toml",
        "/%2e%2e/content/site.toml",
        "/en/nim.md",
    ] {
        assert!(preview.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert_has(&preview.get("/en/nim"), "location: /en/nim/");
    assert!(
        preview
            .request("GET", "/en/nim/", "example.org")
            .starts_with("HTTP/1.1 403")
    );
    assert_has(
        &preview.request("PUT", "/en/nim/", "localhost"),
        "HTTP/1.1 405",
    );
    let port = preview.address.rsplit(':').next().unwrap();
    site.run(&format!("serve --port {port}"))
        .exits(2)
        .says(&format!("port {port} is in use"))
        .says("--port");
}

#[cfg(unix)]
#[test]
fn a_command_runs_again_for_its_script_or_module_but_not_for_prose() {
    let site = Site::new(&["en"]);
    site.write(
        "tools/count.sh",
        "echo run >> runs.log\necho '{\"n\": 5}'\n",
    );
    site.write(
        "content/modules/a.toml",
        "command = [\"sh\", \"../../tools/count.sh\"]\n",
    )
    .write("content/en/a.md", "first {{ n }}\n");
    let preview = Preview::start(&site, "--allow-commands");
    let runs = || site.read("content/modules/runs.log").lines().count();
    site.edit("content/en/a.md", "first", "second");
    preview.shows("/en/a/", "second 5");
    assert_eq!(runs(), 1);
    site.edit("tools/count.sh", "5", "6");
    preview.shows("/en/a/", "second 6");
    let before = runs();
    site.write(
        "content/modules/a.toml",
        site.read("content/modules/a.toml") + "category = \"fresh\"\n",
    );
    preview.shows("/en/a/", "Fresh");
    assert!(runs() > before);
}

#[test]
fn a_site_whose_folder_was_replaced_is_still_followed() {
    let site = Site::new(&["en"]);
    site.write("content/en/a.md", "# A\n\nfirst\n");
    let preview = Preview::start(&site, "");
    preview.shows("/en/a/", "first");
    let (settings, away) = (site.read("content/site.toml"), Site::blank());
    std::fs::rename(site.path(""), away.path("old")).unwrap();
    site.write("content/site.toml", settings);
    for word in ["second", "third", "fourth"] {
        site.write("content/en/a.md", format!("# A\n\n{word}\n"));
        preview.shows("/en/a/", word);
    }
}

#[test]
fn polling_sees_saves_new_folders_and_files_outside_content() {
    let site = Site::new(&["en"]);
    site.write("content/en/a.md", "# A\n\n{{#include ../../parts/Ü.txt}}\n");
    let preview = Preview::start(&site, "--poll");
    preview.shows("/en/a/", "there is no file");
    for word in ["first", "second"] {
        site.write("parts/Ü.txt", word);
        preview.shows("/en/a/", &format!("<p>{word}</p>"));
    }
    site.write("static/new/b.txt", "third");
    preview.shows("/new/b.txt", "third");
}
