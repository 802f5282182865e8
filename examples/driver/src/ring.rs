//! The words that a GPU reads.

/// Memory that fills from its start. A real ring would wrap, and ring a doorbell.
pub struct Ring<'m> {
    memory: &'m mut [u32],
    tail: usize,
}

impl<'m> Ring<'m> {
    pub fn new(memory: &'m mut [u32]) -> Self {
        Self { memory, tail: 0 }
    }

    /// Has `fill` write to the free words and say how many it used. If it fails, the GPU sees none of them.
    pub fn submit<E>(&mut self, fill: impl FnOnce(&mut [u32]) -> Result<usize, E>) -> Result<(), E> {
        self.tail += fill(&mut self.memory[self.tail..])?;
        Ok(())
    }

    pub fn submitted(&self) -> &[u32] {
        &self.memory[..self.tail]
    }
}
