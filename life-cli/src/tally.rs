//! Counts of objects, as tables for people.

use std::cmp::Reverse;
use std::io::{self, Write};

use life_core::Rule;
use life_core::analysis::{Census, Soup, common_name};
use life_core::formats::printable;

use crate::terminal::DIM;
use crate::values::grouped;

/// A column is padded to at most this width, so that one long apgcode does not push all rows apart.
const WIDEST: usize = 24;

/// A row for each apgcode, with its count and perhaps a soup that makes it. The commonest come first.
pub(crate) fn write_table<'a>(
    out: &mut impl Write,
    rule: Rule,
    objects: impl Iterator<Item = (&'a str, u64, Option<Soup>)>,
) -> io::Result<()> {
    let mut objects: Vec<_> = objects.collect();
    objects.sort_by_key(|&(code, count, _)| (Reverse(count), code));
    if objects.is_empty() {
        return writeln!(out, "no objects");
    }
    let total: f64 = objects.iter().map(|&(_, count, _)| count as f64).sum();
    let heading = ["count", "share", "name", "apgcode", if objects[0].2.is_some() { "seed" } else { "" }];
    let rows = objects.iter().map(|&(code, count, sample)| {
        [
            grouped(&count.into()),
            format!("{:.3}%", 100.0 * count as f64 / total),
            common_name(code, rule).unwrap_or_default().into(),
            printable(code),
            sample.map(|soup| soup.board_seed().to_string()).unwrap_or_default(),
        ]
    });
    let rows: Vec<[String; 5]> = [heading.map(String::from)].into_iter().chain(rows).collect();
    let [a, b, c, d] =
        [0, 1, 2, 3].map(|at| rows.iter().map(|row| row[at].len().min(WIDEST)).max().unwrap_or(0));
    for (index, [count, share, name, code, seed]) in rows.iter().enumerate() {
        let style = if index == 0 { DIM } else { Default::default() };
        let line = format!("{count:>a$}  {share:>b$}  {name:<c$}  {code:<d$}  {seed}");
        writeln!(out, "{style}{}{style:#}", line.trim_end())?;
    }
    Ok(())
}

pub(crate) fn write_census(out: &mut impl Write, census: &Census) -> io::Result<()> {
    let objects = census.objects.iter().map(|(code, tally)| (code.as_str(), tally.count, Some(tally.sample)));
    write_table(out, census.rule, objects)?;
    let noun = if census.soups() == 1 { "soup" } else { "soups" };
    write!(out, "\n{} {noun} of {}", grouped(&census.soups().into()), census.rule)?;
    if let Some(tally) = census.unsettled {
        write!(
            out,
            ", of which {} never settled (seed {})",
            grouped(&tally.count.into()),
            tally.sample.board_seed()
        )?;
    }
    // A rule is spelt with letters, digits, `/`, `-` and `+`, none of which a shell reads specially.
    let rule = if census.rule == Rule::LIFE { String::new() } else { format!(" -r {}", census.rule) };
    writeln!(out, ".\nTo watch one: life play --soup {0}x{0}{rule} --seed SEED", Soup::SIDE)
}
