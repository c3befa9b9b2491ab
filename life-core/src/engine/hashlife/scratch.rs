//! The stages of the [recursion](super::resolve), each as a few loops over a whole batch.
//!
//! A stage lists squares, asks about them, and leaves the answers for the next. Squares in two layers are listed one
//! layer after the other, so most stages need not know about layers.

use std::array::from_fn;

use bytemuck::{cast, cast_slice};

use super::base::{self, Batch, RIM};
use super::frame::Frame;
use super::resolve::Job;
use super::streams::Motion;
use super::tables::{Pace, SpareIds, Tables, Task, layers_key};
use crate::budget::bytes_of;
use crate::quadtree::{
    Answer, EMPTY, Id, Leaf, LeafWords, PATCH_LEVEL, Probes, Quad, grid, join_leaves, leaf_entry, leaf_id,
    quad_at, window,
};

/// One thread's scratch space.
#[derive(Default)]
pub(super) struct Scratch {
    /// The answers of the call that has just returned: to `unnamed`, and then to `named`.
    pub(super) answers: Vec<Answer>,
    pub(super) spare: SpareIds,
    /// The squares to ask about that are known by their quarters.
    pub(super) unnamed: Vec<[u64; 2]>,
    /// Those whose id is known, which saves a search.
    pub(super) named: Vec<Id>,
    /// The squares of the batch.
    squares: Vec<Quad>,
    /// The ids of what was last interned.
    ids: Vec<Id>,
    patches: Vec<[LeafWords; 4]>,
    leaves: Vec<LeafWords>,
    probes: Probes,
}

impl Scratch {
    /// Looks the listed squares up, as the questions of a new call.
    pub(super) fn ask(&mut self, tables: &Tables, call: &mut Frame) {
        if call.task.layers() == 2 {
            self.intern_unnamed(tables);
            self.unnamed.clear();
            self.unnamed.extend(pairs(&self.ids).chain(pairs(&self.named)).map(layers_key));
            self.named.clear();
        } else if call.task != Task::STORED {
            self.forget_names(tables);
        }
        let (table, spare) = (tables.of(call.task), self.spare.of(call.task));
        call.answers.resize(self.unnamed.len(), Answer::default());
        table.look_up_all(&self.unnamed, &mut call.answers, &mut call.open, spare, &mut self.probes);
        table.read_all(&self.named, &mut call.answers, &mut call.open);
    }

    fn forget_names(&mut self, tables: &Tables) {
        let branches = tables.branches();
        self.unnamed.extend(self.named.drain(..).map(|id| branches.key(id)));
    }

    fn intern_unnamed(&mut self, tables: &Tables) {
        tables.branches().intern_all(
            &self.unnamed,
            &mut self.ids,
            self.spare.of(Task::STORED),
            &mut self.probes,
        );
    }

    fn intern_leaves(&mut self, tables: &Tables) {
        tables.leaves.intern_all(&self.leaves, &mut self.ids, &mut self.spare.leaves, &mut self.probes);
        self.ids.iter_mut().for_each(|id| *id = leaf_id(*id));
    }

    fn read_squares(&mut self, tables: &Tables, frame: &Frame) {
        let (table, branches) = (tables.of(frame.task), tables.branches());
        let keys = frame.batch.iter().map(|&question| cast::<_, Quad>(table.key(question)));
        self.squares.clear();
        if frame.task.layers() == 1 {
            return self.squares.extend(keys);
        }
        for layer in 0..2 {
            self.squares.extend(keys.clone().map(|layers| cast::<_, Quad>(branches.key(layers[layer]))));
        }
    }

    /// Lists the nine squares of each question: five that straddle its quarters, and those four quarters.
    #[inline(never)]
    pub(super) fn list_nine(&mut self, tables: &Tables, frame: &Frame) {
        self.read_squares(tables, frame);
        let branches = tables.branches();
        self.named.clear();
        self.named.extend_from_slice(self.squares.as_flattened());
        self.named.iter().for_each(|&id| branches.prefetch(id));
        self.unnamed.resize(5 * self.squares.len(), [0; 2]);
        for (five, square) in self.unnamed.as_chunks_mut().0.iter_mut().zip(&self.squares) {
            let grid = grid(from_fn(|at| cast(branches.key(square[at]))));
            *five = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)].map(|(x, y)| cast(quad_at(&grid, x, y)));
        }
    }

    /// Lists the four squares that the answers to each nine make.
    #[inline(never)]
    pub(super) fn list_four(&mut self, layers: usize) {
        self.named.clear();
        self.unnamed.resize(self.answers.len() / 9 * 4 * layers, [0; 2]);
        let mut fours = self.unnamed.as_chunks_mut::<4>().0.iter_mut();
        for layer in (0..2).take(layers) {
            for (grid, four) in nines(&self.answers, layer).zip(&mut fours) {
                *four = from_fn(|at| cast(quad_at(&grid, at % 2, at / 2)));
            }
        }
    }

    /// Answers the listed squares, which are of `level`, with their middles as they are.
    #[inline(never)]
    pub(super) fn take_middles(&mut self, tables: &Tables, level: usize, layers: usize) {
        let unnamed = self.unnamed.len();
        self.forget_names(tables);
        if level == PATCH_LEVEL {
            let middle = |&square| {
                cast::<Leaf, LeafWords>(window(
                    &join_leaves(&cast(leaves_of(tables, cast(square)))),
                    RIM,
                    RIM,
                ))
            };
            self.leaves.clear();
            self.leaves.extend(self.unnamed.iter().map(middle));
            self.intern_leaves(tables);
        } else {
            let branches = tables.branches();
            cast_slice(&self.unnamed).iter().for_each(|&id| branches.prefetch(id));
            for square in &mut self.unnamed {
                let quarters: Quad = cast(*square);
                *square = cast(quad_at(&grid(from_fn(|at| cast(branches.key(quarters[at])))), 1, 1));
            }
            self.intern_unnamed(tables);
        }
        self.answers.clear();
        if layers == 1 {
            self.answers.extend(self.ids.iter().map(|&id| [id, EMPTY]));
        } else {
            self.answers.extend(pairs(&self.ids[..unnamed]).chain(pairs(&self.ids[unnamed..])));
        }
    }

    /// Answers a batch from the answers to its smaller squares.
    #[inline(never)]
    pub(super) fn join(&mut self, tables: &Tables, frame: &Frame) {
        if frame.task == Task::Motion {
            let of_nine = Motion::of_nine(frame.level);
            let of_whole = |grid: [[Id; 3]; 3]| {
                of_nine(&from_fn(|at| Motion::read(tables, grid[at / 3][at % 3]))).into_words()
            };
            self.leaves.clear();
            self.leaves.extend(nines(&self.answers, 0).map(of_whole));
            self.intern_leaves(tables);
        } else {
            self.unnamed.clear();
            for layer in 0..frame.task.layers() {
                let quad = |four: &[Answer; 4]| cast::<Quad, [u64; 2]>(four.map(|answer| answer[layer]));
                self.unnamed.extend(self.answers.as_chunks().0.iter().map(quad));
            }
            self.intern_unnamed(tables);
        }
        self.record(tables, frame);
    }

    /// Answers a batch of the smallest questions from their cells. Two layers become one here.
    #[inline(never)]
    pub(super) fn solve_directly(&mut self, job: &Job, frame: &Frame) {
        let tables = &job.tables;
        self.read_squares(tables, frame);
        self.squares.as_flattened().iter().for_each(|&id| tables.leaves.prefetch(leaf_entry(id)));
        let (first, second) = self.squares.split_at(frame.batch.len());
        self.patches.clear();
        self.patches.extend(first.iter().map(|&square| leaves_of(tables, square)));
        for (both, &square) in self.patches.iter_mut().zip(second) {
            let words = both.as_flattened_mut().iter_mut();
            words.zip(leaves_of(tables, square).as_flattened()).for_each(|(both, word)| *both |= word);
        }
        if let Task::Future(pace) | Task::Layers(pace) = frame.task {
            let generations =
                if pace == Pace::Full { RIM } else { job.step.low_bits(RIM.ilog2() as usize) as usize };
            self.leaves.resize(first.len(), [0; 4]);
            let batch = Batch { patches: &self.patches, futures: &mut self.leaves, touched: &mut [] };
            base::evolve(job.kernel, job.parity, generations, batch);
        } else {
            self.leaves.clear();
            self.leaves.extend(Motion::of_patches(job.kernel, &self.patches).map(Motion::into_words));
        }
        self.intern_leaves(tables);
        self.record(tables, frame);
    }

    /// Gives the batch `ids` for answers. They are those of the first layer, and then any of the second.
    #[inline]
    fn record(&self, tables: &Tables, frame: &Frame) {
        let (table, (first, second)) = (tables.of(frame.task), self.ids.split_at(frame.batch.len()));
        for (at, (&question, &id)) in frame.batch.iter().zip(first).enumerate() {
            table.set_answer(question, [id, second.get(at).copied().unwrap_or(EMPTY)]);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let Self { answers, spare, unnamed, named, squares, ids, patches, leaves, probes: _ } = self;
        let lists =
            bytes_of(answers) + bytes_of(unnamed) + bytes_of(named) + bytes_of(squares) + bytes_of(ids);
        lists + bytes_of(patches) + bytes_of(leaves) + spare.bytes()
    }
}

/// The two layers of each square, from a list of all first layers and then all second ones.
fn pairs(ids: &[Id]) -> impl Iterator<Item = [Id; 2]> {
    let (first, second) = ids.split_at(ids.len() / 2);
    first.iter().zip(second).map(|(&first, &second)| [first, second])
}

/// One layer of the answers to what [`Scratch::list_nine`] listed, as a grid for each question.
#[inline(always)]
fn nines(answers: &[Answer], layer: usize) -> impl Iterator<Item = [[Id; 3]; 3]> {
    let (fives, fours) = answers.split_at(answers.len() / 9 * 5);
    fives.as_chunks::<5>().0.iter().zip(fours.as_chunks::<4>().0).map(move |(five, four)| {
        let [north, west, middle, east, south] = from_fn(|at| five[at][layer]);
        let [nw, ne, sw, se] = from_fn(|at| four[at][layer]);
        [[nw, north, ne], [west, middle, east], [sw, south, se]]
    })
}

#[inline(always)]
fn leaves_of(tables: &Tables, square: Quad) -> [LeafWords; 4] {
    from_fn(|at| tables.leaf(square[at]))
}
