//! Reads a pipe on a thread of its own, so that the program never waits for us.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::base::limits;

/// How long to wait for a pipe that some process we could not kill still holds open.
pub(super) const GRACE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Captured {
    pub bytes: Vec<u8>,
    total: u64,
}

impl Captured {
    pub(super) fn is_over_limit(&self) -> bool {
        self.total > limits::DATA_BYTES
    }
}

pub(super) struct Capture {
    captured: Arc<Mutex<Captured>>,
    /// This channel disconnects when the reading ends.
    reading: Receiver<()>,
}

impl Capture {
    /// Opens a pipe and starts reading it, up to the limit for data.
    ///
    /// At least the last `keep` bytes are kept.
    pub(super) fn start(keep: usize) -> io::Result<(Self, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let (alive, reading) = mpsc::channel();
        let captured = Arc::<Mutex<Captured>>::default();
        let shared = Arc::clone(&captured);
        thread::Builder::new().spawn(move || {
            drain(reader, &shared, keep);
            drop(alive);
        })?;
        Ok((Self { captured, reading }, writer))
    }

    pub(super) fn is_over_limit(&self) -> bool {
        lock(&self.captured).is_over_limit()
    }

    /// Returns what was read. Call it once the writers are gone.
    pub(super) fn finish(self) -> Captured {
        self.reading.recv_timeout(GRACE).ok();
        std::mem::take(&mut lock(&self.captured))
    }
}

fn lock(captured: &Mutex<Captured>) -> MutexGuard<'_, Captured> {
    captured.lock().unwrap_or_else(PoisonError::into_inner)
}

fn drain(mut pipe: PipeReader, captured: &Mutex<Captured>, keep: usize) {
    let mut chunk = vec![0; 1 << 16];
    loop {
        let size = match pipe.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(size) => size,
        };
        let mut captured = lock(captured);
        captured.total += size as u64;
        if captured.is_over_limit() {
            return;
        }
        let surplus = captured.bytes.len().saturating_sub(keep);
        captured.bytes.drain(..surplus);
        captured.bytes.extend_from_slice(&chunk[..size]);
    }
}
