//! The examples of the CommonMark specification, which are not part of this repository.

use std::collections::BTreeSet;

use html5gum::{StartTag, Token, Tokenizer};

use crate::support::Site;

/// These examples show that an address without `<` and `>` is no link. We link it, as GitHub does.
const BARE_ADDRESSES: [u64; 3] = [602, 608, 611];

/// Tells whether we add this element: highlighting, the frame of a code block, or the link on a heading.
fn is_addition(tag: &StartTag<()>) -> bool {
    let class = tag
        .attributes
        .get(&b"class"[..])
        .map_or(&[][..], |class| &class[..]);
    class.starts_with(b"hl-") || class == b"code" || class == b"heading-link"
}

/// Tags and text, without what `docs/pages.md` lists as our additions.
fn normalised(html: &str) -> Vec<String> {
    let (mut parts, mut additions) = (vec![String::new()], Vec::new());
    for token in Tokenizer::new(html).flatten() {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let tag = match token {
            Token::StartTag(tag) if is_addition(&tag) => {
                additions.push(tag.name);
                continue;
            }
            Token::EndTag(tag) if additions.pop_if(|name| *name == tag.name).is_some() => continue,
            Token::StartTag(tag) => {
                let kept = tag.attributes.iter().filter(|(name, _)| {
                    !(&name[..] == b"id" && matches!(tag.name[..], [b'h', b'1'..=b'6']))
                });
                format!(
                    "<{}{}>",
                    text(&tag.name),
                    kept.map(|(name, value)| format!(" {}={:?}", text(name), text(value)))
                        .collect::<String>()
                )
            }
            Token::EndTag(tag) => format!("</{}>", text(&tag.name)),
            Token::Comment(comment) => format!("<!--{}-->", text(&comment)),
            Token::String(string) => {
                *parts.last_mut().unwrap() += &text(&string);
                continue;
            }
            _ => continue,
        };
        parts.extend([tag, String::new()]);
    }
    parts
        .into_iter()
        .filter(|part| !part.is_empty() && part != "\n")
        .collect()
}

#[test]
#[ignore = "set COMMONMARK_SPEC to the path of the specification's spec.json"]
fn the_examples_render_as_specified_unless_a_link_check_refuses_them() {
    let examples: Vec<serde_json::Value> =
        serde_json::from_slice(&std::fs::read(std::env::var("COMMONMARK_SPEC").unwrap()).unwrap())
            .unwrap();
    let site = Site::new(&["en"]);
    site.write(
        "content/site.toml",
        site.read("content/site.toml") + "raw_html = true\n",
    )
    .write("templates/page.html", "{{ content }}");
    site.write("templates/home.html", "")
        .write("templates/module.html", "");
    let path = |example: &serde_json::Value| format!("content/en/{}.md", example["example"]);
    for example in &examples {
        site.write(
            &path(example),
            format!(
                "+++\ntitle = \"T\"\n+++\n{}",
                example["markdown"].as_str().unwrap()
            ),
        );
    }
    let mut refused = BTreeSet::new();
    for line in site
        .run("check --message-format json")
        .exits(1)
        .stderr
        .lines()
    {
        let diagnostic: serde_json::Value = serde_json::from_str(line).unwrap();
        assert!(
            diagnostic["code"] == "broken-link" || diagnostic["severity"] == "note",
            "{line}"
        );
        refused.extend(
            (diagnostic["severity"] == "error")
                .then(|| diagnostic["file"].as_str().unwrap().to_owned()),
        );
    }
    // Most of those lead to `/url`. With that on another host, they can be compared too.
    let moved = |text: &serde_json::Value| {
        text.as_str()
            .unwrap()
            .replace("/url", "//example.org/url")
            .replace("/uri", "//example.org/uri")
    };
    for example in examples
        .iter()
        .filter(|example| refused.contains(&path(example)))
    {
        site.write(
            &path(example),
            format!("+++\ntitle = \"T\"\n+++\n{}", moved(&example["markdown"])),
        );
    }
    let still_refused = site.run("check --message-format json").exits(1).stderr;
    let is_refused = |path: &str| {
        still_refused
            .lines()
            .any(|line| line.contains(path) && line.contains("\"error\""))
    };
    let (left_out, compared): (Vec<_>, Vec<_>) = examples
        .iter()
        .partition(|example| is_refused(&path(example)));
    left_out
        .iter()
        .for_each(|example| std::fs::remove_file(site.path(&path(example))).unwrap());
    site.run("build").exits(0);
    let differing = compared.iter().filter_map(|example| {
        let expected = if refused.contains(&path(example)) {
            moved(&example["html"])
        } else {
            example["html"].as_str().unwrap().to_owned()
        };
        let mut rendered = site.read(&format!("public/en/{}/index.html", example["example"]));
        // The template's own final newline.
        rendered.pop();
        if BARE_ADDRESSES
            .iter()
            .any(|number| example["example"] == *number)
        {
            let (before, link) = rendered.split_once("<a href=").unwrap();
            rendered = before.to_owned() + &link.split_once('>').unwrap().1.replace("</a>", "");
        }
        (normalised(&rendered) != normalised(&expected))
            .then(|| format!("{}: {rendered:?} is not {expected:?}\n", example["example"]))
    });
    let differing: String = differing.collect();
    println!(
        "{} examples compared, {} refused for a broken link",
        compared.len(),
        left_out.len()
    );
    assert!(
        compared.len() > left_out.len(),
        "most examples were refused"
    );
    assert!(differing.is_empty(), "{differing}");
}
