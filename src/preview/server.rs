//! The preview's HTTP side. It never turns an address into a path on the disk, so it can serve nothing but the built site.

use std::io::{self, Cursor};
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use tiny_http::{Header, Method, Request, Server};

use super::{Preview, Shown};
use crate::base::url;

type Response = tiny_http::Response<Cursor<Vec<u8>>>;

const OK: u16 = 200;
const TEMPORARY_REDIRECT: u16 = 307;
const FORBIDDEN: u16 = 403;
const NOT_FOUND: u16 = 404;
const METHOD_NOT_ALLOWED: u16 = 405;
const INTERNAL_SERVER_ERROR: u16 = 500;

/// How long a page's question "is there a new build?" is left open.
const PATIENCE: Duration = Duration::from_secs(20);
const EMPTY_PAGE: &[u8] =
    b"<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>proofpress</title><body></body></html>";

impl Preview {
    /// Answers each request on a thread of its own, until the program ends.
    pub(crate) fn listen(&self, listener: TcpListener) -> io::Result<()> {
        // Otherwise the end of each answer would wait 40 ms for the browser to acknowledge its start.
        socket2::SockRef::from(&listener).set_tcp_nodelay(true)?;
        let server = Server::from_listener(listener, None).map_err(io::Error::other)?;
        let preview = self.clone();
        let serve = move || {
            for request in server.incoming_requests() {
                let preview = preview.clone();
                // A request that is dropped gets the status 500.
                let _ = thread::Builder::new().spawn(move || {
                    let response = preview.answer(&request);
                    drop(request.respond(response));
                });
            }
        };
        thread::Builder::new().spawn(serve).map(drop)
    }

    fn answer(&self, request: &Request) -> Response {
        let mut headers = request.headers().iter();
        if headers.any(|it| it.field.equiv("host") && !is_loopback(it.value.as_str())) {
            let reason = "The preview answers only at 127.0.0.1 and localhost.\n";
            return respond(FORBIDDEN, "reason.txt", reason.into());
        }
        if !matches!(request.method(), Method::Get | Method::Head) {
            return with_header(
                respond(METHOD_NOT_ALLOWED, "", Vec::new()),
                "allow",
                "GET,HEAD",
            );
        }
        let (address, query, _) = url::split(request.url());
        let body = match address {
            "/.proofpress/reload.js" => include_str!("reload.js").into(),
            "/.proofpress/messages.css" => include_str!("messages.css").into(),
            "/.proofpress/version" => {
                let version = self.version_after(query.trim_start_matches('?'), PATIENCE);
                return respond(OK, "version.txt", version.into());
            }
            _ => return self.shown().answer(address),
        };
        respond(OK, address, body)
    }
}

/// A page elsewhere could point its own host name at loopback, and read the preview.
fn is_loopback(host: &str) -> bool {
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| !port.ends_with(']'))
        .map_or(host, |(name, _)| name);
    ["localhost", "127.0.0.1", "[::1]"].contains(&name)
}

impl Shown {
    fn answer(&self, address: &str) -> Response {
        let Some(site) = &self.site else {
            return self.with_tools(INTERNAL_SERVER_ERROR, EMPTY_PAGE);
        };
        let mut path = url::decode(address.strip_prefix('/').unwrap_or(address));
        if address.ends_with('/') {
            path += "index.html";
        }
        match site.file(&path) {
            Some(page) if path.ends_with(".html") => self.with_tools(OK, &page),
            Some(bytes) => respond(OK, &path, bytes.into_owned()),
            None if site.file(&format!("{path}/index.html")).is_some() => {
                let response = respond(TEMPORARY_REDIRECT, "", Vec::new());
                with_header(response, "location", &format!("{address}/"))
            }
            None => self.with_tools(
                NOT_FOUND,
                site.file("404.html").as_deref().unwrap_or(EMPTY_PAGE),
            ),
        }
    }

    fn with_tools(&self, status: u16, page: &[u8]) -> Response {
        let (before, after) =
            page.split_at(memchr::memmem::rfind(page, b"</body>").unwrap_or(page.len()));
        let Self {
            version, overlay, ..
        } = self;
        let tools = format!(
            r#"{overlay}<link rel="stylesheet" href="/.proofpress/messages.css"><script type="module" src="/.proofpress/reload.js?{version}"></script>"#
        );
        respond(
            status,
            "page.html",
            [before, tools.as_bytes(), after].concat(),
        )
    }
}

fn respond(status: u16, name: &str, body: Vec<u8>) -> Response {
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let kind = if kind.type_() == "text" {
        format!("{kind}; charset=utf-8")
    } else {
        kind.to_string()
    };
    let response = Response::from_data(body).with_status_code(status);
    let response = response.with_chunked_threshold(usize::MAX);
    let response = with_header(response, "content-type", &kind);
    with_header(response, "cache-control", "no-store")
}

fn with_header(mut response: Response, name: &str, value: &str) -> Response {
    if let Ok(header) = Header::from_bytes(name, value) {
        response.add_header(header);
    }
    response
}
