//! The objects that soups left behind, and adding such counts up.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::{Board, Rule};

/// One of the random 16×16 soups of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Soup {
    /// The search's seed.
    pub seed: u64,
    /// The soup's number in that search.
    pub index: u64,
}

impl Soup {
    /// The side of every soup.
    pub const SIDE: usize = 16;

    /// The seed with which [`Board::soup`] makes it at a density of one half.
    ///
    /// ```
    /// let soup = life_core::analysis::Soup { seed: 1, index: 42 };
    /// assert_eq!(soup.board_seed(), 42);
    /// assert_eq!(soup.board(), life_core::Board::soup(16, 16, 0.5, 42));
    /// ```
    pub fn board_seed(self) -> u64 {
        // Multiples of an irrational number keep searches far apart. Search 1 counts from 0, so that its soups
        // are easy to type, and the others start below 2^52, where every JSON reader is still exact.
        const FRACTION_OF_ROOT_TWO: u64 = 0x6a09_e667_f3bc_c909;
        (self.seed.wrapping_sub(1).wrapping_mul(FRACTION_OF_ROOT_TWO) >> 12).wrapping_add(self.index)
    }

    /// Its cells.
    pub fn board(self) -> Board {
        Board::soup(Self::SIDE, Self::SIDE, 0.5, self.board_seed())
    }
}

/// Consecutive soups of one search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The search's seed.
    pub seed: u64,
    /// The soups' numbers.
    pub soups: Range<u64>,
}

/// How often something turned up, and where first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// How often.
    pub count: u64,
    /// The first soup that makes it.
    pub sample: Soup,
}

impl Tally {
    pub(super) fn plus(self, other: Self) -> Self {
        Self { count: self.count.saturating_add(other.count), sample: self.sample.min(other.sample) }
    }
}

/// What some soups left behind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The rule that they ran under.
    pub rule: Rule,
    /// Which soups they were.
    pub batches: Vec<Batch>,
    /// How often each object turned up, by apgcode.
    pub objects: BTreeMap<String, Tally>,
    /// The soups that did not settle, whose objects are not counted.
    pub unsettled: Option<Tally>,
}

/// Why two censuses cannot be added up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// They ran under different rules.
    #[error("one census is of {} and another of {}", .0[0], .0[1])]
    Rules(Box<[Rule; 2]>),
    /// A soup would be counted twice.
    #[error("the ranges overlap: soup {} of seed {} would be counted twice", .0.index, .0.seed)]
    Overlap(Soup),
}

impl Census {
    /// How many soups were run.
    pub fn soups(&self) -> u64 {
        self.batches
            .iter()
            .fold(0, |sum, batch| sum.saturating_add(batch.soups.end.saturating_sub(batch.soups.start)))
    }

    /// Adds another census to this one, with the result that a single search of all the soups has.
    ///
    /// ```
    /// use life_core::analysis::{Batch, search_soups};
    ///
    /// let search = |soups| search_soups(life_core::Rule::LIFE, Batch { seed: 1, soups });
    /// let mut census = search(0..2);
    /// census.merge(search(2..3))?;
    /// assert_eq!(census, search(0..3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rules differ or a soup is in both. This census is then unchanged.
    pub fn merge(&mut self, other: Self) -> Result<(), MergeError> {
        self.merge_all([other]).map_err(|(_, error)| error)
    }

    /// [`Census::merge`] for any number at once, in time that follows their total size.
    ///
    /// # Errors
    ///
    /// As for `merge`, with the index among `others` of the one to blame.
    pub fn merge_all(&mut self, others: impl IntoIterator<Item = Self>) -> Result<(), (usize, MergeError)> {
        let mut all = Vec::from_iter(self.batches.iter().map(|batch| (batch.clone(), 0)));
        let mut added = Self::default();
        for (index, other) in others.into_iter().enumerate() {
            if self.rule != other.rule {
                return Err((index, MergeError::Rules(Box::new([self.rule, other.rule]))));
            }
            all.extend(other.batches.into_iter().map(|batch| (batch, index)));
            added.add_counts(other.objects, other.unsettled);
        }
        all.retain(|(batch, _)| !batch.soups.is_empty());
        all.sort_by_key(|(batch, _)| (batch.seed, batch.soups.start));
        let (mut batches, mut last_index) = (Vec::<Batch>::new(), 0);
        for (Batch { seed, soups }, index) in all {
            match batches.last_mut().filter(|last| last.seed == seed && last.soups.end >= soups.start) {
                Some(last) if last.soups.end == soups.start => last.soups.end = soups.end,
                Some(_) => {
                    return Err((
                        index.max(last_index),
                        MergeError::Overlap(Soup { seed, index: soups.start }),
                    ));
                }
                None => batches.push(Batch { seed, soups }),
            }
            last_index = index;
        }
        self.batches = batches;
        self.add_counts(added.objects, added.unsettled);
        Ok(())
    }

    pub(super) fn add_counts(
        &mut self,
        objects: impl IntoIterator<Item = (String, Tally)>,
        unsettled: Option<Tally>,
    ) {
        for (code, tally) in objects {
            self.objects.entry(code).and_modify(|ours| *ours = ours.plus(tally)).or_insert(tally);
        }
        self.unsettled = self.unsettled.into_iter().chain(unsettled).reduce(Tally::plus);
    }
}
