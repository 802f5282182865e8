//! Random words in random dumps.

use fastrand::Rng;

use crate::{bytes, read};

/// Words that start with a header, and their dump as lines.
fn dump(random: &mut Rng, has_addresses: bool) -> (Vec<u8>, Vec<String>) {
    let count = if random.u8(..100) == 0 { 3000 } else { random.usize(48..120) };
    let rest = (1..count).map(|_| random.u32(..) >> random.choice([0, 0, 16, 31]).unwrap());
    let file = bytes(&Vec::from_iter([0xc000_2f00].into_iter().chain(rest)));
    let (group, width) = (random.choice([1, 4]).unwrap(), random.choice([4, 8, 16, 32]).unwrap());
    let (mark, has_characters) = random.choice([("0x", false), ("", false), ("", true)]).unwrap();
    let prefix = random.choice(["", "> ", "[   12.000345] amdgpu: ", "Jan  4 12:00:01 host app[7]: "]).unwrap();
    let (style, base) = (if has_addresses { random.u8(1..5) } else { 0 }, random.usize(..4096) * 16);

    let line = |(index, row): (usize, &[u8])| {
        let address = base + index * width;
        let label = match style {
            0 => String::new(),
            1 => format!("{address:08x}: "),
            2 => format!("{address:07o} "),
            3 => format!("{address:#x} <ib+{}>:\t", index * width),
            _ => format!("ib[{}] = ", index * width / group),
        };
        let cell = |cell: &[u8]| String::from_iter(cell.iter().rev().map(|byte| format!("{byte:02x}")));
        let cells = Vec::from_iter(row.chunks(group).map(|bytes| format!("{mark}{}", cell(bytes))));
        let shown = row.iter().filter(|_| has_characters);
        let characters =
            String::from_iter(shown.map(|&byte| if (32..127).contains(&byte) { byte.into() } else { '.' }));
        format!("{prefix}{label}{}  {characters}", cells.join(" "))
    };
    let lines = file.chunks(width).enumerate().map(line).collect();
    (file, lines)
}

#[test]
fn a_dump_gives_its_bytes() {
    let mut random = Rng::with_seed(1);
    for round in 0..400 {
        let (file, lines) = dump(&mut random, round % 4 > 0);
        let text = lines.join(random.choice(["\n", "\r\n", "\n\n"]).unwrap());
        let paste = read(&text);
        assert!(paste.flaw.is_none() && paste.notes.is_empty() && paste.bytes == file, "{text}\n{:?}", paste.flaw);
    }
}

#[test]
fn a_lost_row_ends_the_reading_where_it_was() {
    let mut random = Rng::with_seed(2);
    for _ in 0..300 {
        let (file, mut lines) = dump(&mut random, true);
        let lost = random.usize(1..lines.len() - 1);
        lines.remove(lost);
        let paste = read(&lines.join("\n"));
        assert_eq!(paste.flaw.map(|flaw| flaw.line), Some(lost as u64 + 1), "{}", lines.join("\n"));
        assert!(!paste.bytes.is_empty() && file.starts_with(&paste.bytes));
    }
}

#[test]
fn a_stray_letter_never_changes_the_bytes_unannounced() {
    let mut random = Rng::with_seed(3);
    for round in 0..600 {
        let (file, lines) = dump(&mut random, round % 2 == 0);
        let mut text = lines.join("\n");
        text.insert(random.usize(..text.len()), 'z');
        let paste = read(&text);
        // A lone value under another label is taken for a log message, and the note names its line.
        let is_noted = !paste.notes.is_empty() && (paste.bytes == file[4..] || paste.bytes == file[..file.len() - 4]);
        assert!(
            paste.flaw.is_some() || paste.bytes == file || is_noted,
            "{:?}",
            text.lines().find(|line| !lines.contains(&line.to_string()))
        );
    }
}
