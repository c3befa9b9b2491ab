//! A buffer for writers, whose inner loops only ever append to it.

use std::io::{self, Write};

use super::text::harmless;
use crate::Board;

/// The buffer is passed on once it holds this many bytes, while they are still in the cache.
const SPILL_AT: usize = 1 << 16;

/// Golly reads the end of a line of 10,000 bytes as cells, so longer comments are wrapped.
const LONGEST_COMMENT: usize = 9000;

pub(super) struct Output<'a> {
    bytes: Vec<u8>,
    target: &'a mut dyn Write,
}

impl<'a> Output<'a> {
    pub(super) fn new(target: &'a mut dyn Write) -> Self {
        Self { bytes: Vec::new(), target }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, text: impl AsRef<[u8]>) {
        self.bytes.extend_from_slice(text.as_ref());
    }

    /// Appends the first `length` bytes. Copying all and taking some back needs no branch on the length.
    #[inline(always)]
    pub(super) fn push_first<const N: usize>(&mut self, length: usize, bytes: [u8; N]) {
        let end = self.bytes.len() + length;
        self.bytes.extend_from_slice(&bytes);
        self.bytes.truncate(end);
    }

    #[inline]
    pub(super) fn push_number(&mut self, number: i64) {
        let (start, mut rest) = (self.bytes.len() + usize::from(number < 0), number.unsigned_abs());
        let digits = (rest | 1).ilog10() as usize + 1;
        self.push_first(usize::from(number < 0) + digits, [b'-'; 20]);
        for digit in self.bytes[start..].iter_mut().rev() {
            (*digit, rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
    }

    /// Appends `text` as lines that each start with `mark`, so that it stays a comment whatever it holds.
    pub(super) fn push_comment(&mut self, mark: &str, text: &str) -> io::Result<()> {
        self.push_comment_as(mark, text, harmless)
    }

    /// [`Output::push_comment`], with `safe` in place of each character.
    pub(super) fn push_comment_as(
        &mut self,
        mark: &str,
        text: &str,
        safe: fn(char) -> char,
    ) -> io::Result<()> {
        let mut rest = text.trim_end().chars().map(safe).peekable();
        loop {
            let mut line = String::from(mark);
            while let Some(next) =
                rest.next_if(|next| line.len() + next.len_utf8() <= mark.len() + LONGEST_COMMENT)
            {
                line.push(next);
            }
            self.push(line.trim_end());
            self.push("\n");
            self.spill()?;
            if rest.peek().is_none() {
                return Ok(());
            }
        }
    }

    /// Appends row `y` of `board`, with `marks` for dead and live cells, and `between` between them.
    pub(super) fn push_cells(
        &mut self,
        board: &Board,
        y: usize,
        marks: [u8; 2],
        between: Option<u8>,
    ) -> io::Result<()> {
        let step = 1 + usize::from(between.is_some());
        let (mut left, mut text) =
            ((step * board.width()).saturating_sub(step - 1), [between.unwrap_or(0); 128]);
        for &word in board.row(y) {
            for bit in 0..64 {
                text[step * bit] = marks[(word >> bit & 1) as usize];
            }
            let length = left.min(step * 64);
            self.spill()?;
            self.push_first(length, text);
            left -= length;
        }
        self.spill()
    }

    /// Passes the buffer on if it is full.
    #[inline(always)]
    pub(super) fn spill(&mut self) -> io::Result<()> {
        if self.bytes.len() >= SPILL_AT {
            self.target.write_all(&self.bytes)?;
            self.bytes.clear();
        }
        Ok(())
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.target.write_all(&self.bytes)?;
        self.target.flush()
    }
}
