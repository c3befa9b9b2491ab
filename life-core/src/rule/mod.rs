//! Two-state rules on the 3×3 neighbourhood.
//!
//! Whatever its notation, a rule is one table of 512 bits: the centre's next state for each
//! neighbourhood. A neighbourhood's number reads its cells like a page, highest bit first:
//!
//! ```text
//! 256 128  64
//!  32  16   8
//!   4   2   1
//! ```
//!
//! The notations only read and write that table, so two spellings of one rule are equal.

mod counts;
mod cursor;
mod error;
mod hensel;
mod map;
mod names;
mod notation;
#[cfg(test)]
mod tests;

use crate::{Int, Symmetry};
pub(crate) use cursor::Cursor;
pub use error::RuleError;
pub use notation::parse_rule;
pub(crate) use notation::{LONGEST_RULE, without_marks};

/// The centre cell's bit in a neighbourhood's number.
pub(crate) const CENTRE: usize = 16;

/// How many neighbourhoods there are.
pub(crate) const NEIGHBOURHOODS: usize = 512;

/// A two-state rule on the 3×3 neighbourhood.
///
/// It parses from a well-known name or any of Golly's notations, and displays in Golly's canonical form.
///
/// ```
/// use life_core::Rule;
///
/// assert_eq!("23/3".parse(), Ok(Rule::LIFE));
/// assert_eq!("HighLife".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("b2ceikn/s12".parse::<Rule>()?.to_string(), "B2-a/S12");
/// # Ok::<(), life_core::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    table: [u64; 8],
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self::from_counts(1 << 3, 1 << 2 | 1 << 3);

    /// Bit `n` of `births` or `survivals` says what becomes of a cell with `n` live neighbours.
    pub(crate) const fn from_counts(births: u16, survivals: u16) -> Self {
        let (mut table, mut cells) = ([0; 8], 0);
        while cells < NEIGHBOURHOODS {
            let counts = if cells & CENTRE == 0 { births } else { survivals };
            table[cells / 64] |= ((counts >> (cells & !CENTRE).count_ones() & 1) as u64) << (cells % 64);
            cells += 1;
        }
        Self { table }
    }

    /// The rule that gives the centre of each neighbourhood the state `next(neighbourhood)`.
    ///
    /// A neighbourhood's nine bits are NW N NE W C E SW S SE, from high to low.
    ///
    /// ```
    /// let drift_south = life_core::Rule::from_fn(|cells| cells & 0b010_000_000 != 0);
    /// assert!(drift_south.next(0b010_000_000));
    /// ```
    pub fn from_fn(mut next: impl FnMut(usize) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in 0..NEIGHBOURHOODS {
            table[cells / 64] |= u64::from(next(cells)) << (cells % 64);
        }
        Self { table }
    }

    /// What `rule!` expands to.
    #[doc(hidden)]
    pub const fn from_table(table: [u64; 8]) -> Self {
        Self { table }
    }

    #[doc(hidden)]
    pub const fn table(&self) -> [u64; 8] {
        self.table
    }

    /// The centre's next state, for a neighbourhood numbered as in [`Rule::from_fn`].
    pub fn next(&self, neighbourhood: usize) -> bool {
        self.table[neighbourhood / 64 % 8] >> (neighbourhood % 64) & 1 == 1
    }

    /// Whether a turned or mirrored pattern evolves as the original does, turned or mirrored.
    ///
    /// ```
    /// use life_core::{Rule, Symmetry};
    ///
    /// let hexagonal: Rule = "B2/S34H".parse()?;
    /// assert!(hexagonal.has_symmetry(Symmetry::RotateHalf));
    /// assert!(!hexagonal.has_symmetry(Symmetry::RotateRight));
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        self.is_unchanged_by(|x, y| symmetry.apply(x, y))
    }

    /// Whether it makes no difference to move each neighbour (x, y) to `moved(x, y)`.
    pub(crate) fn is_unchanged_by(&self, moved: impl Fn(i64, i64) -> (i64, i64)) -> bool {
        let bits = moved_bits(moved);
        (0..NEIGHBOURHOODS).all(|cells| self.next(cells) == self.next(with_bits(cells, bits)))
    }

    /// Whether empty space is alive in that generation, as it can be under a rule with B0.
    ///
    /// To keep patterns finite, they hold each cell's difference from this background, as in Golly.
    ///
    /// ```
    /// let flashing: life_core::Rule = "B0/S".parse()?;
    /// assert_eq!([0, 1, 2].map(|generation| flashing.background(generation)), [false, true, false]);
    /// assert!(!life_core::Rule::LIFE.background(1));
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn background(&self, generation: impl Into<Int>) -> bool {
        self.next(0) && (self.next(NEIGHBOURHOODS - 1) || generation.into().bit(0))
    }

    /// Whether the background is alive in every other generation.
    pub(crate) fn flashes(&self) -> bool {
        self.background(0) != self.background(1)
    }

    /// The arguments of [`Rule::from_counts`], if only the number of neighbours matters.
    pub(crate) fn counts(&self) -> Option<(u16, u16)> {
        let counts = |centre: usize| -> u16 {
            let with_neighbours = |count: usize| {
                let neighbours = (1 << count) - 1;
                (neighbours & 0xf0) << 1 | centre | neighbours & 0x0f
            };
            (0..=8).map(|count| u16::from(self.next(with_neighbours(count))) << count).sum()
        };
        let (births, survivals) = (counts(0), counts(CENTRE));
        (*self == Self::from_counts(births, survivals)).then_some((births, survivals))
    }

    /// The rules that step the stored cells from an even and from an odd generation.
    ///
    /// Under B0 empty space comes alive, so like Golly we store each cell XOR the background, which keeps
    /// a pattern finite. With S8 the background is always live; without, it is live in odd generations.
    pub(crate) fn phases(&self) -> [Self; 2] {
        let negative = |cells: usize| cells ^ (NEIGHBOURHOODS - 1);
        match (self.next(0), self.next(negative(0))) {
            (false, _) => [*self; 2],
            (true, true) => [Self::from_fn(|cells| !self.next(negative(cells))); 2],
            (true, false) => {
                [Self::from_fn(|cells| !self.next(cells)), Self::from_fn(|cells| self.next(negative(cells)))]
            }
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

/// A neighbourhood, turned or mirrored about its centre.
fn transformed(cells: usize, symmetry: Symmetry) -> usize {
    with_bits(cells, moved_bits(|x, y| symmetry.apply(x, y)))
}

/// What each bit of a neighbourhood becomes when its cell is moved: nothing, if it leaves the square.
fn moved_bits(moved: impl Fn(i64, i64) -> (i64, i64)) -> [usize; 9] {
    std::array::from_fn(|bit| match moved(1 - bit as i64 % 3, 1 - bit as i64 / 3) {
        (x @ -1..=1, y @ -1..=1) => 1 << (3 * (1 - y) + (1 - x)),
        _ => 0,
    })
}

fn with_bits(cells: usize, bits: [usize; 9]) -> usize {
    (0..9).map(|bit| (cells >> bit & 1) * bits[bit]).sum()
}

/// The cells that a notation looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Moore,
    VonNeumann,
    /// A hexagonal grid sheared into squares, which parts a cell from its NE and SW neighbours.
    Hexagonal,
}

impl Shape {
    const ALL: [Self; 3] = [Self::Moore, Self::VonNeumann, Self::Hexagonal];

    /// The neighbours' bits in a neighbourhood's number.
    fn neighbours(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }

    /// How many of them are alive.
    fn count(self, cells: usize) -> usize {
        (cells & self.neighbours()).count_ones() as usize
    }

    /// How many of them there are.
    fn size(self) -> usize {
        self.count(usize::MAX)
    }
}
