//! The time from saving one page to its being served.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::measure::median;

const SAVES: u8 = 9;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    Text,
    Title,
}

/// A generator's preview, which stops when this is dropped.
pub(crate) struct Server {
    process: Child,
    port: u16,
    site: PathBuf,
    /// The path of the page that is asked for.
    address: String,
}

impl Server {
    /// `command` lacks only its `--port`.
    pub(crate) fn start(command: &mut Command, site: &Path, address: &str) -> Self {
        let free = TcpListener::bind("127.0.0.1:0").and_then(|listener| listener.local_addr());
        let port = free.unwrap().port();
        let process = command
            .args(["--port", &port.to_string()])
            .current_dir(site)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        Self {
            process,
            port,
            site: site.to_owned(),
            address: address.to_owned(),
        }
    }

    /// Returns the median in seconds. `file` is the page's path in the site.
    pub(crate) fn save_to_served(&self, file: &str, edit: Edit) -> f64 {
        let file = self.site.join(file);
        let text = fs::read_to_string(&file).unwrap();
        let save = |number: u8| {
            self.wait_for("<h1");
            // The pauses are uneven, so that a server that looks for changes on a timer is met at every phase of it.
            std::thread::sleep(Duration::from_millis(1000 + 113 * u64::from(number)));
            let word = format!("{edit:?}{}", char::from(b'a' + number));
            let edited = match edit {
                Edit::Text => format!("{text}\n{word}\n"),
                Edit::Title => text.replacen("title: ", &format!("title: {word} "), 1),
            };
            fs::write(&file, edited).unwrap();
            self.wait_for(&word)
        };
        median((0..SAVES).map(save).collect())
    }

    fn wait_for(&self, word: &str) -> f64 {
        let start = Instant::now();
        while !self.page().is_ok_and(|page| page.contains(word)) {
            assert!(start.elapsed().as_secs() < 30, "{word} is never served");
            std::thread::sleep(Duration::from_millis(3));
        }
        start.elapsed().as_secs_f64()
    }

    fn page(&self) -> std::io::Result<String> {
        let Self { port, address, .. } = self;
        let mut stream = TcpStream::connect(("127.0.0.1", *port))?;
        write!(
            stream,
            "GET {address} HTTP/1.0\r\nHost: localhost:{port}\r\n\r\n"
        )?;
        let mut answer = String::new();
        stream.read_to_string(&mut answer).map(|_| answer)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // A server that has already ended needs no more.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
