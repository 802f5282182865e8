//! Names and text that could trip a generator.

const KEYWORDS: &str = "type self Self super crate fn gen async match ref mut dyn try union static const true NULL null \
    macro_rules move loop impl in as box yield";
const PRELUDE: &str = "Option Some None Result Ok Err Vec Box String Default Clone Copy Debug From Into Iterator Sized \
    Send Drop Fn Eq PartialEq Hash AsRef usize str char core std alloc";
const OUR_TYPES: &str = "View Packet PacketValue PacketView Other Gen Engine Format FORMAT Record Field Error Leftovers \
    Generation Owned Ref ViewRef ViewViewMut ViewAt ViewMarked PlainWord PLACES RECORD reg CHECK HAS_FIRST ALL all PLAIN F_O_R_M_A_T A_L_L layout rt packets format testing tests generated";
const OUR_VALUES: &str = "parse parsed as_bytes as_dynamic to_value encode leftovers bytes generation out cursor fixed \
    writer shape packer encoder items value as_view set_index edit offset size count name read write own choose get put append clone fmt eq default from \
    into view gap head first index from_index body surplus reserved fields registers dispatch snapshot is_some as_ref";
const ODD: &str = "3d 3D_STATE 2_2 0x 1e3 9a_9 a A x_ a__b a_1 a1 aB HTTPServer r u v_2 V2 i128 f16";

const DOCS: &[&str] = &[
    "Says \"this\" and 'that' \\ \\n \\u{41}.",
    "```rust\npanic!(\"a doctest\")\n```",
    "~~~\ncompile_error!(\"x\");\n~~~",
    "Text.\n\n    panic!(\"indented code\")\n",
    "*/ } mod x { /* \"# r#\" {0} {}",
    "[link] [`Missing`] [a](b) a[0] <script>alert(1)</script> <T> &amp;",
    "See https://example.com/a_b and `unclosed",
    "1. one\n2. two\n> quote\n# heading\n- item",
    "cr\r tab\t bell\u{7} escape\u{1b}[31m nul\0 \u{2028} \u{feff}",
    "turned \u{202e}around\u{2066} größe 寄存器 🦀",
    "`a` `[b]` `<c>` ` ` \\`",
    "/ // ! !important",
    " ",
];

/// A source of seeded choices.
pub struct Dice(pub fastrand::Rng);

impl Dice {
    pub fn one_in(&mut self, odds: u32) -> bool {
        self.0.u32(..odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())].clone()
    }

    /// One of the words of `choices`.
    pub fn word(&mut self, choices: &'static str) -> &'static str {
        self.pick(&Vec::from_iter(choices.split_whitespace()))
    }

    /// `text` once in `odds`, and otherwise nothing.
    pub fn maybe(&mut self, odds: u32, text: impl FnOnce(&mut Self) -> String) -> String {
        if self.one_in(odds) { text(self) } else { String::new() }
    }

    pub fn name(&mut self) -> &'static str {
        let kind = self.pick(&[KEYWORDS, PRELUDE, OUR_TYPES, OUR_VALUES, OUR_VALUES, ODD]);
        self.word(kind)
    }

    /// Sometimes a `doc` key, with a comma after it.
    pub fn doc(&mut self) -> String {
        let escaped = |character: char| format!("\\U{:08x}", u32::from(character));
        let quoted = |character: char| match character {
            ' '..='~' if !"\"\\".contains(character) => character.into(),
            _ => escaped(character),
        };
        self.maybe(4, |dice| format!("doc: \"{}\", ", dice.pick(DOCS).chars().map(quoted).collect::<String>()))
    }
}
