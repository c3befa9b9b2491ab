//! The patterns of Conway's Life that have a name here: to start from, and to call objects by.
//!
//! ```
//! use life_core::catalogue::{self, Behaviour};
//!
//! let ship = catalogue::find("LWSS").unwrap();
//! assert_eq!((ship.name(), ship.title()), ("lwss", "lightweight spaceship"));
//! assert_eq!(ship.behaviour(), Behaviour::Spaceship { period: 4, dx: -2, dy: 0 });
//! assert_eq!(ship.board().population(), 9);
//! assert_eq!(catalogue::with_apgcode("xq4_6frc"), Some(ship));
//! assert_eq!(catalogue::suggest("gilder").map(|entry| entry.name()), Some("glider"));
//! ```

mod table;

use std::fmt;

use crate::{Board, Pattern};

/// A pattern with a name.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    name: &'static str,
    title: &'static str,
    behaviour: Behaviour,
    apgcode: Option<&'static str>,
    drawing: &'static str,
}

impl Entry {
    /// Its name on the command line and in `pattern!`, such as `gosper-gun`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What people call it, such as `Gosper glider gun`.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// What it does.
    pub fn behaviour(&self) -> Behaviour {
        self.behaviour
    }

    /// Its canonical apgcode, if it repeats.
    pub fn apgcode(&self) -> Option<&'static str> {
        self.apgcode
    }

    /// Its cells, without a margin.
    pub fn board(&self) -> Board {
        self.drawing.parse().expect("the tests read every drawing")
    }

    /// Its cells with its name, on the infinite plane.
    pub fn pattern(&self) -> Pattern {
        Pattern::from(self.board()).with_name(self.name)
    }
}

/// What a pattern is known to do under Conway's rule. It displays as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Behaviour {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator {
        /// After that many generations.
        period: u64,
    },
    /// It comes back in another place.
    Spaceship {
        /// After that many generations.
        period: u64,
        /// That far to the right.
        dx: i32,
        /// That far down.
        dy: i32,
    },
    /// It adds a glider again and again.
    Gun {
        /// The generations from one to the next.
        period: u64,
    },
    /// In the end, only still lifes, oscillators and escaping gliders are left.
    Settles {
        /// The first generation of which that is true.
        generation: u64,
        /// Its live cells.
        population: u64,
    },
    /// Nothing is left.
    Dies {
        /// The first empty generation.
        generation: u64,
    },
    /// In the long run, it grows steadily.
    Grows {
        /// In that many generations,
        period: u64,
        /// by that many cells.
        cells: u64,
    },
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StillLife => f.write_str("still life"),
            Self::Oscillator { period } => write!(f, "oscillator of period {period}"),
            Self::Spaceship { period, dx, dy } => {
                write!(f, "spaceship, moves ({dx}, {dy}) in {period} generations")
            }
            Self::Gun { period } => write!(f, "gun, fires a glider every {period} generations"),
            Self::Settles { generation, population } => {
                write!(f, "settles at generation {generation} with {population} cells")
            }
            Self::Dies { generation } => write!(f, "vanishes at generation {generation}"),
            Self::Grows { period, cells } => {
                write!(f, "grows for ever, {cells} cells every {period} generations")
            }
        }
    }
}

/// All of them, by kind.
pub fn all() -> &'static [Entry] {
    table::ENTRIES
}

/// The entry with this name or title, in any case and with or without spaces, hyphens and underscores.
pub fn find(name: &str) -> Option<&'static Entry> {
    let name = letters(name);
    all().iter().find(|entry| letters(entry.name) == name || letters(entry.title) == name)
}

/// The entry with this canonical apgcode.
pub fn with_apgcode(apgcode: &str) -> Option<&'static Entry> {
    all().iter().find(|entry| entry.apgcode == Some(apgcode))
}

/// The entry that a misspelt name probably means.
pub fn suggest(name: &str) -> Option<&'static Entry> {
    /// How alike two names must be, from 0 to 1; and how alike a name is to a part of itself.
    const LEAST_LIKENESS: f64 = 0.55;
    const PART_LIKENESS: f64 = 0.6;

    // No name is this long, and comparing takes quadratic time.
    let name = letters(&name[..name.floor_char_boundary(100)]);
    let likeness_to = |known: &str| {
        let known = letters(known);
        let is_part = name.len() >= 3 && known.contains(&name);
        strsim::normalized_damerau_levenshtein(&name, &known).max(if is_part { PART_LIKENESS } else { 0.0 })
    };
    let likeness = |entry: &Entry| likeness_to(entry.name).max(likeness_to(entry.title));
    all()
        .iter()
        .rev()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|best| likeness(best) >= LEAST_LIKENESS)
}

/// Dots and slashes stay, so that a missing file such as `./glider` is not taken for a name.
fn letters(name: &str) -> String {
    name.replace(['-', '_', ' '], "").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::Behaviour::*;
    use super::*;
    use crate::Universe;
    use crate::testing::scripted;

    /// The cells' shape and where its corner is, after so many more generations.
    fn after(universe: &mut Universe, generations: u64) -> (Board, i64, i64) {
        universe.advance(generations).unwrap();
        let bounds = universe.bounds().unwrap();
        (universe.window(&bounds).unwrap(), bounds.x.to_i64().unwrap(), bounds.y.to_i64().unwrap())
    }

    fn population_after(universe: &mut Universe, generations: u64) -> u64 {
        universe.advance(generations).unwrap();
        universe.population().to_u64().unwrap()
    }

    #[test]
    fn each_entry_does_what_it_is_known_for() {
        for entry @ Entry { name, behaviour, .. } in all() {
            let board = &entry.board();
            let universe = &mut Universe::new(entry.pattern(), scripted());
            let mut first_returns = |period: u64, dx: i32, dy: i32| {
                assert!((1..period).all(|_| after(universe, 1).0 != *board), "{name}");
                assert_eq!(after(universe, 1), (board.clone(), dx.into(), dy.into()), "{name}");
            };
            match *behaviour {
                StillLife => first_returns(1, 0, 0),
                Oscillator { period } => first_returns(period, 0, 0),
                Spaceship { period, dx, dy } => first_returns(period, dx, dy),
                Gun { period } => {
                    let start = population_after(universe, period);
                    assert!((1..4).all(|n| population_after(universe, period) == start + 5 * n), "{name}");
                }
                Settles { generation, population } => {
                    assert_ne!(population_after(universe, generation - 1), population, "{name}");
                    assert_eq!(population_after(universe, 1), population, "{name}");
                    assert!((0..10).all(|_| population_after(universe, 6) == population), "{name}");
                }
                Dies { generation } => {
                    assert_ne!(population_after(universe, generation - 1), 0, "{name}");
                    assert_eq!(population_after(universe, 1), 0, "{name}");
                }
                Grows { period, cells } => {
                    let start = population_after(universe, 2000);
                    assert!(
                        (1..3).all(|n| population_after(universe, period) == start + cells * n),
                        "{name}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_name_is_found_in_any_case_and_spacing() {
        for spelling in ["r-pentomino", "R pentomino", "RPentomino", "r_pentomino"] {
            assert_eq!(find(spelling).map(Entry::name), Some("r-pentomino"));
        }
        assert!(
            all().iter().all(|entry| find(entry.name) == Some(entry) && find(entry.title) == Some(entry))
        );
        assert!(find("./glider").is_none() && find("glider.rle").is_none());
    }

    #[test]
    fn only_a_near_miss_gets_a_suggestion() {
        for (typed, meant) in [
            ("gilder", "glider"),
            ("gun", "gosper-gun"),
            ("gosper-glider-gun", "gosper-gun"),
            ("lightweight spaceshp", "lwss"),
        ] {
            assert_eq!(suggest(typed).map(Entry::name), Some(meant));
        }
        assert_eq!(suggest("results.rle"), None);
    }
}
