//! The library's speed targets: `cargo bench -p life-tests --bench targets`.
//!
//! Each is a ratio of two timings taken back to back, since a shared machine's speed drifts.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use life_core::{Board, Cell, Engine, Settings, Universe, reference, step_in_place};

/// Seconds for one call of `work`, on a fresh copy of `input` each time `calls` of them have been made.
fn seconds<T>(input: impl Fn() -> T, calls: u32, work: impl Fn(&mut T)) -> f64 {
    let (mut spent, mut done) = (Duration::ZERO, 0);
    while spent < Duration::from_millis(40) {
        let (mut state, start) = (input(), Instant::now());
        (0..calls).for_each(|_| work(black_box(&mut state)));
        (spent, done) = (spent + start.elapsed(), done + calls);
    }
    spent.as_secs_f64() / f64::from(done)
}

fn median(round: impl Fn() -> f64) -> f64 {
    let mut rounds = [(); 7].map(|()| round());
    rounds.sort_by(f64::total_cmp);
    rounds[3]
}

fn against_textbook<T: Cell>(side: usize) -> f64 {
    let soup = Board::soup(side, side, 0.5, 1);
    median(|| {
        let textbook = seconds(|| soup.to_rows(), 10, |rows| reference::two_bits(rows));
        textbook / seconds(|| soup.to_rows::<T>(), 10, |rows| step_in_place(rows).unwrap())
    })
}

fn single_steps_against_one_call(engine: Engine) -> f64 {
    let settings = Settings { engine, threads: Some(1.try_into().unwrap()), ..Settings::default() };
    let start = || Universe::new(Board::soup(500, 500, 0.5, 1).into(), settings);
    median(|| {
        let singly = seconds(start, 2000, |universe| universe.advance(1).unwrap());
        2000.0 * singly / seconds(start, 1, |universe| universe.advance(2000).unwrap())
    })
}

fn main() -> ExitCode {
    let (small, large) = (|| Board::soup(8, 8, 0.5, 1), || Board::soup(1000, 1000, 0.5, 1));
    let one_step =
        || 1000.0 * seconds(large, 100, Board::step) / seconds(large, 1, |board| board.advance(1000));
    let at_least = [
        ("1000x1000 u8 against the textbook loop", against_textbook::<u8>(1000), 100.0),
        ("1000x1000 i32 against the textbook loop", against_textbook::<i32>(1000), 25.0),
        ("25x25 u8 against the textbook loop", against_textbook::<u8>(25), 8.0),
        ("25x25 i32 against the textbook loop", against_textbook::<i32>(25), 8.0),
    ];
    let at_most = [
        ("nanoseconds for an 8x8 step", median(|| 1e9 * seconds(small, 1000, Board::step)), 50.0),
        ("one 1000x1000 step against a generation of many", median(one_step), 3.0),
        ("single steps of a universe against one call", single_steps_against_one_call(Engine::Auto), 1.5),
    ];
    let at_least =
        at_least.map(|(name, figure, target)| (name, figure, figure >= target, "at least", target));
    let at_most = at_most.map(|(name, figure, target)| (name, figure, figure <= target, "at most", target));
    let mut outcome = ExitCode::SUCCESS;
    for (name, figure, holds, bound, target) in at_least.into_iter().chain(at_most) {
        println!("{} {name}: {figure:.1} ({bound} {target})", if holds { "ok  " } else { "FAIL" });
        outcome = if holds { outcome } else { ExitCode::FAILURE };
    }
    outcome
}
