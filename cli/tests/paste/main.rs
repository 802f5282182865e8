//! Pasted text. `tools.txt` has the output of the real tools; the other texts are written in their forms.

#[path = "../common/mod.rs"]
mod common;
mod files;
mod forms;
mod properties;
mod readings;

use gpuspec::input::{Input, Paste, WordForm};

/// Reads a text for a format whose streams start as PM4's do.
fn read(text: &str) -> Paste {
    let could_start = |word: u64| word >> 30 >= 2;
    read_as(text, WordForm { could_start: Some(&could_start), format: Some(&gpuspec::pm4::FORMAT), ..WordForm::LE32 })
}

fn read_as(text: &str, words: WordForm<'_>) -> Paste {
    Input::new("-", std::io::Cursor::new(text.to_owned())).unwrap().read_paste(words).unwrap()
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
