//! The user's pager, which takes what would go to a terminal.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

static PAGER: Mutex<Pager> = Mutex::new(Pager::Off);

enum Pager {
    Off,
    /// It starts when there is something to show.
    Wanted,
    /// With the messages that wait for its end, as it would hide them.
    Running(Child, Vec<String>),
}

/// Has later output paged, if it goes to a terminal.
pub fn enable() {
    if io::stdout().is_terminal() {
        *pager() = Pager::Wanted;
    }
}

/// Where standard output goes.
pub fn sink() -> Box<dyn Write> {
    if matches!(*pager(), Pager::Off) { Box::new(io::stdout().lock()) } else { Box::new(Paged) }
}

/// Writes a line to standard error, once the pager has ended. If that is closed, there is nobody to tell.
pub fn say(message: String) {
    match &mut *pager() {
        Pager::Running(_, messages) if io::stderr().is_terminal() => messages.push(message),
        _ => _ = writeln!(io::stderr(), "{message}"),
    }
}

/// Waits until the user has left the pager.
pub fn finish() {
    let ended = std::mem::replace(&mut *pager(), Pager::Off);
    if let Pager::Running(mut child, messages) = ended {
        // Waiting closes its input first.
        let _ = child.wait();
        messages.into_iter().for_each(say);
    }
}

fn pager() -> MutexGuard<'static, Pager> {
    PAGER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// As in git, an empty command or `cat` means no pager, and `less` is told to show colours and to quit on a short text.
fn start() -> Option<Child> {
    let chosen = env::var("GPUSPEC_PAGER").or_else(|_| env::var("PAGER")).ok();
    let mut command = match chosen.as_deref().map(str::trim) {
        Some("" | "cat") => return None,
        Some(line) => {
            let mut shell = Command::new("sh");
            shell.args(["-c", line]);
            shell
        }
        None => Command::new("less"),
    };
    command.env("LESS", env::var_os("LESS").unwrap_or_else(|| "FRX".into())).stdin(Stdio::piped()).spawn().ok()
}

struct Paged;

impl Write for Paged {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut pager = pager();
        if matches!(*pager, Pager::Wanted) {
            *pager = start().map_or(Pager::Off, |child| Pager::Running(child, Vec::new()));
        }
        match &mut *pager {
            Pager::Running(Child { stdin: Some(input), .. }, _) => input.write(bytes),
            _ => io::stdout().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
