//! Makes links of bare addresses, and of the short names of a repository's things: `#12`, `cups/pots#12`, `@name`.

use regex::{Captures, Regex};

use crate::base::text::has_byte;
use crate::document::dialect::inlines::{Found, Inlines, replace};
use crate::document::dialect::mkdocs::extensions::Extension;
use crate::document::dialect::{Dialect, github};
use crate::document::tree::{Kind, Node, Target, walk_mut};

/// A provider's name and host, and its words in the address of a pull request and of a commit.
const PROVIDERS: [[&str; 4]; 3] = [
    ["github", "github.com", "pull", "commit"],
    ["gitlab", "gitlab.com", "merge_requests", "commit"],
    ["bitbucket", "bitbucket.org", "pull-requests", "commits"],
];

const MAIL: &str = r"(?i-u)(?<mail>[-+\w][-+\w.]*@(?:[-\w]+\.)+[-\w]*[a-z])\b";
const SHORTHAND: &str = r"(?x-u)
    (?: (?:(?<user>[-\w]+)/)? (?<repo>[-.\w]*\w) )? (?: (?<sign>[\#!?])(?<id>[1-9]\d*) | (?<at>@)?(?<hash>[a-f\d]{40}) )\b
    | @(?<name>[a-zA-Z\d](?:[-\w]*\w)?(?:/[-.\w]*\w)?)";
const ADDRESS: &str = r"(?x-u)^https?://(?:www\.)?(?<host>[.\w]+)/(?<user>[-.\w]+)(?:/(?<repo>[-.\w]+)
    (?:/(?:-/)?(?<kind>[-\w]+)/(?<id>[a-f\d]+))?)?/?$";

#[derive(Clone)]
struct Repository {
    provider: [&'static str; 4],
    user: String,
    repo: String,
    /// Every number is shown with `#`, that of a pull request too.
    has_one_sign: bool,
}

pub(in super::super) fn magiclink(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let text = |option: &str| extension.options[option].as_str().unwrap_or_default();
    let provider = PROVIDERS.into_iter().find(|it| it[0] == text("provider"));
    let own = Repository {
        provider: provider.unwrap_or(PROVIDERS[0]),
        user: text("user").into(),
        repo: text("repo").into(),
        has_one_sign: extension.is_on("normalize_issue_symbols", false),
    };
    let is_on = |option| extension.is_on(option, false);
    let (shortens, hides_protocol) = (is_on("repo_url_shortener"), is_on("hide_protocol"));
    let compile = |pattern: &str| Regex::new(pattern).expect("the pattern is valid");
    let has_shorthand = is_on("repo_url_shorthand");
    let names = match has_shorthand {
        true => compile(&format!("(?:{MAIL})|(?:{SHORTHAND})")),
        false => compile(MAIL),
    };
    let address = shortens.then(|| compile(ADDRESS));
    extension.is_partly_read =
        is_on("social_url_shorthand") || !extension.options["custom"].is_null();
    dialect.inline.push(Box::new(github::addresses));
    dialect.passes.push(Box::new(move |root, _| {
        walk_mut(&mut root.children, &mut |node| {
            if let (Kind::Link(target), [words]) = (&node.kind, &mut *node.children)
                && let Target::External(url) = &**target
                && url == words.text()
            {
                let short = address
                    .as_ref()
                    .and_then(|it| own.shortened(&it.captures(url)?));
                let bare = url.split_once("://").filter(|_| hides_protocol);
                if let Some(text) = short.as_deref().or(bare.map(|it| it.1)) {
                    *words = Node::stand_in(text, words.location.clone(), false);
                }
            }
        });
        let sign = |text: &str| {
            has_byte(text, |it| {
                (it == b'@') | has_shorthand & it.is_ascii_digit()
            })
        };
        replace(root, &sign, &mut |it| own.links(it, &names));
    }));
}

impl Repository {
    fn links(&self, inlines: &Inlines<'_>, names: &Regex) -> Found {
        let link = |found: Captures<'_>| {
            let span = found.get(0)?.range();
            let joins = |c: char| c.is_ascii_alphanumeric() || "@/".contains(c);
            if inlines.in_link || inlines.text[..span.start].ends_with(joins) {
                return None;
            }
            let (url, text) = self.named(&found)?;
            let words = Node::stand_in(&text, inlines.locate(span.clone()), false);
            Some(inlines.node(span, Kind::Link(Target::External(url).into()), vec![words]))
        };
        names
            .captures_iter(&inlines.text)
            .filter_map(link)
            .collect()
    }

    /// Returns the address and the words for a match of `MAIL` or `SHORTHAND`.
    fn named(&self, found: &Captures<'_>) -> Option<(String, String)> {
        let part = |name| found.name(name).map(|it| it.as_str());
        let [provider, host, pull, commit] = self.provider;
        if let Some(mail) = part("mail") {
            return Some((format!("mailto:{mail}"), mail.into()));
        }
        if let Some(name) = part("name") {
            let sign = if name.contains('/') { "" } else { "@" };
            return Some((format!("https://{host}/{name}"), format!("{sign}{name}")));
        }
        let (user, repo) = (
            part("user").unwrap_or(&self.user),
            part("repo").unwrap_or(&self.repo),
        );
        let (sign, id) = (part("sign").unwrap_or("@"), part("id").or(part("hash"))?);
        let kind = match sign {
            "#" => "issues",
            "!" => pull,
            "?" if provider == "github" => "discussions",
            "@" if part("at").is_some() == part("repo").is_some() => commit,
            _ => return None,
        };
        let scope = if provider == "gitlab" { "-/" } else { "" };
        let url = format!("https://{host}/{user}/{repo}/{scope}{kind}/{id}");
        (!user.is_empty() && !repo.is_empty())
            .then(|| (url, self.words(host, user, repo, sign, id)))
    }

    /// Returns the words for a match of `ADDRESS`.
    fn shortened(&self, found: &Captures<'_>) -> Option<String> {
        let part = |name| found.name(name).map(|it| it.as_str());
        let [_, host, pull, commit] = PROVIDERS.into_iter().find(|it| *it[1] == found["host"])?;
        let user = &found["user"];
        let sign = match (part("repo"), part("kind")) {
            (None, _) => return Some(format!("@{user}")),
            (Some(repo), None) => return Some(format!("{user}/{repo}")),
            (_, Some("issues")) => "#",
            (_, Some("discussions")) => "?",
            (_, Some(kind)) if kind == pull => "!",
            (_, Some(kind)) if kind == commit => "@",
            _ => return None,
        };
        Some(self.words(host, user, &found["repo"], sign, &found["id"]))
    }

    /// Leaves out the user and the repository where they are the project's own.
    fn words(&self, host: &str, user: &str, repo: &str, sign: &str, id: &str) -> String {
        let place = match host == self.provider[1] && user == self.user {
            true if repo == self.repo => String::new(),
            true => repo.into(),
            false => format!("{user}/{repo}"),
        };
        let hash = &id[..id.len().min(7 + usize::from(host == "gitlab.com"))];
        match sign {
            "@" if place.is_empty() => hash.into(),
            "@" => format!("{place}@{hash}"),
            _ => format!("{place}{}{id}", if self.has_one_sign { "#" } else { sign }),
        }
    }
}
