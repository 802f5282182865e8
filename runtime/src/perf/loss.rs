//! Data that the GPU or the kernel dropped.

use std::fmt;

use serde::Serialize;

/// What was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lost {
    /// One or more reports. The counters ran on, so the step across them is right.
    Report,
    /// A buffer of reports. The unit was restarted, so the step across it belongs to no context.
    Buffer,
}

/// A record that tells of dropped data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Loss {
    /// What was dropped.
    #[serde(rename = "lost")]
    pub kind: Lost,
    /// The record's offset in the file.
    pub offset: u64,
    /// How many reports come before it.
    pub reports_before: u64,
}

/// The losses in a part of a source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Losses {
    /// How many times reports were lost.
    #[serde(rename = "lost_reports")]
    pub reports: u64,
    /// How many times a buffer was lost.
    #[serde(rename = "lost_buffers")]
    pub buffers: u64,
    /// The first [`Self::MAX_LISTED`] losses.
    #[serde(rename = "losses")]
    pub listed: Vec<Loss>,
}

impl Losses {
    /// Later losses are only counted, which keeps memory bounded.
    pub const MAX_LISTED: usize = 1000;

    /// Whether nothing was lost.
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// How many losses there were.
    pub fn count(&self) -> u64 {
        self.reports + self.buffers
    }

    /// Notes a loss.
    pub fn push(&mut self, loss: Loss) {
        match loss.kind {
            Lost::Report => self.reports += 1,
            Lost::Buffer => self.buffers += 1,
        }
        if self.listed.len() < Self::MAX_LISTED {
            self.listed.push(loss);
        }
    }

    /// Notes later losses.
    pub fn append(&mut self, later: &Self) {
        self.reports += later.reports;
        self.buffers += later.buffers;
        let room = Self::MAX_LISTED - self.listed.len();
        self.listed.extend(later.listed.iter().take(room));
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.kind {
            Lost::Report => "report",
            Lost::Buffer => "buffer",
        };
        write!(f, "{what} lost before report {}, at offset {}", self.reports_before, self.offset)
    }
}
