//! Text that comes out the same each time, and so is worked out once.

use std::boxed::Box;
use std::sync::OnceLock;

use super::template::Writer;

/// What one kind of writer wrote the first time, for it to copy from then on.
#[derive(Clone, Debug, Default)]
pub struct ConstantText(OnceLock<Box<[u8]>>);

impl ConstantText {
    #[inline(always)]
    pub(super) fn write<'w, W: Writer<'w>>(&self, writer: &mut W, fill: impl FnOnce(&mut W)) {
        let text = self.0.get_or_init(|| {
            let hold = writer.out().hold();
            fill(writer);
            writer.out().take_back(hold).into()
        });
        writer.out().bytes(text);
    }
}
