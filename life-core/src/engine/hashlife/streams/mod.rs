//! Streams of spaceships that pass each other: Goucher's StreamLife.
//!
//! Where two streams pass in opposite directions, each pair of offsets is a new square, so HashLife's cost is the
//! product of their lengths. Here a square is two layers, whose cells add up to the real ones. Wherever their
//! [`Motion`]s show that the layers cannot meet, each is advanced alone, and the cost is the sum.
//!
//! ```text
//!     ↘       ↖          ↘                    ↖
//!       ↘       ↖    =     ↘        +           ↖
//!         ↘       ↖          ↘                    ↖
//! ```
//!
//! Elsewhere the recursion takes both layers down together, and the smallest squares merge them into the first. A
//! square that holds nothing but ships going backwards along an axis moves to the second. Which layer a cell is in
//! decides only the speed: the result is exact because layers are kept apart on proof alone.

mod motion;
mod survey;
#[cfg(test)]
mod tests;

pub(super) use motion::Motion;

use motion::Way;

use super::frame::Frame;
use super::scratch::Scratch;
use super::tables::{Tables, Task};
use crate::quadtree::{EMPTY, Id};

fn layers_of(tables: &Tables, task: Task, question: Id) -> [Id; 2] {
    let [first, second, ..] = tables.quad(task, question);
    [first, second]
}

impl Scratch {
    /// Lists the two layers of each question in the batch, side by side.
    pub(super) fn list_layers(&mut self, tables: &Tables, frame: &Frame) {
        self.unnamed.clear();
        self.named.clear();
        self.named.extend(frame.batch.iter().flat_map(|&question| layers_of(tables, frame.task, question)));
    }

    /// Given their motions, lists the layers that can be advanced alone, and returns the task for that. The other
    /// questions leave the batch for now.
    pub(super) fn list_separable(&mut self, tables: &Tables, frame: &mut Frame) -> Task {
        let Task::Layers(pace) = frame.task else { unreachable!("only layers are separated") };
        self.unnamed.clear();
        self.named.clear();
        let mut motions = self.answers.as_chunks::<2>().0.iter();
        frame.batch.retain(|&question| {
            let motions =
                motions.next().expect("two for each question").map(|[id, _]| Motion::read(tables, id));
            let is_separable = motions[0].cannot_meet(motions[1]);
            if is_separable {
                self.named.extend(match layers_of(tables, frame.task, question) {
                    [only, EMPTY] if matches!(motions[0].heading(), Some((_, Way::Backwards))) => {
                        [EMPTY, only]
                    }
                    [EMPTY, only] if matches!(motions[1].heading(), Some((_, Way::Forwards))) => {
                        [only, EMPTY]
                    }
                    layers => layers,
                });
            } else {
                frame.tangled.push(question);
            }
            is_separable
        });
        Task::Future(pace)
    }

    /// Answers the batch with its layers' own futures, and makes a batch of the questions that had left it.
    pub(super) fn overlay(&mut self, tables: &Tables, frame: &mut Frame) {
        for (question, &[[first, _], [second, _]]) in frame.batch.drain(..).zip(self.answers.as_chunks().0) {
            tables.of(frame.task).set_answer(question, [first, second]);
        }
        std::mem::swap(&mut frame.batch, &mut frame.tangled);
    }
}
