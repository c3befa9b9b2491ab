use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::kernel::Isa;
use crate::testing::{LiveSet, any_rule, grids, next_set, seeded};
use crate::{Rule, reference};

/// Around a word, each vector width, and the blocks in which rows are copied.
const SIDES: [usize; 25] =
    [0, 1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 31, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513];

fn stepper(isa: Isa, rule: Rule, grid: Topology) -> Stepper {
    Stepper { kernel: Kernel { isa, ..Kernel::new(rule) }, grid, threads: Threads::ONE }
}

/// Life by the textbook. A torus is the middle of a board with the opposite edges copied around it.
fn textbook(board: &Board, wraps: bool, generations: u64) -> Board {
    let (width, height, margin) = (board.width, board.height, generations as usize * usize::from(wraps));
    if board.words.is_empty() {
        return board.clone();
    }
    let cell = |x: usize, y: usize| {
        board.get((x + margin * (width - 1)) % width, (y + margin * (height - 1)) % height)
    };
    let row = |y| (0..width + 2 * margin).map(|x| u8::from(cell(x, y))).collect();
    let mut rows: Vec<Vec<u8>> = (0..height + 2 * margin).map(row).collect();
    (0..generations).for_each(|_| reference::two_bits(&mut rows));
    Board::from_rows(&rows).unwrap().cropped(margin as i64, margin as i64, width, height)
}

fn grid_for(board: &Board, wraps: bool) -> Topology {
    (if wraps { Topology::torus } else { Topology::walled })(board.width as u32, board.height as u32)
}

#[test]
fn every_size_matches_the_textbook_on_every_instruction_set() {
    let shapes =
        SIDES.into_iter().flat_map(|side| [(side, 1), (1, side), (side, 19), (70, side), (side, side)]);
    for ((width, height), seed) in shapes.zip(0..) {
        let soup = Board::soup(width, height, 0.4, seed);
        assert_eq!(soup.stepped(), textbook(&soup, false, 1));
        for (wraps, generations) in [(false, 1), (false, FEW_GENERATIONS + 1), (true, 3)] {
            let expected = textbook(&soup, wraps, generations);
            for isa in Isa::all() {
                let mut board = soup.clone();
                stepper(isa, Rule::LIFE, grid_for(&soup, wraps)).advance(
                    &mut board,
                    Parity::Even,
                    generations,
                );
                assert!(board == expected, "{width}x{height}, wraps: {wraps}, on {isa:?}");
            }
        }
    }
}

#[test]
fn direct_steps_join_their_blocks_of_rows() {
    for (width, height) in
        [7, 8, 9, 15, 16, 17].map(|height| (12_300, height)).into_iter().chain([(577, 281)])
    {
        let soup = Board::soup(width, height, 0.4, 3);
        let expected = textbook(&soup, false, 1);
        for isa in Isa::all() {
            let mut board = soup.clone();
            select!(isa, machine => direct::step(machine, &mut board));
            assert!(board == expected, "{width}x{height} on {isa:?}");
        }
    }
}

#[test]
fn a_wavefront_matches_single_steps_past_its_margins() {
    for (width, height, wraps) in
        [(2048, 1500, true), (2049, 1501, true), (8191, 397, true), (4100, 803, false)]
    {
        let soup = Board::soup(width, height, 0.4, 5);
        let mut expected = soup.clone();
        let single = stepper(Isa::best(), Rule::LIFE, grid_for(&soup, wraps));
        single.advance(&mut expected, Parity::Even, 1);
        assert!(expected == textbook(&soup, wraps, 1));
        (1..67).for_each(|_| single.advance(&mut expected, Parity::Even, 1));
        for isa in Isa::all() {
            let (mut board, whole) = (soup.clone(), stepper(isa, Rule::LIFE, single.grid));
            select!(isa, machine => whole.advance_on(machine, None, &mut board, Parity::Even, 67));
            assert!(board == expected, "{width}x{height} on {isa:?}");
        }
    }
}

#[test]
fn planned_bands_and_threads_match_one_sheet() {
    for (width, height, wraps) in [(2100, 7001, true), (100, 150_001, false)] {
        let soup = Board::soup(width, height, 0.4, 6);
        let mut planned = stepper(Isa::best(), Rule::LIFE, grid_for(&soup, wraps));
        let mut expected = soup.clone();
        select!(Isa::best(), machine => planned.advance_on(machine, None, &mut expected, Parity::Even, 50));
        for threads in [1, 3] {
            planned.threads = Threads(NonZeroUsize::new(threads));
            assert!(Bands::plan(&planned, width, height, 50).is_some());
            let mut board = soup.clone();
            planned.advance(&mut board, Parity::Even, 50);
            assert!(board == expected, "{width}x{height} on {threads} threads");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn bands_of_any_shape_match_the_textbook(
        width in select(&SIDES[1..22]), height in 8..70_usize, wraps: bool, seed: u64,
        threads in 1..5_usize, halo in 1..8_usize, more_rows in 0..20_usize, generations in 1..12_u64,
    ) {
        let (soup, bands) = (Board::soup(width, height, 0.4, seed), Bands { threads, rows: halo + more_rows, halo });
        let expected = textbook(&soup, wraps, generations);
        for isa in Isa::all() {
            let (mut board, stepper) = (soup.clone(), stepper(isa, Rule::LIFE, grid_for(&soup, wraps)));
            select!(isa, machine => stepper.advance_on(machine, Some(bands), &mut board, Parity::Even, generations));
            prop_assert_eq!(&board, &expected, "on {:?}", isa);
        }
    }

    #[test]
    fn one_call_equals_two(width in select(&SIDES[..]), height in 0..90_usize, a in 0..40_u64, b in 0..40_u64, seed: u64) {
        let mut once = Board::soup(width, height, 0.4, seed);
        let mut twice = once.clone();
        once.advance(a + b);
        twice.advance(a);
        twice.advance(b);
        prop_assert_eq!(once, twice);
    }

    #[test]
    fn any_rule_on_any_grid_matches_the_oracle(
        rule in any_rule(), width in select(&SIDES[1..17]), height in 1..35_u32, kind in 0..11_usize,
        shift in -9..9_i64, first in 0..2_u64, seed: u64,
    ) {
        let grid = grids(width as u32, height, shift)[kind];
        let (xs, ys) = (grid.xs().unwrap(), grid.ys().unwrap());
        let cells = |board: &Board| -> LiveSet {
            board.live_cells().map(|(x, y)| (xs.start + x as i64, ys.start + y as i64)).collect()
        };
        let soup = Board::soup(width, ys.clone().count(), 0.4, seed);
        let expected = (first..first + 4).fold(cells(&soup), |alive, now| next_set(&alive, rule, grid, now));
        let mut stepper = stepper(Isa::best(), rule, grid);
        for isa in Isa::all() {
            let mut board = soup.clone();
            stepper.kernel.isa = isa;
            stepper.advance(&mut board, Parity::Even.after(first), 4);
            prop_assert!(cells(&board) == expected, "{:?} on {:?}", grid, isa);
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(120))]

    #[test]
    fn a_board_under_any_rule_holds_true_states(
        rule in crate::testing::any_rule(), wraps: bool, width in 1..140_usize, height in 1..20_usize,
        generations in 0..5_u64, seed: u64,
    ) {
        let next = |board: Board, _| {
            let mut next = board.clone();
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let along = |place: usize, step: usize, side: usize| {
                    if wraps { (place + side + step - 1) % side } else { (place + step).wrapping_sub(1) }
                };
                let cell = |at: usize| board.get(along(x, at % 3, width), along(y, at / 3, height));
                next.set(x, y, rule.next((0..9).fold(0, |cells, at| cells << 1 | usize::from(cell(at)))));
            }
            next
        };
        let mut board = Board::soup(width, height, 0.4, seed);
        let expected = (0..generations).fold(board.clone(), next);
        board.advance_under(rule, if wraps { Edges::Wrap } else { Edges::Dead }, generations);
        prop_assert_eq!(board, expected);
    }
}

#[test]
fn a_large_board_under_b0_steps_in_bands_as_it_does_a_generation_at_a_time() {
    for edges in [Edges::Dead, Edges::Wrap] {
        let (rule, mut at_once) = ("B013/S24".parse().unwrap(), Board::soup(2500, 2100, 0.5, 1));
        let mut one_by_one = at_once.clone();
        at_once.advance_under(rule, edges, 19);
        (0..19).for_each(|_| one_by_one.advance_under(rule, edges, 1));
        assert!(at_once == one_by_one, "{edges:?}");
    }
}
