//! A plain web server under a path prefix, and a reader who follows every link.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};

use html5gum::{DefaultEmitter, Token, Tokenizer};
use percent_encoding::percent_decode_str;

use crate::support::Site;

const PREFIX: &str = "/some/prefix/";
const HOST: &str = "https://example.org";

fn serve(files: BTreeMap<String, Vec<u8>>) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<String> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let path = percent_decode_str(head[0].split(' ').nth(1).unwrap())
                .decode_utf8_lossy()
                .into_owned();
            let path = if path.ends_with('/') {
                path + "index.html"
            } else {
                path
            };
            let file = path.strip_prefix(PREFIX).and_then(|path| files.get(path));
            write!(
                stream,
                "HTTP/1.0 {}\r\n\r\n",
                if file.is_some() {
                    "200 OK"
                } else {
                    "404 Not Found"
                }
            )
            .unwrap();
            stream
                .write_all(file.unwrap_or(&files["404.html"]))
                .unwrap();
        }
    });
    address
}

fn get(server: SocketAddr, path: &str) -> (bool, String) {
    let mut stream = TcpStream::connect(server).unwrap();
    write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    (
        answer.starts_with(b"HTTP/1.0 200"),
        String::from_utf8_lossy(&answer).into_owned(),
    )
}

fn attributes(html: &str, names: &[&str]) -> Vec<String> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let tags = Tokenizer::new_with_emitter(html, emitter)
        .flatten()
        .filter_map(|token| {
            if let Token::StartTag(tag) = token {
                Some(tag)
            } else {
                None
            }
        });
    let wanted = tags
        .flat_map(|tag| tag.attributes)
        .filter(|(name, _)| names.iter().any(|wanted| wanted.as_bytes() == &name[..]));
    wanted
        .map(|(_, value)| String::from_utf8_lossy(&value).into_owned())
        .collect()
}

/// As a browser resolves it; `None` for another host.
fn resolve(page: &str, link: &str) -> Option<String> {
    let link = link.strip_prefix(HOST).unwrap_or(link);
    if link.is_empty() || link.contains(':') {
        return link.is_empty().then(|| page.to_owned());
    }
    let mut parts: Vec<&str> = if link.starts_with('/') {
        Vec::new()
    } else {
        page.split('/').collect()
    };
    parts.pop();
    for part in link.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Builds the site for a prefix, and asserts that every link, anchor and asset is there. Gives the pages reached.
pub(crate) fn follow_every_link(site: &Site) -> BTreeSet<String> {
    site.run(&format!("build --base-url {HOST}/some/prefix"))
        .exits(0);
    let server = serve(site.published());
    let lost = format!("{PREFIX}no/such/page/");
    let mut fetched: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let mut waiting = vec![
        (PREFIX.to_owned(), String::new()),
        (lost.clone(), String::new()),
    ];
    while let Some((path, anchor)) = waiting.pop() {
        if !fetched.contains_key(&path) {
            let (found, body) = get(server, &path);
            assert_eq!(found, path != lost, "{path}");
            let links = match path.rsplit('.').next() {
                Some("css") => body
                    .split("url(\"")
                    .skip(1)
                    .map(|rest| rest.split('"').next().unwrap().to_owned())
                    .collect(),
                Some("js") => body
                    .split(" from \"")
                    .skip(1)
                    .map(|rest| rest.split('"').next().unwrap().to_owned())
                    .collect(),
                _ if path.ends_with('/') => attributes(&body, &["href", "src"]),
                _ => Vec::new(),
            };
            for link in &links {
                let (target, anchor) = link.split_once('#').unwrap_or((link, ""));
                waiting.extend(resolve(&path, target).map(|target| {
                    (
                        target,
                        percent_decode_str(anchor).decode_utf8_lossy().into_owned(),
                    )
                }));
            }
            fetched.insert(path.clone(), attributes(&body, &["id"]));
        }
        assert!(
            anchor.is_empty() || fetched[&path].contains(&anchor),
            "{path}#{anchor}"
        );
    }
    fetched
        .into_keys()
        .filter(|path| path.ends_with('/') && *path != lost)
        .map(|path| path[PREFIX.len()..].to_owned())
        .collect()
}
