//! Assertions that draw the boards they compare.
