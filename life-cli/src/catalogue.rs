//! The classic patterns that have a name here, so that nobody needs a file to start.

use life_core::{Board, Pattern};
use life_macros::board;

use self::Behaviour::{Dies, Grows, Gun, Oscillator, Settles, Spaceship, StillLife};

/// What a pattern is known to do under Conway's rule. The tests hold each one to it.
#[derive(Clone, Copy)]
pub(crate) enum Behaviour {
    StillLife,
    Oscillator {
        period: u64,
    },
    Spaceship {
        period: u64,
        dx: i32,
        dy: i32,
    },
    /// Adds a glider each period.
    Gun {
        period: u64,
    },
    /// From this generation on, only still lifes, oscillators and escaping gliders are left.
    Settles {
        generation: u64,
        population: u64,
    },
    Dies {
        generation: u64,
    },
    /// In the long run, adds so many cells each period.
    Grows {
        period: u64,
        cells: u64,
    },
}

pub(crate) struct Classic {
    pub(crate) name: &'static str,
    pub(crate) behaviour: Behaviour,
    pub(crate) board: Board,
}

impl Classic {
    pub(crate) fn pattern(&self) -> Pattern {
        Pattern::from(self.board.clone()).with_name(self.name)
    }
}

/// The pattern of this name, in any case and with any punctuation.
pub(crate) fn find(name: &str) -> Option<&'static Classic> {
    let name = letters(name);
    CLASSICS.iter().find(|classic| letters(classic.name) == name)
}

/// The name that was probably meant.
pub(crate) fn suggest(name: &str) -> Option<&'static str> {
    let name = letters(name);
    let likeness = |classic: &Classic| {
        let known = letters(classic.name);
        let part = name.len() >= 3 && known.contains(&name);
        strsim::normalized_damerau_levenshtein(&name, &known).max(if part { 0.6 } else { 0.0 })
    };
    let best = CLASSICS.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) >= 0.55).then_some(best.name)
}

/// Dots and slashes stay, so that a missing file such as `./glider` is not taken for a name.
fn letters(name: &str) -> String {
    name.replace(['-', '_', ' '], "").to_lowercase()
}

const fn classic(name: &'static str, behaviour: Behaviour, board: Board) -> Classic {
    Classic { name, behaviour, board }
}

#[rustfmt::skip]
pub(crate) static CLASSICS: &[Classic] = &[
    classic("block", StillLife, board![
        O O ;
        O O ;
    ]),
    classic("beehive", StillLife, board![
        . O O . ;
        O . . O ;
        . O O . ;
    ]),
    classic("loaf", StillLife, board![
        . O O . ;
        O . . O ;
        . O . O ;
        . . O . ;
    ]),
    classic("boat", StillLife, board![
        O O . ;
        O . O ;
        . O . ;
    ]),
    classic("ship", StillLife, board![
        O O . ;
        O . O ;
        . O O ;
    ]),
    classic("tub", StillLife, board![
        . O . ;
        O . O ;
        . O . ;
    ]),
    classic("pond", StillLife, board![
        . O O . ;
        O . . O ;
        O . . O ;
        . O O . ;
    ]),
    classic("eater", StillLife, board![
        O O . . ;
        O . O . ;
        . . O . ;
        . . O O ;
    ]),
    classic("blinker", Oscillator { period: 2 }, board![
        O O O ;
    ]),
    classic("toad", Oscillator { period: 2 }, board![
        . O O O ;
        O O O . ;
    ]),
    classic("beacon", Oscillator { period: 2 }, board![
        O O . . ;
        O O . . ;
        . . O O ;
        . . O O ;
    ]),
    classic("clock", Oscillator { period: 2 }, board![
        . . O . ;
        O . O . ;
        . O . O ;
        . O . . ;
    ]),
    classic("pulsar", Oscillator { period: 3 }, board![
        . . O O O . . . O O O . . ;
        . . . . . . . . . . . . . ;
        O . . . . O . O . . . . O ;
        O . . . . O . O . . . . O ;
        O . . . . O . O . . . . O ;
        . . O O O . . . O O O . . ;
        . . . . . . . . . . . . . ;
        . . O O O . . . O O O . . ;
        O . . . . O . O . . . . O ;
        O . . . . O . O . . . . O ;
        O . . . . O . O . . . . O ;
        . . . . . . . . . . . . . ;
        . . O O O . . . O O O . . ;
    ]),
    classic("octagon", Oscillator { period: 5 }, board![
        . . . O O . . . ;
        . . O . . O . . ;
        . O . . . . O . ;
        O . . . . . . O ;
        O . . . . . . O ;
        . O . . . . O . ;
        . . O . . O . . ;
        . . . O O . . . ;
    ]),
    classic("figure-eight", Oscillator { period: 8 }, board![
        O O O . . . ;
        O O O . . . ;
        O O O . . . ;
        . . . O O O ;
        . . . O O O ;
        . . . O O O ;
    ]),
    classic("galaxy", Oscillator { period: 8 }, board![
        O O O O O O . O O ;
        O O O O O O . O O ;
        . . . . . . . O O ;
        O O . . . . . O O ;
        O O . . . . . O O ;
        O O . . . . . O O ;
        O O . . . . . . . ;
        O O . O O O O O O ;
        O O . O O O O O O ;
    ]),
    classic("pentadecathlon", Oscillator { period: 15 }, board![
        . . O . . . . O . . ;
        O O . O O O O . O O ;
        . . O . . . . O . . ;
    ]),
    classic("queen-bee-shuttle", Oscillator { period: 30 }, board![
        . . . . . . . . . O . . . . . . . . . . . . ;
        . . . . . . . O . O . . . . . . . . . . . . ;
        . . . . . . O . O . . . . . . . . . . . . . ;
        O O . . . O . . O . . . . . . . . . . . O O ;
        O O . . . . O . O . . . . . . . . . . . O O ;
        . . . . . . . O . O . . . . . . . . . . . . ;
        . . . . . . . . . O . . . . . . . . . . . . ;
    ]),
    classic("glider", Spaceship { period: 4, dx: 1, dy: 1 }, board![
        . O . ;
        . . O ;
        O O O ;
    ]),
    classic("lwss", Spaceship { period: 4, dx: -2, dy: 0 }, board![
        . O . . O ;
        O . . . . ;
        O . . . O ;
        O O O O . ;
    ]),
    classic("mwss", Spaceship { period: 4, dx: -2, dy: 0 }, board![
        . . . O . . ;
        . O . . . O ;
        O . . . . . ;
        O . . . . O ;
        O O O O O . ;
    ]),
    classic("hwss", Spaceship { period: 4, dx: -2, dy: 0 }, board![
        . . . O O . . ;
        . O . . . . O ;
        O . . . . . . ;
        O . . . . . O ;
        O O O O O O . ;
    ]),
    classic("loafer", Spaceship { period: 7, dx: -1, dy: 0 }, board![
        . O O . . O . O O ;
        O . . O . . O O . ;
        . O . O . . . . . ;
        . . O . . . . . . ;
        . . . . . . . . O ;
        . . . . . . O O O ;
        . . . . . O . . . ;
        . . . . . . O . . ;
        . . . . . . . O O ;
    ]),
    classic("copperhead", Spaceship { period: 10, dx: 0, dy: -1 }, board![
        . O O . . O O . ;
        . . . O O . . . ;
        . . . O O . . . ;
        O . O . . O . O ;
        O . . . . . . O ;
        . . . . . . . . ;
        O . . . . . . O ;
        . O O . . O O . ;
        . . O O O O . . ;
        . . . . . . . . ;
        . . . O O . . . ;
        . . . O O . . . ;
    ]),
    classic("gosper-gun", Gun { period: 30 }, board![
        . . . . . . . . . . . . . . . . . . . . . . . . O . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . . O . O . . . . . . . . . . . ;
        . . . . . . . . . . . . O O . . . . . . O O . . . . . . . . . . . . O O ;
        . . . . . . . . . . . O . . . O . . . . O O . . . . . . . . . . . . O O ;
        O O . . . . . . . . O . . . . . O . . . O O . . . . . . . . . . . . . . ;
        O O . . . . . . . . O . . . O . O O . . . . O . O . . . . . . . . . . . ;
        . . . . . . . . . . O . . . . . O . . . . . . . O . . . . . . . . . . . ;
        . . . . . . . . . . . O . . . O . . . . . . . . . . . . . . . . . . . . ;
        . . . . . . . . . . . . O O . . . . . . . . . . . . . . . . . . . . . . ;
    ]),
    classic("simkin-gun", Gun { period: 120 }, board![
        O O . . . . . O O . . . . . . . . . . . . . . . . . . . . . . . . ;
        O O . . . . . O O . . . . . . . . . . . . . . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . ;
        . . . . O O . . . . . . . . . . . . . . . . . . . . . . . . . . . ;
        . . . . O O . . . . . . . . . . . . . . . . . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . . O O . O O . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . O . . . . . O . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . O . . . . . . O . . O O ;
        . . . . . . . . . . . . . . . . . . . . . O O O . . . O . . . O O ;
        . . . . . . . . . . . . . . . . . . . . . . . . . . O . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . O O . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . O . . . . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . O O O . . . . . . . . . ;
        . . . . . . . . . . . . . . . . . . . . . . . O . . . . . . . . . ;
    ]),
    classic("diehard", Dies { generation: 130 }, board![
        . . . . . . O . ;
        O O . . . . . . ;
        . O . . . O O O ;
    ]),
    classic("pi-heptomino", Settles { generation: 173, population: 55 }, board![
        O O O ;
        O . O ;
        O . O ;
    ]),
    classic("b-heptomino", Settles { generation: 148, population: 28 }, board![
        O . O O ;
        O O O . ;
        . O . . ;
    ]),
    classic("r-pentomino", Settles { generation: 1103, population: 116 }, board![
        . O O ;
        O O . ;
        . O . ;
    ]),
    classic("acorn", Settles { generation: 5206, population: 633 }, board![
        . O . . . . . ;
        . . . O . . . ;
        O O . . O O O ;
    ]),
    classic("block-layer", Grows { period: 288, cells: 32 }, board![
        O O O . O ;
        O . . . . ;
        . . . O O ;
        . O O . O ;
        O . O . O ;
    ]),
];

#[cfg(test)]
mod tests {
    use life_core::Universe;

    use super::*;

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
    fn each_classic_does_what_it_is_known_for() {
        for Classic { name, behaviour, board } in CLASSICS {
            let universe = &mut Universe::from(board.clone());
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
            assert_eq!(find(spelling).map(|classic| classic.name), Some("r-pentomino"));
        }
        assert!(find("./glider").is_none() && find("glider.rle").is_none());
    }

    #[test]
    fn only_a_near_miss_gets_a_suggestion() {
        for (typed, meant) in
            [("gilder", "glider"), ("gun", "gosper-gun"), ("gosper-glider-gun", "gosper-gun")]
        {
            assert_eq!(suggest(typed), Some(meant));
        }
        assert_eq!(suggest("results.rle"), None);
    }
}
