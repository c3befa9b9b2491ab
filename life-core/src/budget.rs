//! One cap on memory, for everything that allocates in proportion to its input.
//!
//! A budget is a plain value. Whoever holds memory passes on a budget that [counts it](Budget::holding), so each
//! function only has to add up its own.

use bytemuck::Zeroable;

use crate::{Error, Int};

/// A cap on memory, and how much of it is in use.
///
/// A job that would pass the cap ends with [`Error::OutOfMemory`] before it allocates.
///
/// ```
/// use life_core::Budget;
///
/// let budget = Budget::new(1000).holding(600);
/// assert_eq!((budget.limit(), budget.left()), (1000, 400));
/// assert!(budget.check(400).is_ok() && budget.check(401).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    limit: u64,
    held: u64,
}

/// 4 GiB, wherever no other cap is given.
impl Default for Budget {
    fn default() -> Self {
        Self::new(4 << 30)
    }
}

impl From<u64> for Budget {
    fn from(limit: u64) -> Self {
        Self::new(limit)
    }
}

impl Budget {
    /// A cap of `limit` bytes, none of them in use.
    pub const fn new(limit: u64) -> Self {
        Self { limit, held: 0 }
    }

    /// The cap, in bytes.
    pub const fn limit(self) -> u64 {
        self.limit
    }

    /// The bytes that are not in use.
    pub const fn left(self) -> u64 {
        self.limit.saturating_sub(self.held)
    }

    /// The same cap with that many more bytes in use.
    #[must_use]
    pub const fn holding(self, bytes: usize) -> Self {
        Self { held: self.held.saturating_add(bytes as u64), ..self }
    }

    /// The same cap with that many bytes no longer in use.
    pub(crate) const fn releasing(self, bytes: usize) -> Self {
        Self { held: self.held.saturating_sub(bytes as u64), ..self }
    }

    /// This budget with its cap lowered so that at most `bytes` are left.
    pub(crate) fn at_most(self, bytes: u64) -> Self {
        Self { limit: self.limit.min(self.held.saturating_add(bytes)), ..self }
    }

    /// One of that many equal parts of what is left.
    #[must_use]
    pub const fn share(self, parts: u64) -> Self {
        Self { held: self.held + (self.left() - self.left() / parts), ..self }
    }

    /// Whether that many more bytes fit.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if they do not.
    #[inline]
    pub fn check(self, bytes: usize) -> Result<(), Error> {
        if bytes as u64 <= self.left() { Ok(()) } else { Err(self.refusal(bytes.into())) }
    }

    /// [`Budget::check`] for a size that may be astronomical. Returns it as a machine integer.
    pub(crate) fn check_huge(self, bytes: impl Into<Int>) -> Result<usize, Error> {
        let bytes = bytes.into();
        let fitting = bytes.to_u64().filter(|&bytes| bytes <= self.left().min(isize::MAX as u64));
        fitting.map(|bytes| bytes as usize).ok_or_else(|| self.refusal(bytes))
    }

    #[cold]
    fn refusal(self, bytes: Int) -> Error {
        Error::OutOfMemory { needed: bytes + self.held, limit: self.limit }
    }

    /// A list of `count` zeros.
    pub(crate) fn zeros<T: Zeroable>(self, count: usize) -> Result<Vec<T>, Error> {
        let bytes = count.saturating_mul(size_of::<T>());
        self.check(bytes)?;
        bytemuck::allocation::try_zeroed_vec(count).map_err(|()| Error::Refused(bytes.into()))
    }

    /// Makes room in a list for `more` items. This budget does not count the list itself.
    #[inline]
    pub(crate) fn reserve<T>(self, list: &mut Vec<T>, more: usize) -> Result<(), Error> {
        if list.capacity() - list.len() >= more { Ok(()) } else { self.grow(list, more) }
    }

    #[cold]
    fn grow<T>(self, list: &mut Vec<T>, more: usize) -> Result<(), Error> {
        let (length, needed) = (list.len(), list.len().saturating_add(more).saturating_mul(size_of::<T>()));
        self.check(needed)?;
        // Doubling copies least, but close to the cap it would claim memory that is never used.
        let spare = if needed as u64 <= self.left() / 8 { length.max(8) } else { length / 8 };
        list.try_reserve_exact(more.max(spare)).map_err(|_| Error::Refused(needed.into()))
    }

    /// Does a job whose caller cannot report an error: it has set memory aside, or promises no more than a `Vec`.
    ///
    /// # Panics
    ///
    /// If the system refuses the memory.
    pub(crate) fn unlimited<T>(job: impl FnOnce(Self) -> Result<T, Error>) -> T {
        job(Self::new(u64::MAX)).unwrap_or_else(|error| panic!("{error}"))
    }
}

/// The memory that a growing list has claimed. A small one has also left gaps in the heap that add up to its own size, and
/// when thousands grow together, as in a deep recursion, nothing fills them.
pub(crate) fn bytes_of<T>(list: &Vec<T>) -> usize {
    const SMALL: usize = 1 << 17;
    let bytes = list.capacity() * size_of::<T>();
    bytes + bytes.min(SMALL)
}

/// Adds to a list whose owner checks its budget only now and then. A large one grows by a quarter, since doubling
/// could claim more address space between two checks than the system allows.
#[inline(always)]
pub(crate) fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    const LARGE: usize = 2 << 20;
    if list.len() == list.capacity() && bytes_of(list) >= LARGE {
        list.reserve_exact(list.len() / 4);
    }
    list.push(item);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_counts_what_is_held_against_the_whole_cap() {
        let half = Budget::new(1000).holding(200).share(2);
        assert_eq!(half.left(), 400);
        assert_eq!(half.check(401), Err(Error::OutOfMemory { needed: 1001.into(), limit: 1000 }));
    }

    #[test]
    fn memory_that_the_system_lacks_is_an_error() {
        let (boundless, huge) = (Budget::new(u64::MAX), isize::MAX as usize / 2);
        assert_eq!(boundless.zeros::<u8>(huge), Err(Error::Refused(huge.into())));
        assert_eq!(boundless.reserve(&mut Vec::<u8>::new(), huge), Err(Error::Refused(huge.into())));
    }
}
