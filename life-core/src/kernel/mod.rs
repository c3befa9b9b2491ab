//! The rule as bit-sliced logic.

mod isa;

pub(crate) use isa::{Isa, dispatch, prefetch};
