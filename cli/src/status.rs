//! From a command's result to a message and an exit status.

use std::process::ExitCode;
use std::{fmt, io};

use gpuspec::capture;

use crate::pager;

pub const HELP: &str = "Exit status: 0 for a whole file, 1 for a damaged one or a difference, 2 for a wrong call.";

/// Status 1 with no message, as the output has said it all.
#[derive(Debug)]
pub struct Differs;

impl fmt::Display for Differs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the inputs differ")
    }
}

impl std::error::Error for Differs {}

/// The error of a wrong call.
pub fn usage(message: impl Into<String>) -> anyhow::Error {
    capture::Error::Usage(message.into()).into()
}

pub fn of(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let io_error = match error.downcast_ref() {
        Some(capture::Error::Io(error)) => Some(error),
        _ => error.chain().find_map(|cause| cause.downcast_ref::<io::Error>()),
    };
    if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    if !error.is::<Differs>() {
        say(format_args!("{error:#}"));
    }
    let is_usage = matches!(error.downcast_ref(), Some(capture::Error::Usage(_)))
        || error.downcast_ref().is_some_and(gpuspec::input::Error::is_usage);
    ExitCode::from(if is_usage { 2 } else { 1 })
}

/// Writes a line to standard error.
pub fn say(message: impl fmt::Display) {
    pager::say(format!("gpuspec: {message}"));
}
