//! The contents of a published file. Those that may be large are not held, but written when needed.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use xxhash_rust::xxh3::Xxh3;

use super::{Files, strip_ending, unreadable};
use crate::base::diagnostic::Diagnostic;

/// A file of the site that is larger than this stays on the disk until it is published.
const LARGEST_HELD: u64 = 64 << 10;
const BUFFER_BYTES: usize = 256 << 10;

#[derive(Clone)]
pub(crate) enum Contents {
    /// The preview shares these bytes between one build and the next.
    Held(Arc<[u8]>),
    Streamed(Arc<Stream>),
}

pub(crate) struct Stream {
    source: StreamSource,
    /// The bytes, once somebody has needed them all at once.
    loaded: OnceLock<Vec<u8>>,
}

type Generator = dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync;

enum StreamSource {
    Disk(DiskFile),
    Generated(Box<Generator>),
}

#[derive(PartialEq)]
struct DiskFile {
    /// The path in the site, for messages.
    name: String,
    path: PathBuf,
    stamp: Stamp,
}

/// The size and the time of the last change.
type Stamp = (u64, Option<SystemTime>);

fn stamp(metadata: &Metadata) -> Stamp {
    (metadata.len(), metadata.modified().ok())
}

impl Files {
    /// Returns a file that is published as it is. HTML is always held, since links and search read it.
    pub(crate) fn contents(&self, name: &str) -> Result<Contents, Diagnostic> {
        let path = self.on_disk(name);
        let metadata = File::open(&path)
            .and_then(|file| file.metadata())
            .map_err(|error| unreadable(name, &error))?;
        if metadata.len() <= LARGEST_HELD || strip_ending(name, &["html"]).is_some() {
            return self.bytes(name).map(Contents::from);
        }
        Ok(Contents::streamed(StreamSource::Disk(DiskFile {
            name: name.to_owned(),
            path,
            stamp: stamp(&metadata),
        })))
    }
}

impl Contents {
    /// `generate` must write the same bytes every time.
    pub(crate) fn generated(
        generate: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self::streamed(StreamSource::Generated(Box::new(generate)))
    }

    fn streamed(source: StreamSource) -> Self {
        let loaded = OnceLock::new();
        Self::Streamed(Arc::new(Stream { source, loaded }))
    }

    /// Returns the bytes if they are in memory, as those of every HTML file are.
    pub(crate) fn held(&self) -> Option<&[u8]> {
        match self {
            Self::Held(bytes) => Some(bytes),
            Self::Streamed(stream) => stream.loaded.get().map(Vec::as_slice),
        }
    }

    /// Fails with `InvalidData` if a file on the disk is no longer the one that the build saw.
    pub(crate) fn write_to(&self, writer: &mut dyn Write) -> io::Result<()> {
        let stream = match self {
            Self::Held(bytes) => return writer.write_all(bytes),
            Self::Streamed(stream) => stream,
        };
        if let Some(bytes) = stream.loaded.get() {
            return writer.write_all(bytes);
        }
        let mut buffered = BufWriter::with_capacity(BUFFER_BYTES, writer);
        match &stream.source {
            StreamSource::Disk(file) => file.copy_to(&mut buffered)?,
            StreamSource::Generated(generate) => generate(&mut buffered)?,
        }
        buffered.flush()
    }

    pub(crate) fn write_file(&self, path: &Path) -> io::Result<()> {
        self.write_to(&mut File::create(path)?)
    }

    /// Returns all the bytes, without keeping them.
    pub(crate) fn read(&self) -> io::Result<Cow<'_, [u8]>> {
        if let Some(bytes) = self.held() {
            return Ok(Cow::Borrowed(bytes));
        }
        let mut bytes = Vec::new();
        self.write_to(&mut bytes)?;
        Ok(Cow::Owned(bytes))
    }

    /// Returns all the bytes, and keeps them from now on.
    pub(crate) fn load(&self) -> io::Result<&[u8]> {
        match (self, self.read()?) {
            (Self::Streamed(stream), Cow::Owned(bytes)) => Ok(stream.loaded.get_or_init(|| bytes)),
            _ => Ok(self.held().unwrap_or_default()),
        }
    }

    /// Loads a file that is still on the disk, so that later changes there do not matter.
    pub(crate) fn detach(&self) -> Result<(), Diagnostic> {
        if self.disk_file().is_some() {
            self.load().map_err(|error| self.failure(&error))?;
        }
        Ok(())
    }

    pub(crate) fn into_bytes(self) -> Result<Vec<u8>, Diagnostic> {
        let bytes = self.read().map_err(|error| self.failure(&error))?;
        Ok(bytes.into_owned())
    }

    pub(crate) fn hash(&self) -> Result<u64, Diagnostic> {
        let mut hasher = Xxh3::new();
        self.write_to(&mut hasher)
            .map_err(|error| self.failure(&error))?;
        Ok(hasher.digest())
    }

    fn failure(&self, error: &io::Error) -> Diagnostic {
        unreadable(self.disk_file().map_or("", |file| &file.name), error)
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let is_same_file = self.disk_file().is_some() && self.disk_file() == other.disk_file();
        is_same_file
            || matches!((self.read(), other.read()), (Ok(ours), Ok(theirs)) if ours == theirs)
    }

    fn disk_file(&self) -> Option<&DiskFile> {
        match self {
            Self::Streamed(stream) => match &stream.source {
                StreamSource::Disk(file) => Some(file),
                StreamSource::Generated(_) => None,
            },
            Self::Held(_) => None,
        }
    }
}

impl From<Vec<u8>> for Contents {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Held(bytes.into())
    }
}

impl DiskFile {
    fn copy_to(&self, writer: &mut impl Write) -> io::Result<()> {
        let mut file = File::open(&self.path).map_err(|_| self.changed())?;
        self.check(&file)?;
        io::copy(&mut file, writer)?;
        self.check(&file)
    }

    fn check(&self, file: &File) -> io::Result<()> {
        if stamp(&file.metadata()?) == self.stamp {
            Ok(())
        } else {
            Err(self.changed())
        }
    }

    fn changed(&self) -> io::Error {
        let message = format!("{} changed during the build", self.name);
        io::Error::new(io::ErrorKind::InvalidData, message)
    }
}
