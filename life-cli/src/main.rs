//! The `life` command.

fn main() {}
