use life_core::Rule;
use life_macros::rule;

pub const RULE: Rule = rule!(B3/S23);

fn main() {}
