use life_core::Rule;
use life_macros::rule;

pub const RULE: Rule = rule!("B39/S23");

fn main() {}
