//! The time from saving one page to its being served.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const SAVES: usize = 9;

fn is_served(port: u16, word: &str) -> bool {
    let answer = TcpStream::connect(("127.0.0.1", port)).and_then(|mut stream| {
        let mut answer = String::new();
        write!(
            stream,
            "GET /en/page-3/ HTTP/1.0\r\nHost: localhost:{port}\r\n\r\n"
        )?;
        stream.read_to_string(&mut answer).map(|_| answer)
    });
    answer.is_ok_and(|answer| answer.contains(word))
}

fn wait_for(port: u16, word: &str) -> Option<f64> {
    let start = Instant::now();
    while !is_served(port, word) {
        if start.elapsed() > Duration::from_secs(30) {
            return None;
        }
        std::thread::sleep(Duration::from_millis(3));
    }
    Some(start.elapsed().as_secs_f64())
}

/// The median, in seconds. `server` lacks only its `--port`.
pub(crate) fn save_to_served(server: &mut Command, site: &Path) -> f64 {
    let port = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    let mut server = server
        .args(["--port", &port.to_string()])
        .current_dir(site)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let page = site.join("content/en/page-3.md");
    let text = std::fs::read_to_string(&page).unwrap();
    let saves = (0..SAVES).map(|save| {
        wait_for(port, "<h1")?;
        // Uneven pauses, so that a server that looks for changes on a timer is met at every phase of it.
        std::thread::sleep(Duration::from_millis(1000 + 113 * save as u64));
        let word = format!("saved{}", char::from(b'a' + save as u8));
        std::fs::write(&page, format!("{text}\n{word}\n")).ok()?;
        wait_for(port, &word)
    });
    let times: Option<Vec<f64>> = saves.collect();
    server.kill().and_then(|()| server.wait()).unwrap();
    super::median(times.expect("the server shows each save"))
}
