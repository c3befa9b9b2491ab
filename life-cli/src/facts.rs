//! What there is to say about a universe, to people and to programs.

use std::io::{self, Write};

use life_core::formats::printable;
use life_core::{Int, Rect, Rule, Topology};
use serde_json::{Value, json};

use crate::terminal::DIM;
use crate::values::{grouped, notation};

/// The facts that a pattern and a universe share.
pub(crate) struct Facts {
    pub(crate) generation: Int,
    pub(crate) population: Int,
    pub(crate) rule: Rule,
    pub(crate) topology: Topology,
    pub(crate) bounds: Option<Rect>,
}

/// Reads the facts off a `Pattern` or a `Universe`, which have the same methods and no common trait.
macro_rules! facts_from {
    ($($holder:ty),*) => {$(
        impl From<&$holder> for Facts {
            fn from(holder: &$holder) -> Self {
                Self {
                    generation: holder.generation(),
                    population: holder.population(),
                    rule: holder.rule(),
                    topology: holder.topology(),
                    bounds: holder.bounds(),
                }
            }
        }
    )*};
}
facts_from!(life_core::Pattern, life_core::Universe);

impl Facts {
    pub(crate) fn to_json(&self) -> Value {
        let bounds = self.bounds.as_ref().map(|Rect { x, y, width, height }| {
            json!({ "x": number(x), "y": number(y), "width": number(width), "height": number(height) })
        });
        json!({
            "generation": number(&self.generation),
            "population": number(&self.population),
            "rule": notation(self.rule, self.topology),
            "bounds": bounds,
        })
    }

    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let bounds = self.bounds.as_ref().map_or("none".into(), |Rect { x, y, width, height }| {
            format!("{} x {} at ({x}, {y})", grouped(width), grouped(height))
        });
        write_fact(out, "rule", &notation(self.rule, self.topology))?;
        write_fact(out, "generation", &grouped(&self.generation))?;
        write_fact(out, "population", &grouped(&self.population))?;
        write_fact(out, "bounds", &bounds)
    }
}

/// One line of a report. `out` is an `anstream` stream, which drops the styles where they are unwanted.
pub(crate) fn write_fact(out: &mut impl Write, label: &str, value: &str) -> io::Result<()> {
    writeln!(out, "{DIM}{label:<12}{DIM:#}{}", printable(value))
}

/// A plain JSON number, at any size.
pub(crate) fn number(value: &Int) -> Value {
    Value::Number(value.to_string().parse().expect("an integer's digits are a JSON number"))
}
