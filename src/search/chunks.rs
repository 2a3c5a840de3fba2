//! Cuts the text of the pages into the small files from which the browser makes excerpts.

use std::ops::Range;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::PageText;
use super::format::{self, File};
use super::part::Page;
use crate::files::Contents;

/// A chunk has whole sections, and at most this much text unless one section has more.
const CHUNK_BYTES: usize = 5 << 10;
const AVERAGE_PAGES_IN_SERIES: u64 = 16;

/// The chunks of some pages in a row. An edit renames the files of its series alone.
#[derive(PartialEq, Serialize)]
pub(super) struct Series {
    name: String,
    /// The number of sections in each chunk, packed.
    sections: String,
}

/// Some sections of one page.
struct Stretch {
    address: String,
    text: PageText,
    sections: Range<usize>,
}

pub(super) fn cut(pages: &[Page<'_>], files: &mut Vec<File>) -> Vec<Series> {
    // Where a series ends depends on one address, so that a new page moves no other series.
    let is_last =
        |page: &Page<'_>| xxh3_64(page.address.as_bytes()).is_multiple_of(AVERAGE_PAGES_IN_SERIES);
    let runs = pages.split_inclusive(is_last);
    runs.map(|pages| series(pages, files)).collect()
}

fn series(pages: &[Page<'_>], files: &mut Vec<File>) -> Series {
    let (mut chunks, mut room) = (Vec::<Vec<Stretch>>::new(), 0);
    for page in pages {
        for (at, section) in page.text.sections().iter().enumerate() {
            if section.len() >= room {
                chunks.push(Vec::new());
                room = CHUNK_BYTES;
            }
            room = room.saturating_sub(section.len());
            let last = chunks.len() - 1;
            match chunks[last].last_mut() {
                Some(stretch) if at > 0 => stretch.sections.end += 1,
                _ => chunks[last].push(Stretch {
                    address: page.address.clone(),
                    text: page.text.clone(),
                    sections: at..at + 1,
                }),
            }
        }
    }
    let count = |chunk: &Vec<Stretch>| chunk.iter().map(|it| it.sections.len() as u32).sum();
    let sections = format::pack(chunks.iter().map(count));
    let contents = pages.iter().flat_map(|page| {
        let sections = page.text.sections().iter();
        sections.flat_map(|it| [&page.address, &it.id, &it.heading, &it.text])
    });
    let name = format::name(contents.chain([&sections]));
    for (number, chunk) in chunks.into_iter().enumerate() {
        files.push((format::path("text", &name, number), contents_of(chunk)));
    }
    Series { name, sections }
}

/// The JSON is made only when it is written, so that the site's text is in memory once.
fn contents_of(chunk: Vec<Stretch>) -> Contents {
    Contents::generated(move |writer| {
        let pages = chunk.iter().map(|stretch| {
            let all = stretch.text.sections();
            let sections = all[stretch.sections.clone()].iter();
            let sections = Vec::from_iter(sections.map(|it| [&it.id, &it.heading, &it.text]));
            (&stretch.address, &all[0].heading, sections)
        });
        writer.write_all(&serde_json::to_vec(&Vec::from_iter(pages))?)
    })
}
