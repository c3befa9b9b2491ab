//! Edits and comparisons, on boards and on trees, against sets of cells.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::{LiveSet, grids, live_set, placed, scripted, seeded};
use crate::{Symmetry, Universe};

/// A soup somewhere, stored as a board or as a tree.
fn any_pattern() -> impl Strategy<Value = Pattern> {
    let place = || (select(&[0, 0, 0, -(1_i64 << 40)][..]), -90..90_i64).prop_map(|(far, near)| far + near);
    (0..70_usize, 0..70_usize, place(), place(), any::<u64>(), any::<bool>()).prop_map(
        |(width, height, x, y, seed, as_tree)| {
            let pattern = placed(Board::soup(width, height, 0.1, seed), x, y);
            if as_tree { of_set(&live_set(&pattern.cells)) } else { pattern }
        },
    )
}

fn of_set(cells: &LiveSet) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap()
}

fn corner(cells: &LiveSet) -> (i64, i64) {
    (cells.iter().map(|cell| cell.0).min().unwrap_or(0), cells.iter().map(|cell| cell.1).min().unwrap_or(0))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_turned_pattern_keeps_its_corner(pattern in any_pattern(), symmetry in select(&Symmetry::ALL[..])) {
        let cells = live_set(&pattern.cells);
        let turned: LiveSet = cells.iter().map(|&(x, y)| symmetry.apply(x, y)).collect();
        let (from, to) = (corner(&turned), corner(&cells));
        let expected = turned.iter().map(|(x, y)| (x - from.0 + to.0, y - from.1 + to.1)).collect();
        prop_assert!(live_set(&pattern.transformed(symmetry).cells) == expected);
    }

    #[test]
    fn a_turned_grid_evolves_as_before(
        width in 1..12_u32, height in 1..12_u32, shift in -5..5_i64, kind in select(&[0, 1, 4, 5, 6, 9][..]),
        symmetry in select(&Symmetry::ALL[..]), seed: u64,
    ) {
        let soup = Pattern::from(Board::soup(width as usize, height as usize, 0.4, seed));
        let soup = soup.centred_on(grids(width, height, shift)[kind]).unwrap();
        let later = |pattern| {
            let mut universe = Universe::new(pattern, scripted());
            universe.advance(3).unwrap();
            universe.into_pattern()
        };
        prop_assert_eq!(later(soup.clone().transformed(symmetry)), later(soup).transformed(symmetry));
    }

    #[test]
    fn union_crop_and_set_do_what_they_do_to_sets(
        a in any_pattern(), b in any_pattern(), (x, y) in (-99..99_i64, -99..99_i64), side in -1..99_i64, alive: bool,
    ) {
        let mut expected = &live_set(&a.cells) | &live_set(&b.cells);
        let mut both = a | &b;
        prop_assert!(live_set(&both.cells) == expected);
        both.set(x, y, alive).unwrap();
        _ = if alive { expected.insert((x, y)) } else { expected.remove(&(x, y)) };
        expected.retain(|cell| (x..x + side).contains(&cell.0) && (y..y + side).contains(&cell.1));
        prop_assert!(live_set(&both.cropped(&Rect::new(x, y, side, side)).cells) == expected);
    }

    #[test]
    fn the_storage_makes_no_difference(pattern in any_pattern(), dx in 1..99_i64) {
        let (cells, hasher) = (live_set(&pattern.cells), RandomState::new());
        let mut twin = of_set(&cells);
        // This leaves the tree deeper than it needs to be.
        [true, false].into_iter().for_each(|alive| twin.set(1_i64 << 50, 0, alive).unwrap());
        prop_assert!(twin == pattern && hasher.hash_one(&twin) == hasher.hash_one(&pattern));
        prop_assert_eq!(&pattern.to_string().parse::<Pattern>().unwrap(), &pattern);
        let listed = Vec::from_iter(pattern.iter().map(|(x, y)| (x.to_i64().unwrap(), y.to_i64().unwrap())));
        prop_assert!(listed.len() == cells.len() && HashSet::from_iter(listed) == cells);

        let mut moved = twin.translated(dx, -7).unwrap();
        prop_assert!(moved.eq_up_to_position(&pattern) && moved.has_same_cells(&pattern) == cells.is_empty());
        let Rect { x, y, .. } = moved.bounds().unwrap_or_default();
        moved.set(&x, &y, !moved.get(&x, &y)).unwrap();
        prop_assert!(!moved.eq_up_to_position(&pattern) && hasher.hash_one(&moved) != hasher.hash_one(&pattern));
    }
}

#[test]
fn nothing_expands_a_tree() {
    let branches = String::from_iter((4..=200).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)));
    let carpet: Pattern = format!("[M2]\n**$*$\n{branches}").parse().unwrap();
    let (cells, half) = (carpet.population(), Int::power_of_two(199));

    let turned = carpet.clone().transformed(Symmetry::RotateHalf);
    assert_eq!((&carpet | &turned).population(), &cells / 3 * 4);
    assert_eq!(carpet.clone().cropped(&Rect::new(0, 1, &half, &half)).population(), &cells / 4);
    assert_eq!(carpet.iter().nth(2), Some((-&half + 8, -&half + 1)));
    assert_eq!(HashSet::from([carpet.to_string().parse().unwrap(), carpet, turned]).len(), 2);
}

#[test]
fn setting_cells_one_by_one_leaves_no_growing_garbage() {
    let cells = Vec::from_iter(Board::soup(100, 100, 0.5, 1).live_cells().map(|(x, y)| (x as i64, y as i64)));
    let (mut pattern, whole) = (Pattern::default(), Pattern::from_cells(cells.clone()).unwrap());
    cells.into_iter().for_each(|(x, y)| pattern.set(x, y, true).unwrap());
    assert_eq!(pattern, whole);
    assert!(pattern.bytes() < 4 * whole.bytes(), "{} against {}", pattern.bytes(), whole.bytes());
}

#[test]
fn cells_off_the_grid_cannot_be_added() {
    let torus = Pattern::default().with_topology(Topology::torus(4, 4)).unwrap();
    assert_eq!(torus.union(&"3o!".parse().unwrap()), Err(Error::OverEdge));
}
