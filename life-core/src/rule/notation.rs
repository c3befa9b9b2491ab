//! Telling which notation a rule is written in, and choosing one to write it in.

use std::fmt;
use std::str::FromStr;

use super::counts::Counts;
use super::{Rule, RuleError, map, names};
use crate::Topology;

/// Far more characters than any notation needs.
pub(crate) const LONGEST_RULE: usize = 4096;

/// Reads a rule, and the grid that its suffix names if it has one.
///
/// ```
/// use life_core::{Rule, Topology, parse_rule};
///
/// assert_eq!(parse_rule("Life"), Ok((Rule::LIFE, None)));
/// assert_eq!(parse_rule("B3/S23:T30,20"), Ok((Rule::LIFE, Some(Topology::torus(30, 20)))));
/// ```
///
/// # Errors
///
/// If either part is malformed, or the rule is not a two-state rule on the 3×3 neighbourhood.
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Topology>), RuleError> {
    let (head, suffix) = text.split_at(text.find(':').unwrap_or(text.len()));
    let indent = head.len() - head.trim_start().len();
    let rule = parse_head(without_marks(head.trim()).unwrap_or(head.trim()))
        .map_err(|error| error.shifted(indent))?;
    let topology = (!suffix.is_empty()).then(|| suffix.parse::<Topology>());
    Ok((rule, topology.transpose().map_err(|error| error.shifted(head.len()))?))
}

/// The rule behind a name such as `LifeHistory` or `LifeSuper`, whose further states only mark the past.
pub(crate) fn without_marks(name: &str) -> Option<&str> {
    ["History", "Super"].into_iter().find_map(|ending| {
        let (base, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        (!base.is_empty() && end.eq_ignore_ascii_case(ending)).then_some(base.trim_end())
    })
}

/// Reads a rule that has no suffix and no spaces around it.
fn parse_head(text: &str) -> Result<Rule, RuleError> {
    let refuse = |message: String| Err(RuleError::new(0..text.len(), message));
    if text.is_empty() {
        return refuse("expected a rule such as `B3/S23`".into());
    }
    if text.len() > LONGEST_RULE {
        return refuse(format!("`{}` is too long for a rule", excerpt(text)));
    }
    if let Some(family) = other_family(text) {
        return refuse(format!("`{}` is a {family} rule, and those are not supported", excerpt(text)));
    }
    if let Some(digits) = map_digits(text) {
        return map::parse(digits).map_err(|error| error.shifted(map::PREFIX.len()));
    }
    let known = names::look_up(text);
    if known.is_some() || looks_like_counts(text) {
        return Counts::parse(known.unwrap_or(text)).map(|counts| counts.rule());
    }
    refuse(match names::suggest(text) {
        Some(name) => format!("no rule is called `{}`; did you mean `{name}`?", excerpt(text)),
        None => format!("`{}` is not a known name, and rule tables are not supported", excerpt(text)),
    })
}

fn map_digits(text: &str) -> Option<&str> {
    let (prefix, digits) = text.split_at_checked(map::PREFIX.len())?;
    prefix.eq_ignore_ascii_case(map::PREFIX).then_some(digits)
}

/// Whether only `B` and `S` come before the first count or divider, so that `text` is no name.
fn looks_like_counts(text: &str) -> bool {
    !text.trim_start_matches(['B', 'b', 'S', 's', ' ']).starts_with(char::is_alphabetic)
}

/// The family of automata that `text` belongs to, if it is one that cannot be run.
fn other_family(text: &str) -> Option<&'static str> {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let key = names::key(text);
    let starts_numbered = |letter: char| {
        key.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|mark: char| mark.is_ascii_digit()))
    };
    // Generations adds the number of states: `345/2/4`, `B2/S345/C4`.
    let has_states = text.rsplit_once(['/', '_']).is_some_and(|(rule, states)| {
        is_number(names::key(states).trim_start_matches(['c', 'g']).trim_end_matches(['v', 'h']))
            && match (map_digits(text), map_digits(rule)) {
                (Some(all), Some(table)) => map::shape_of(all).is_none() && map::shape_of(table).is_some(),
                _ => looks_like_counts(rule) && rule.contains(['/', '_']),
            }
    });
    // Triangular rules count up to twelve, as X, Y and Z, and end in L with perhaps a letter for the neighbourhood.
    let counts = ["l", "le", "lv", "li", "lo"].iter().find_map(|ending| key.strip_suffix(ending));
    let is_counts = |counts: &str| {
        counts.contains(['/', 's']) && counts.chars().all(|c| "bscg0123456789xyz/".contains(c))
    };
    if counts.is_some_and(is_counts) {
        Some("triangular")
    } else if key.starts_with("ms,d") || starts_numbered('m') && text.contains([',', ';']) {
        Some("Margolus")
    } else if has_states || starts_numbered('g') || ["briansbrain", "starwars"].contains(&key.as_str()) {
        Some("Generations")
    } else if starts_numbered('r') || text.split(',').filter(|part| is_number(part)).count() == 5 {
        Some("Larger than Life")
    } else if key.strip_prefix('w').or_else(|| key.strip_prefix("rule")).is_some_and(is_number) {
        Some("one-dimensional")
    } else {
        None
    }
}

/// The start of `text`, safe to print.
fn excerpt(text: &str) -> String {
    const LENGTH: usize = 48;
    let shown = &text[..text.floor_char_boundary(LENGTH)];
    let more = if shown.len() < text.len() { "…" } else { "" };
    shown.escape_debug().to_string().replace("\\'", "'") + more
}

/// Reads a name or a notation. A grid suffix is refused: [`parse_rule`] reads both.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (rule, _) = parse_rule(text)?;
        let Some(colon) = text.find(':') else { return Ok(rule) };
        let message = format!("`{}` names a grid, which is no part of a `Rule`", excerpt(&text[colon..]));
        Err(RuleError::new(colon..text.len(), message))
    }
}

/// Writes the first of these that can express the rule: plain counts, `V`, `H`, Hensel's letters, `MAP`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match Counts::of(self) {
            Some(counts) => counts.to_string(),
            None => format!("{}{}", map::PREFIX, map::digits(self)),
        })
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
