//! Gathers enough lines to work out their form, and then reads them in it.

use std::mem;

use super::array::{ArrayForm, ArrayReader};
use super::comments::{Comments, Uncommented};
use super::dump::{DumpReader, Survey, refuse_stray_values};
use super::words::WordForm;
use crate::input::tokens::{excerpt, full_word};
use crate::input::{Error, Input, Whole};
use crate::input::{Line, LineFlaw, Outcome, PassedOver};

/// How much text decides the form.
const SAMPLE: usize = 64 << 10;
/// The most bytes that a text can give.
const MAX_BYTES: usize = 512 << 20;

/// [`Input::read_paste`](crate::input::Input::read_paste) a line at a time, for a caller that also looks for a
/// listing in the lines.
pub struct PasteReader<'a> {
    words: WordForm<'a>,
    comments: Comments,
    stage: Stage,
    bytes: Vec<u8>,
    passed_over: PassedOver,
    last_line: u64,
    flaw: Option<LineFlaw>,
}

enum Stage {
    Gathering { lines: Vec<Gathered>, size: usize },
    Dump(DumpReader),
    Array(ArrayReader),
}

struct Gathered {
    number: u64,
    text: String,
    is_disabled: bool,
}

impl<'a> PasteReader<'a> {
    /// A reader that has seen no line.
    pub fn new(words: WordForm<'a>) -> Self {
        Self {
            words: WordForm { size: words.size.clamp(1, 8), ..words },
            comments: Comments::default(),
            stage: Stage::Gathering { lines: Vec::new(), size: 0 },
            bytes: Vec::new(),
            passed_over: PassedOver::default(),
            last_line: 1,
            flaw: None,
        }
    }

    /// Takes the next line.
    pub fn line(&mut self, line: Line<'_>) {
        if self.flaw.is_some() {
            return;
        }
        self.last_line = line.number;
        let taken = match self.comments.remove(line) {
            Uncommented::Text(text) if text.is_empty() => Ok(()),
            Uncommented::Text(text) => self.take(Line { text: &text, ..line }, false),
            Uncommented::Disabled => self.take(line, true),
        };
        self.flaw = taken.err();
    }

    /// Ends the text.
    pub fn finish(mut self) -> Paste {
        let flaw = self.flaw.take().or_else(|| self.end().err());
        let address = if let Stage::Dump(dump) = &self.stage { dump.address() } else { None };
        Paste { bytes: self.bytes, address, notes: Vec::from_iter(self.passed_over.note()), flaw }
    }

    fn end(&mut self) -> Result<(), LineFlaw> {
        self.settle()?;
        self.comments.finish()?;
        let last = Line { number: self.last_line, text: "" };
        match &self.stage {
            Stage::Dump(dump) => dump.finish()?,
            Stage::Array(array) => array.finish(last)?,
            Stage::Gathering { .. } => {}
        }
        if self.bytes.is_empty() {
            return Err(last.flaw("the text has no words in hex, and is no hex dump, array or known listing"));
        }
        Ok(())
    }

    fn take(&mut self, line: Line<'_>, is_disabled: bool) -> Result<(), LineFlaw> {
        let outcome = match &mut self.stage {
            Stage::Gathering { lines, size } => {
                lines.push(Gathered { number: line.number, text: line.text.to_owned(), is_disabled });
                *size += line.text.len() + 1;
                return if *size < SAMPLE { Ok(()) } else { self.settle() };
            }
            _ if is_disabled => Outcome::PassedOver,
            Stage::Dump(dump) => dump.line(line, &mut self.bytes)?,
            Stage::Array(array) => array.line(line, &mut self.bytes)?,
        };
        if let Outcome::PassedOver = outcome {
            self.passed_over.add(line);
        }
        if self.bytes.len() > MAX_BYTES {
            return Err(line.flaw(format!("a text can give at most {} MiB", MAX_BYTES >> 20)));
        }
        Ok(())
    }

    /// Works out the form of the gathered lines, and reads them. If they have none, they are all a preface.
    fn settle(&mut self) -> Result<(), LineFlaw> {
        let Stage::Gathering { lines, size } = &mut self.stage else { return Ok(()) };
        let gathered = mem::take(lines);
        *size = 0;
        let lines = Vec::from_iter(gathered.iter().filter(|line| !line.is_disabled).map(Gathered::line));
        let survey = Survey::of(&lines, &self.words);
        let (mut first_line, mut has_addresses) = (u64::MAX, false);
        if let Some(form) = ArrayForm::of(&lines, survey.as_ref().map(Survey::first_line), &self.words)? {
            first_line = form.first_line;
            self.stage = Stage::Array(ArrayReader::new(form));
        } else if let Some(survey) = survey {
            let form = survey.form(&self.words)?;
            (first_line, has_addresses) = (form.first_line, form.addresses.is_some());
            self.stage = Stage::Dump(DumpReader::new(form));
        }

        let (preface, rest) = gathered.split_at(gathered.partition_point(|line| line.number < first_line));
        let is_array = matches!(self.stage, Stage::Array(_));
        for line in preface {
            if !line.is_disabled {
                refuse_stray_values(line.line())?;
            }
            if !line.is_disabled && !has_addresses && !is_array && line.number + 1 == first_line {
                self.refuse_first_word(line.line())?;
            }
            self.passed_over.add(line.line());
        }
        rest.iter().try_for_each(|line| self.take(line.line(), line.is_disabled))
    }

    /// With no addresses, nothing shows whether a header in the line above the rows belongs to them.
    fn refuse_first_word(&self, line: Line<'_>) -> Result<(), LineFlaw> {
        let is_header =
            |token: &&str| full_word(token).is_some_and(|word| word != 0 && self.words.starts_with(word.into()));
        match line.text.split(|c: char| !c.is_ascii_alphanumeric()).find(is_header) {
            Some(word) => Err(line.flaw(format!(
                "`{}` may or may not be the first word; remove the line, or the text around the word",
                excerpt(word)
            ))),
            None => Ok(()),
        }
    }
}

impl Gathered {
    fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text }
    }
}

/// What a pasted text holds.
#[derive(Debug, Default)]
pub struct Paste {
    /// All that could be read.
    pub bytes: Vec<u8>,
    /// The address of the first byte, if the rows have addresses.
    pub address: Option<u64>,
    /// What the user should know, such as the lines that were passed over.
    pub notes: Vec<String>,
    /// What ended the reading early. A text with no values has one.
    pub flaw: Option<LineFlaw>,
}

impl From<Paste> for Whole {
    fn from(paste: Paste) -> Self {
        Self { bytes: paste.bytes, failure: paste.flaw.map(std::io::Error::other) }
    }
}

impl Input {
    /// Reads text as a hex dump, an array or bare words.
    pub fn read_paste(self, words: WordForm<'_>) -> Result<Paste, Error> {
        let mut reader = PasteReader::new(words);
        let failure = self.for_each_line(|line| reader.line(line))?;
        let paste = reader.finish();
        Ok(Paste { flaw: failure.or(paste.flaw), ..paste })
    }
}
