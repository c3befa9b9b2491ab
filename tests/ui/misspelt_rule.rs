use life_core::Rule;
use life_macros::rule;

pub const RULE: Rule = rule!("HihgLife");

fn main() {}
