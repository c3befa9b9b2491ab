//! `life identify`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use life_core::analysis::{self, Fate};
use life_core::{Int, Rule};
use serde_json::{Value, json};

use super::examples;
use crate::facts::{number, write_fact};
use crate::progress::Progress;
use crate::resources::Resources;
use crate::source::Source;
use crate::values::{self, grouped};
use crate::{interrupt, tally};

/// Say what becomes of a pattern: its kind, period, speed and apgcode
#[derive(Args)]
#[command(after_help = examples![
    "life identify glider",
    "life identify --soup 16x16 --seed 7 --json",
    "life identify mystery.rle --limit 1e6   # search for longer",
])]
pub(crate) struct Identify {
    /// Give up after this many generations
    #[arg(long, value_name = "N", default_value = "50,000", value_parser = values::small_count)]
    limit: u64,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    resources: Resources,
}

impl Identify {
    pub(super) fn execute(self) -> Result<()> {
        let settings = self.resources.settings();
        let pattern = self.source.load(settings.budget())?;
        let mut progress = Progress::new(&self.limit.into());
        let fate =
            analysis::identify_with(&pattern, self.limit, settings, |done| progress.reached(&done.into()));
        drop(progress);
        interrupt::check()?;
        let (fate, mut out) = (fate?, anstream::stdout().lock());
        if self.json {
            writeln!(out, "{}", to_json(&fate))?;
        } else {
            write(&mut out, &fate, pattern.rule())?;
        }
        Ok(())
    }
}

/// The keys of the contract are always there, and null where they do not apply.
fn to_json(fate: &Fate) -> Value {
    let mut report = json!({ "kind": fate.kind() });
    for key in ["period", "dx", "dy", "from_generation", "apgcode"] {
        report[key] = Value::Null;
    }
    match fate {
        Fate::Dies { from_generation } => report["from_generation"] = number(from_generation),
        Fate::Repeats(cycle) => {
            report["from_generation"] = number(&cycle.from_generation);
            (report["period"], report["dx"], report["dy"]) =
                (cycle.period.into(), cycle.dx.into(), cycle.dy.into());
            (report["apgcode"], report["speed"]) = (json!(cycle.apgcode), json!(cycle.speed()));
        }
        Fate::Settles { from_generation, period, objects } => {
            (report["from_generation"], report["period"]) = (number(from_generation), number(period));
            report["objects"] = json!(objects);
        }
        Fate::Unknown { trend } => {
            let point = |(generation, population): &(Int, Int)| json!({ "generation": number(generation), "population": number(population) });
            report["trend"] = trend.iter().map(point).collect();
        }
    }
    report
}

fn write(out: &mut impl Write, fate: &Fate, rule: Rule) -> io::Result<()> {
    write_fact(out, "kind", fate.kind())?;
    let from = |out: &mut _, generation: &Int| {
        write_fact(out, "from", &format!("generation {}", grouped(generation)))
    };
    match fate {
        Fate::Dies { from_generation } => from(out, from_generation),
        Fate::Repeats(cycle) => {
            write_fact(out, "period", &grouped(&cycle.period.into()))?;
            if let Some(speed) = cycle.speed() {
                write_fact(out, "speed", &format!("{speed}, by ({}, {})", cycle.dx, cycle.dy))?;
            }
            from(out, &cycle.from_generation)?;
            let Some(code) = &cycle.apgcode else { return Ok(()) };
            write_fact(out, "apgcode", code)?;
            analysis::common_name(code, rule).map_or(Ok(()), |name| write_fact(out, "name", name))
        }
        Fate::Settles { from_generation, period, objects } => {
            write_fact(out, "period", &grouped(period))?;
            from(out, from_generation)?;
            writeln!(out)?;
            tally::write_table(out, rule, objects.iter().map(|(code, &count)| (code.as_str(), count, None)))
        }
        Fate::Unknown { trend } => trend.iter().try_for_each(|(generation, population)| {
            write_fact(
                out,
                "population",
                &format!("{} in generation {}", grouped(population), grouped(generation)),
            )
        }),
    }
}
