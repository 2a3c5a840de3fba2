//! The preview's HTTP side. It never turns an address into a path on the disk, so it can serve nothing but the built site.

use std::net::TcpListener;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use tokio::sync::watch::Receiver;

use super::{Preview, Shown};
use crate::base::url;

/// How long a page's question "is there a new build?" is left open.
const PATIENCE: Duration = Duration::from_secs(20);
const EMPTY_PAGE: &[u8] =
    b"<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>proofpress</title><body></body></html>";

impl Preview {
    /// Answers on a thread of its own, until the program ends.
    pub(crate) fn listen(&self, listener: TcpListener) -> std::io::Result<()> {
        let file = |name, text: &'static str| {
            get(async move || respond(StatusCode::OK, name, text.into()))
        };
        let (script, styles) = (include_str!("reload.js"), include_str!("messages.css"));
        let routes = Router::new()
            .route("/.proofpress/reload.js", file("reload.js", script))
            .route("/.proofpress/messages.css", file("messages.css", styles))
            .route("/.proofpress/version", get(next_version))
            .fallback(get(page))
            .with_state(self.0.subscribe());
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        listener.set_nonblocking(true)?;
        let serve =
            async move { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await };
        std::thread::Builder::new()
            .spawn(move || runtime.block_on(serve))
            .map(drop)
    }
}

/// Waits until the version is another than the one in the query.
async fn next_version(State(mut shown): State<Receiver<Shown>>, uri: Uri) -> Response {
    let is_new = |shown: &Shown| Some(shown.version.as_str()) != uri.query();
    let _ = tokio::time::timeout(PATIENCE, async { shown.wait_for(is_new).await.is_ok() }).await;
    let version = shown.borrow().version.clone();
    respond(StatusCode::OK, "version.txt", version.into())
}

async fn page(State(shown): State<Receiver<Shown>>, headers: HeaderMap, uri: Uri) -> Response {
    if !headers
        .get(header::HOST)
        .is_none_or(|host| host.to_str().is_ok_and(is_loopback))
    {
        return (
            StatusCode::FORBIDDEN,
            "The preview answers only at 127.0.0.1 and localhost.\n",
        )
            .into_response();
    }
    let shown = shown.borrow().clone();
    let answer = tokio::task::spawn_blocking(move || shown.answer(uri.path()));
    answer
        .await
        .unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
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
            return self.with_tools(StatusCode::INTERNAL_SERVER_ERROR, EMPTY_PAGE);
        };
        let mut path = url::decode(address.strip_prefix('/').unwrap_or(address));
        if address.ends_with('/') {
            path += "index.html";
        }
        match site.file(&path) {
            Some(page) if path.ends_with(".html") => self.with_tools(StatusCode::OK, &page),
            Some(bytes) => respond(StatusCode::OK, &path, bytes.into_owned()),
            None if site.file(&format!("{path}/index.html")).is_some() => {
                Redirect::temporary(&format!("{address}/")).into_response()
            }
            None => self.with_tools(
                StatusCode::NOT_FOUND,
                site.file("404.html").as_deref().unwrap_or(EMPTY_PAGE),
            ),
        }
    }

    fn with_tools(&self, status: StatusCode, page: &[u8]) -> Response {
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

fn respond(status: StatusCode, name: &str, body: Vec<u8>) -> Response {
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let kind = if kind.type_() == "text" {
        format!("{kind}; charset=utf-8")
    } else {
        kind.to_string()
    };
    (
        status,
        [
            (header::CONTENT_TYPE, kind.as_str()),
            (header::CACHE_CONTROL, "no-store"),
        ],
        body,
    )
        .into_response()
}
