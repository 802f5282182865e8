//! Each form gives its bytes, and what is ambiguous gives its line.

use gpuspec::input::{ByteOrder, WordForm};

use crate::{bytes, read, read_as};

const WORDS: [u32; 4] = [0xc000_2f00, 0x40, 0xc000_4600, 0x407];

#[test]
fn the_output_of_each_tool_gives_the_file() {
    let file = [&bytes(&WORDS)[..], &[0; 80], b"# /* a:1 |>  =//", b"beef cafe"].concat();
    let runs = Vec::from_iter(include_str!("tools.txt").split("$ ").skip(1));
    assert_eq!(runs.len(), 17);
    for run in runs {
        let paste = read(&format!("$ {run}"));
        assert_eq!((&paste.flaw, &paste.bytes), (&None, &file), "{run}");
    }
}

#[test]
fn debuggers_logs_and_source_code_give_the_same_words() {
    for text in [
        "(gdb) x/4wx ib\n0x7ff0 <a::ib>:\t0xc0002f00\t0x00000040\n0x7ff8 <a::ib+8>:\t0xc0004600\t0x00000407\n(gdb)",
        "0x7ff0:\t0x2f00\t0xc000\t0x0040\t0x0000\t0x4600\t0xc000\t0x0407\t0x0000",
        "0x7ff0:\t0x00000040c0002f00\t0x00000407c0004600",
        "$1 = {0xc0002f00, 0x40, 0xc0004600, 0x407}",
        "(lldb) x ib\n0x100008000: 00 2f 00 c0 40 00 00 00 00 46 00 c0 07 04 00 00  ./..@....F......",
        "0:000> dd ib L4\n00007ff6`00001000  c0002f00 00000040 c0004600 00000407",
        "00007ff6`00001000  00 2f 00 c0 40 00 00 00-00 46 00 c0 07 04 00 00  ./..@....F......",
        "00007ff6`00001000  00000040`c0002f00 00000407`c0004600",
        "[ 1.5] ib: 00000000: c0002f00 00000040\n[ 1.5] usb 1-1: new device\n[ 1.6] ib: 00000008: c0004600 00000407",
        "[ 1.5] data00000000: 00 2f 00 c0 40 00 00 00  ./..@...\n[ 1.5] data00000008: 00 46 00 c0 07 04 00 00  .F......",
        "ib: c0002f00 00000040\nib: c0004600 00000407\nFAULT_STATUS:0x00000000",
        "[0000] c0002f00 00000040\n[0008] c0004600 00000407",
        "0x00001000  0xc0002f00\n0x00001004  0x00000040\n0x00001008  0xc0004600\n0x0000100c  0x00000407",
        "     1\tc0002f00 00000040\n     2\tc0004600 00000407",
        "ib[   8]=0xc0002f00\nib[   9]=0x00000040\nib[  10]=0xc0004600\nib[  11]=0x00000407",
        "DW0=0xc0002f00 DW1=0x00000040 DW2=0xc0004600 DW3=0x00000407",
        "header: 0xc0002f00\ncount: 0x40\nsecond header: 0xc0004600\nevent: 0x407",
        "[ 1.5] my ib c0002f00 00000040 c0004600\n[ 1.6] my ib 00000407",
        "ib: 00000000  00 2f 00 c0 40 00 00 00  00 46 00 c0 07 04 00 00  |./..@....F......|\nib: 00000010",
        "  1\t00000000: 002f 00c0 4000 0000  ./..@...\n  2\t00000008: 0046 00c0 0704 0000  .F......",
        "0000: 002f 00c0 4000 0000  ./..@...\n0008: 0046 00c0 0704 0000  .F...... <- here",
        "IB: c0002f00 00000040\nc0004600 00000407",
        "0x10: 0xc0002f00: A\n0x14: HEAD 0x00000040: size: 0x1\nBad length\n0x18: 0xc0004600: B\n0x1c: 0x00000407: 1",
        "```text\nc0002f00\u{a0}40 # first\n\nc0004600 407\n```\nA guess: it hangs",
        "002f00c0\n40000000\n004600c0\n07040000",
        "static const uint32_t ib[4] =\n{\n  0xc0002f00UL, 64, /* 0x1,\n 0x2, */\n  0xC000'4600u, 1031 // 5\n};",
        "int ib[] = { 0xc0002f00,\n#if 0\n#ifdef A\n1,\n#endif\n2,\n#else\n64,\n#endif\n0xc0004600, 0x407 };",
        "let ib: [u32; 4] = [0xc000_2f00, 64_u32, 0xc000_4600, 0x407];",
        "let ib = vec![\n0u8, 47, 0, 192, 64, 0, 0, 0, 0, 70, 0, 192, 7, 4, 0, 0,\n];",
        "std::vector<uint64_t> ib{0x40c0002f00, 0x407c0004600};",
        "ib = [3221237504, 64, 3221243392, 1031]  # words",
        "[0, 47, 0, 192, 64, 0, 0, 0, 0, 70, 0, 192, 7, 4, 0, 0]",
        "['0xc0002f00', '0x40', '0xc0004600', '0x407']",
        "[c0002f00, 40, c0004600, 407]",
        "The range [1, 2]\n0xc0002f00, 64,\n0xc0004600, 1031,\nThanks,",
    ] {
        let paste = read(text);
        assert_eq!((paste.flaw, paste.bytes), (None, bytes(&WORDS)), "{text}");
    }
}

#[test]
fn what_is_ambiguous_or_incomplete_is_refused_at_its_line() {
    for (text, words, line, cause) in [
        ("0x7f00: 0xc0002f00 0x00000040\n0x7f40: 0xc0004600 0x00000407", 2, 2, "`0x7f40` does not run on"),
        ("0x7f00: 0xc0002f00 0x00000040\n0x7f00: 0xc0002f00 0x00000040", 2, 2, "does not run on"),
        ("ib[0]=0xc0002f00\nib[1]=0x00000040\nib[3]=0x00000407", 2, 3, "`3` does not run on"),
        ("0x7f00: 0xc0002f00 0x00000040\n0x7f08: ???????? ????????", 2, 2, "not in the form"),
        ("0x7f00: 0xc0002f00\n0x7f04: 0x00000040\n0xc0004600", 2, 3, "not in the form"),
        ("0x7f00: 0xc00z2f00 0x00000040\n0x7f08: 0xc0004600 0x00000407", 0, 1, "`0xc00z2f00`"),
        ("c0002f00 00000040\n*", 2, 2, "`*`"),
        ("0000000 c0002f00 00000040\n*\n0000100", 2, 3, "octal"),
        ("000000 c0002f00 00000040\n*\nfffffff0", 2, 3, "at most 64 MiB"),
        ("c0002f00 00000040\n[snip]\nc0004600 00000407", 2, 2, "between rows"),
        ("c0002f00 00000040\nc0004600 00000407\nc0004600 0000", 4, 3, "cut short"),
        ("0xc0002f00 64", 0, 1, "decimal or hex"),
        ("0x00001000 0xc0002f00 0x00000040", 0, 1, "offsets"),
        ("header 0xc0002f00\n0x00000040", 0, 1, "first word"),
        ("2\nc0002f00 00000040", 0, 1, "count"),
        ("0000000 027400 140000 000100 000000\n0000010", 0, 1, "decimal, octal"),
        ("0000000 3221237504         64\n0000010", 0, 1, "decimal, octal"),
        ("   0  47   0 192  64   0   0   0", 0, 1, "decimal, octal"),
        ("c0002f00 00000040\nc0004600 00000\n407 c0004600", 2, 2, "cut short"),
        ("STATUS: 0x00301430\nSTATUS: 0x00301430", 0, 2, "no words"),
        ("ib: c0002f00 00000040\nib: *", 2, 2, "`*`"),
        ("0102 0304 0506 0708", 0, 1, "memory's order"),
        ("0x1 0x2 0x3 0x4", 0, 1, "bytes or words"),
        ("int ib[] = {\n0xc0002f00, 0100,\n};", 1, 2, "octal"),
        ("int ib[] = {\n0xc0002f00, 0x40 | 1,\n};", 2, 2, "`|` is not a plain number"),
        ("int ib[] = {\nPKT3(0x2f, 0), 0x40,\n0xc0004600, 0x407 };", 0, 2, "`PKT3`"),
        ("int ib[] = {\n0xc0002f00,\n#ifdef A\n1,\n#endif\n};", 1, 3, "`#ifdef`"),
        ("int ib[] = {\n0xc0002f00, 0x40,", 2, 2, "does not close"),
        ("int ib[8] = { 0xc0002f00, 0x40 };", 2, 1, "declared with 8"),
        ("int a[] = { 0xc0002f00, 0x40 };\nint b[] = { 1 };", 2, 2, "keep one array"),
        ("uint8_t ib[] = { 0xc0002f00 };", 0, 1, "8 bits"),
        ("ib = [0xc0002f00, 0x40] * 2", 2, 1, "`* 2`"),
        ("c0002f00 00000040\n/* c0004600\n00000407", 2, 2, "`*/`"),
        ("nothing here", 0, 1, "no words"),
    ] {
        let paste = read(text);
        let flaw = paste.flaw.unwrap_or_else(|| panic!("no flaw in {text}"));
        assert!(flaw.line == line && flaw.cause.contains(cause), "{text}\n{flaw}");
        assert_eq!(paste.bytes, bytes(&WORDS[..words]), "{text}");
    }
}

#[test]
fn the_first_address_is_kept_and_other_lines_are_named() {
    let paste = read("My IB\nfrom today\n0x7f00: 0xc0002f00\nnoise\n0x7f04: 0x00000040");
    assert_eq!(paste.address, Some(0x7f00));
    assert_eq!(paste.notes, ["passed over the text in lines 1-2 (from `My IB`), line 4 (`noise`)"]);
    assert_eq!(read("ib[4]=0xc0002f00\nib[5]=0x00000040").address, None);
}

#[test]
fn words_have_the_size_and_order_of_the_format() {
    let words = WordForm { size: 2, order: ByteOrder::Big, ..WordForm::LE32 };
    assert_eq!(read_as("0x1234 0x5", words).bytes, [0x12, 0x34, 0, 5]);
    assert_eq!(read_as("a = [4660, 5]", words).bytes, [0x12, 0x34, 0, 5]);
}
