//! Files of any format, as the command line reads and writes them.
//!
//! ```no_run
//! use gpuspec::capture::{Capture, Input, Options};
//!
//! let mut capture = Capture::open(Input::open("trace.aub.zst".as_ref())?, &Options::default())?;
//! for section in &mut capture.sections {
//!     while let Some(frame) = section.next_frame()? {
//!         println!("{} at {}", frame.view.record().label, frame.offset);
//!     }
//! }
//! # Ok::<(), gpuspec::capture::Error>(())
//! ```

mod diff;
mod dump;
mod encode;
mod error;
mod file_format;
mod hooks;
mod options;
mod registers;
mod section;
mod specs;
mod stats;

pub use crate::input::{Input, Whole};
pub use diff::{CommandRecords, Records, check_ignored};
pub use dump::Only;
pub use encode::encode;
pub use error::Error;
pub use file_format::FileFormat;
pub use hooks::{Annotate, Summarise};
pub use options::Options;
pub use section::*;
pub use specs::{LoadSpecs, Specs};
pub use stats::Summary;

use crate::{Engine, Format, Framer, Generation, Reader, Record, Stream};

/// An open file, whose records have not been read yet.
pub struct Capture {
    /// The format of its records.
    pub spec: &'static Format,
    /// The generation that they are read as.
    pub generation: Generation,
    /// The record that repeats, in a format whose files do not say which.
    pub layout: Option<&'static Record>,
    /// The engine that runs its records, in a file that does not say and where it matters.
    pub engine: Option<Engine>,
    /// What the user should know of how the file was read, such as a choice that was made for them.
    pub notes: Vec<String>,
    /// Its streams of records. Most files have one.
    pub sections: Vec<Section>,
    /// Adds what the records mean to a dump.
    pub annotator: Option<Box<dyn Annotate>>,
    /// Adds what the records mean to `stats`.
    pub summariser: Option<Box<dyn Summarise>>,
}

impl Capture {
    /// Opens a file as the format that `options` give, or else that its content or name shows.
    pub fn open(mut input: Input, options: &Options) -> Result<Self, Error> {
        FileFormat::of(&mut input, options)?.open(input, options)
    }

    /// A capture with these sections, and nothing more to say of them.
    pub fn new(spec: &'static Format, generation: Generation, sections: Vec<Section>) -> Self {
        Self {
            spec,
            generation,
            layout: None,
            engine: None,
            notes: Vec::new(),
            sections,
            annotator: None,
            summariser: None,
        }
    }

    /// A file that is one stream, read in chunks.
    pub fn streamed(spec: &'static Format, generation: Generation, input: Input) -> Result<Self, Error> {
        Ok(Self::new(spec, generation, vec![Section::new(Reader::new(framer(spec, generation, None)?, input))]))
    }

    /// A file that is one stream, and is in memory.
    pub fn whole(spec: &'static Format, generation: Generation, file: Whole) -> Result<Self, Error> {
        let reader = Reader::whole(framer(spec, generation, None)?, file.bytes).ended_by(file.failure);
        Ok(Self::new(spec, generation, vec![Section::new(reader)]))
    }

    /// A file in which one record repeats, read in chunks.
    pub fn repeated(
        spec: &'static Format,
        generation: Generation,
        layout: &'static Record,
        input: Input,
    ) -> Result<Self, Error> {
        let section = Section::new(Reader::new(framer(spec, generation, Some(layout))?, input));
        Ok(Self { layout: Some(layout), ..Self::new(spec, generation, vec![section]) })
    }
}

/// The framer for a format's stream, or for a `layout` that repeats.
pub fn framer(spec: &Format, generation: Generation, layout: Option<&'static Record>) -> Result<Framer, Error> {
    if let Some(layout) = layout.filter(|layout| !layout.gens.has(generation)) {
        let choices = crate::describe::generations(spec, layout.gens);
        return Err(Error::Usage(format!("{} exists only in {choices}", layout.name)));
    }
    let stream =
        layout.map(Stream::of).or(spec.stream).ok_or_else(|| Error::Usage(format!("{} needs a layout", spec.name)))?;
    Ok(Framer::new(stream, generation, None))
}
