use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::Board;

/// A board of random words.
pub(super) fn noise(width: usize, height: usize, seed: u64) -> Board {
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    let (mut board, mut random) = (Board::new(width, height), rand_xoshiro::SplitMix64::seed_from_u64(seed));
    for y in 0..height as i64 {
        (0..width as i64).step_by(64).for_each(|x| board.add_word(x, y, random.next_u64()));
    }
    board
}

/// Rows of alternating dead and live runs, with lengths around those at which the readers change their ways.
fn runs() -> impl Strategy<Value = Vec<Vec<i64>>> {
    let length = prop_oneof![12 => 1..4_i64, 3 => 4..14_i64, 1 => 60..70_i64, 1 => 95..135_i64];
    vec(vec(length, 0..30), 0..8)
}

/// The runs as RLE, with `gap` between rows, and the cells that they stand for.
fn spell(rows: &[Vec<i64>], (left, top): (i64, i64), gap: i64) -> (String, BTreeSet<(i64, i64)>) {
    let (mut text, mut cells) = (String::new(), BTreeSet::new());
    for (row, y) in rows.iter().zip((top..).step_by(gap as usize)) {
        let mut x = left;
        for (&length, tag) in row.iter().zip(['b', 'o'].into_iter().cycle()) {
            text += &if length == 1 { tag.to_string() } else { format!("{length}{tag}") };
            cells.extend((x..x + length).filter(|_| tag == 'o').map(|x| (x, y)));
            x += length;
        }
        text += &format!("{gap}$");
    }
    (text + "!", cells)
}

const SAMPLES: [&str; 8] = [
    "#CXRLE Pos=-1,2 Gen=3\n#N é\nx = 9, y = 3, rule = LifeHistory:T20,20\n.A2.3A2CpA$2.A$\n3A!\nend",
    "x = 3, y = 3, rule = B3/S23\nbobo2b3o12bobo$2bo$3o!",
    "!Name: é\n!Rule: B36/S23\n. O .\n\nO O O\n",
    "board = [[0,1,0],\n [1, 1, 0],]",
    "#Life 1.05\n#D é\n#R 23/3\n#P -1 -1\n.*\n***\n",
    "#Life 1.06\n-3 -4\n10 200\n",
    "[M2]\n#R B3/S23\n#G 5\n.*$..*$***$\n4 0 1 0 1\n5 2 0 0 2\n6 3 3 0 0\n",
    "xp15_4r4y1z4r4",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rle_lines_may_break_anywhere(rows in runs(), columns in 1..90_usize) {
        let (body, cells) = spell(&rows, (0, 0), 1);
        let lines: Vec<_> = body.as_bytes().chunks(columns).map(String::from_utf8_lossy).collect();
        prop_assert_eq!(live_cells(&pattern(&format!("x = 0, y = 0\n{}", lines.join("\n")))), cells);
    }

    #[test]
    fn round_trips_keep_all_that_the_format_holds(
        rows in runs(),
        (x, y) in (-200..200_i64, -200..200_i64),
        gap in select(&[1, 2, 9000][..]),
        rule in select(&["B3/S23", "B2-a/S12", "B36/S23:K9000*,200000", "B3/S23:T0,200000"][..]),
        generation in 0..3_u32,
        comment in "( ?[!-~é]){0,9}",
    ) {
        let (body, cells) = spell(&rows, (x, y), gap);
        let header = format!("#CXRLE Pos={x},{y} Gen={generation}\n#N It\nx = 0, y = 0, rule = {rule}");
        let original = pattern(&format!("{header}\n{body}")).with_comment(&format!("{comment}\n"));
        for format in [Format::Rle, Format::Macrocell] {
            let back = pattern(&written(&original, format));
            prop_assert_eq!(&live_cells(&back), &cells);
            prop_assert_eq!(format!("{}{}", back.rule(), back.topology()), rule);
            prop_assert_eq!((back.generation(), back.name()), (generation.into(), Some("It")));
            prop_assert_eq!(back.comments(), [comment.as_str()]);
        }
        prop_assert!(written(&original, Format::Rle).lines().all(|line| line.len() <= 70));
        prop_assert_eq!(live_cells(&pattern(&written(&original, Format::Life106))), cells);
    }

    #[test]
    fn pictures_keep_a_whole_board(width in 1..140_u32, height in 1..6_u32, seed: u64) {
        let board = noise(width as usize, height as usize, seed);
        let walled = Pattern::from(board.clone()).centred_on(crate::Topology::walled(width, height)).unwrap();
        for format in [Format::Cells, Format::Json] {
            let back = pattern(&written(&walled, format));
            prop_assert_eq!((live_cells(&back), back.topology()), (live_cells(&walled), walled.topology()));
        }
        prop_assert_eq!(&written(&walled, Format::Cells).parse::<Board>().unwrap(), &board);
        let literal = written(&walled, Format::Rust).replace(' ', "");
        let rows: Vec<_> = literal.lines().filter_map(|line| line.strip_suffix(';')).collect();
        prop_assert_eq!(rows.join("\n").parse(), Ok(board));
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_at_a_place_in_it(
        edits in vec((any::<Index>(), 0..3_usize, "[ -~\n\té0-9$*.]{0,2}"), 1..4),
    ) {
        for sample in SAMPLES {
            let mut chars: Vec<char> = sample.chars().collect();
            for (at, removed, inserted) in &edits {
                let at = at.index(chars.len());
                chars.splice(at..chars.len().min(at + removed), inserted.chars());
            }
            let text = String::from_iter(chars);
            match text.parse::<Pattern>() {
                Ok(read) => {
                    let back = pattern(&written(&read, Format::Macrocell));
                    prop_assert_eq!((back.population(), back.bounds()), (read.population(), read.bounds()));
                }
                Err(error) => {
                    let line = text.split('\n').nth(error.line() - 1).unwrap();
                    prop_assert!(error.column() <= line.chars().count() + 1);
                    prop_assert!(error.excerpt().get(error.caret()).is_some());
                }
            }
        }
    }
}
