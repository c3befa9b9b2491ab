//! Golly's timeline: several generations in one file, each with a root of its own.
//!
//! ```text
//! #G 2             the generation that was showing
//! #FRAMES 3 0 2^0  how many frames, the first one's generation, and the step between them
//! #FRAME 0 2       frame 0 is node 2
//! ```
//!
//! Golly writes the nodes of the generation that was showing last, but only those that no frame has.

use crate::Int;
use crate::formats::draft::LOG2_LAST_GENERATION;
use crate::formats::error::{Fault, Parsed};
use crate::formats::text::{big_integer, integer, split_word};

#[derive(Default)]
pub(super) struct Timeline {
    first_generation: Int,
    step: Int,
    /// Each frame's number and its root's.
    frames: Vec<(i64, usize)>,
    /// How many nodes stood above the last `#FRAME` line.
    nodes_in_frames: usize,
}

impl Timeline {
    /// Reads what follows `#FRAME` in a line below that many nodes.
    pub(super) fn read_line<'a>(&mut self, text: &'a str, nodes: usize) -> Parsed<'a, ()> {
        if let Some(fields) = text.strip_prefix('S') {
            let (first, rest) = split_word(split_word(fields).1);
            let step = split_word(rest).0;
            let (base, exponent) = step.split_once('^').unwrap_or((step, "1"));
            let (base, exponent) = (count(base)?, integer(exponent)?.unsigned_abs());
            if exponent.saturating_mul(base.bits().max(2) - 1) > LOG2_LAST_GENERATION as u64 {
                return Err(Fault::too_large("this step", LOG2_LAST_GENERATION, step));
            }
            (self.first_generation, self.step) = (count(first)?, base.pow(exponent as u32));
        } else {
            let (frame, rest) = split_word(text);
            let word = split_word(rest).0;
            let root = usize::try_from(integer(word)?).ok().filter(|&root| root <= nodes);
            self.frames
                .push((integer(frame)?, root.ok_or_else(|| Fault::unexpected("an earlier node", word))?));
            self.nodes_in_frames = nodes;
        }
        Ok(())
    }

    /// The root to read in a file of that many nodes, and its generation: the one `showing`, or else the first frame's.
    pub(super) fn root(&self, nodes: usize, showing: &Int) -> (usize, Int) {
        let dated =
            |&(frame, root): &(i64, usize)| (root, &self.first_generation + &self.step * frame.max(0));
        let mut frames = self.frames.iter().filter(|_| nodes == self.nodes_in_frames).map(dated);
        let frame = frames.clone().find(|(_, generation)| generation == showing).or_else(|| frames.next());
        frame.unwrap_or((nodes, showing.clone()))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.frames[..])
    }
}

/// A generation, in which Golly sets off the thousands with commas.
fn count(word: &str) -> Parsed<'_, Int> {
    let number = big_integer(&word.replace(',', ""), LOG2_LAST_GENERATION).ok().filter(|number| *number >= 0);
    number.ok_or_else(|| Fault::unexpected("a generation", word))
}
