//! When patterns are equal.

use std::hash::{Hash, Hasher};

use crate::{Budget, Pattern};

impl Pattern {
    /// Whether both have the same live cells in the same places, whatever their generation, rule and grid.
    ///
    /// ```
    /// use life_macros::pattern;
    ///
    /// let (young, old) = (pattern!("3o!"), pattern!("#CXRLE Gen=100\n3o!"));
    /// assert!(young.has_same_cells(&old) && young != old);
    /// ```
    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.bounds() == other.bounds() && self.eq_up_to_position(other)
    }

    /// Whether both show the same live cells, wherever those lie and whatever their generation, rule and grid.
    ///
    /// ```
    /// let glider = life_macros::pattern!("bo$2bo$3o!");
    /// let mut universe = life_core::Universe::from(glider.clone());
    /// universe.advance(4_000_000)?;
    /// assert!(universe.to_pattern().eq_up_to_position(&glider));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn eq_up_to_position(&self, other: &Self) -> bool {
        Budget::unlimited(|budget| self.cells.has_same_shape(&other.cells, budget))
    }
}

/// Patterns are equal if they have the same live cells in the same places, rule, grid and generation. Names, comments
/// and dead margins do not count.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        (self.rule(), self.topology(), &self.header.generation)
            == (other.rule(), other.topology(), &other.header.generation)
            && self.has_same_cells(other)
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.rule(), self.topology(), &self.header.generation).hash(hasher);
        // Equal cells make equal trees, whatever their storage.
        Budget::unlimited(|budget| self.cells.to_tree(budget)).hash_cells(hasher);
    }
}
