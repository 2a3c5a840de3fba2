//! A program that is given its input piece by piece, and whose two streams are read as one, as in a terminal.

use std::io::{self, PipeWriter, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::POLL;
use super::capture::GRACE;
use super::process_group::ProcessGroup;

/// Dropping it kills the program and all that it started.
pub(crate) struct Session {
    /// This is absent once the program has ended.
    group: Option<ProcessGroup>,
    input: Option<PipeWriter>,
    chunks: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

/// What is left of the limits on time and output.
pub(crate) struct Allowance {
    pub deadline: Instant,
    pub bytes: usize,
}

/// Why the reading stopped.
pub(crate) enum Stop {
    /// The program printed the marker, and this after it on the same line.
    Marker(String),
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
}

impl Session {
    pub(crate) fn start(mut command: Command, takes_input: bool) -> io::Result<Self> {
        let (mut reader, writer) = io::pipe()?;
        let (stdin, input) = takes_input.then(io::pipe).transpose()?.unzip();
        command
            .stdin(stdin.map_or_else(Stdio::null, Stdio::from))
            .stdout(writer.try_clone()?)
            .stderr(writer);
        let group = Some(ProcessGroup::spawn(command)?);
        let (sender, chunks) = mpsc::sync_channel(16);
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            loop {
                match reader.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Ok(size @ 1..) if sender.send(chunk[..size].to_vec()).is_ok() => {}
                    _ => return,
                }
            }
        })?;
        Ok(Self {
            group,
            input,
            chunks,
            unread: Vec::new(),
        })
    }

    /// A program that has ended takes no input, and `read` then tells of its end.
    pub(crate) fn send(&mut self, text: &str) {
        if let Some(input) = &mut self.input {
            input.write_all(text.as_bytes()).ok();
        }
    }

    /// Returns what the program prints before `marker`, or before its end.
    pub(crate) fn read(
        &mut self,
        marker: &str,
        left: &mut Allowance,
    ) -> io::Result<(Vec<u8>, Stop)> {
        let (mut searched, mut status) = (0, None);
        let stop = loop {
            let found = memchr::memmem::find(&self.unread[searched..], marker.as_bytes());
            if let Some(start) = found.map(|at| searched + at) {
                if let Some(length) = memchr::memchr(b'\n', &self.unread[start..]) {
                    let rest = self.unread.split_off(start + length + 1);
                    let mut printed = std::mem::replace(&mut self.unread, rest);
                    let line = printed.split_off(start);
                    let after = String::from_utf8_lossy(&line[marker.len()..]);
                    let Some(bytes) = left.bytes.checked_sub(printed.len()) else {
                        break Stop::TooMuchOutput;
                    };
                    left.bytes = bytes;
                    return Ok((printed, Stop::Marker(after.trim().to_owned())));
                }
            } else {
                searched = self.unread.len().saturating_sub(marker.len());
            }
            if self.unread.len() > left.bytes {
                break Stop::TooMuchOutput;
            }
            if status.is_none() && Instant::now() >= left.deadline {
                break Stop::TimedOut;
            }
            let patience = if status.is_some() { GRACE } else { POLL };
            match (self.chunks.recv_timeout(patience), status) {
                (Ok(chunk), _) => self.unread.extend(chunk),
                (Err(_), Some(status)) => break Stop::Exited(status),
                (Err(RecvTimeoutError::Disconnected), None) => {
                    thread::sleep(Duration::from_micros(200))
                }
                (Err(RecvTimeoutError::Timeout), None) => {}
            }
            if let Some(group) = &mut self.group
                && let Some(ended) = group.try_wait()?
            {
                // This kills its children, which closes the pipe.
                (self.group, status) = (None, Some(ended));
            }
        };
        self.group = None;
        Ok((std::mem::take(&mut self.unread), stop))
    }
}
