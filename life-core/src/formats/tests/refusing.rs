use std::assert_matches;

use super::*;
use crate::Board;
use crate::formats::{ParseErrorKind, ReadError, read};

#[track_caller]
fn assert_refused(text: &str, (line, column): (usize, usize), words: &str) {
    let error = text.parse::<Pattern>().expect_err(text);
    assert!(error.message().contains(words), "{error} in {text:?}");
    assert_eq!((error.line(), error.column()), (line, column), "{error} in {text:?}");
}

#[test]
fn what_is_no_pattern_is_refused_by_name() {
    assert_refused("", (1, 1), "empty");
    assert_refused(" \n\n", (1, 1), "empty");
    assert_refused("Dear reader,\nthis is not a pattern.\n", (1, 1), "format");
    assert_refused("sorry!", (1, 1), "format");
    assert_refused("It costs $5\n", (1, 1), "format");
    assert_refused("#C only a comment\n", (1, 1), "format");
    assert_refused("#MCell 4.20\n#GAME Life\n", (1, 1), "MCell");
    assert_refused("PK\x03\x04\x14", (1, 1), "zip");
    assert_refused("#B pair\n#P 0 0\n**\n#E\n#I :pair 0 0\n", (4, 1), "Xlife");
    assert_refused("#P 0 0\n**\n#I glider.l 10 -4 # the left one\n", (3, 1), "Xlife");
    assert_refused("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", (1, 1), "`yl`");
    assert_refused("ov_p46", (1, 1), "`ov`");
    assert_eq!(pattern("#I found this\n3o!").comments(), ["I found this"]);
}

#[test]
fn a_file_that_was_cut_off_is_refused() {
    assert_refused("x = 3, y = 30\nbo$2bo$3", (2, 9), "ends");
    assert_refused("x = 3, y = 3\nbo$2bo$\n", (2, 8), "ends");
    assert_refused("x = 3, y = 3\n", (1, 13), "ends");
    assert_refused("[[0,1],[1,", (1, 11), "ends");
    assert_refused("[M2]\n*$\n4 0 0 0 1\n.*$\n", (4, 4), "ends");
    assert_refused("[M2]\n*$\n4 0 0", (3, 6), "the end of the line");
    assert_refused("xp2_1y", (1, 7), "ends");
}

#[test]
fn a_stray_character_is_pointed_at() {
    assert_refused("x = 3, y = 1\no?o!", (2, 2), "`?`");
    assert_refused("x = 3, y = 1\r\nobobobobobobobobobé!", (2, 19), "`é`");
    assert_refused("x = three, y = 1\no!", (1, 5), "`three`");
    assert_refused(".O.\n.Q.\n", (2, 2), "`Q`");
    assert_refused("[[0,7],[1,1]]", (1, 5), "`7`");
    assert_refused("[[0,10]]", (1, 5), "`10`");
    assert_refused("[[0,,1]]", (1, 5), "`,`");
    assert_refused("{\"a\": [[0]], \"b\": [[1]]}", (1, 19), "two matrices");
    assert_refused("{\"rule\": 3, \"b\": [[1]]}", (1, 10), "a rule in quotes");
    assert_refused("{\"a\": 1}", (1, 1), "matrix");
    assert_refused("[0,1]", (1, 2), "row");
    assert_refused("[[0]] [[1]]", (1, 7), "after the matrix");
    assert_refused("[[0,1,0],[0,1]]", (1, 10), "row has length 2");
    assert_refused("#Life 1.05\n.*-\n", (2, 3), "`-`");
    assert_refused("#Life 1.06\n1 2 3\n", (2, 5), "`3`");
    assert_refused("[M2]\n.........*$\n", (2, 9), "8 cells");
    assert_refused("[M2]\n$$$$$$$$*$\n", (2, 9), "8 rows");
    assert_refused("xs4_3Z", (1, 6), "`Z`");
    assert_refused("xs5_33", (1, 3), "4 cells");
}

#[test]
fn a_drawing_with_two_readings_is_refused() {
    assert_refused("O O\nO O\n", (1, 2), "spaces");
    assert_refused(". O .\n..O\n", (2, 2), "gaps");
    assert_refused(".0.\n..0\n", (1, 2), "`0`");
    assert_refused("11o\n", (1, 1), "count");
    assert_refused("# a glider\n#\n.O.\n", (2, 1), "`#`");
}

#[test]
fn a_rule_or_state_that_cannot_be_run_is_named() {
    for (rule, words) in [
        ("B9/S23", "B9"),
        ("345/2/4", "Generations"),
        ("WireWorld", "WireWorld"),
        ("Conway++", "Conway++"),
        ("Life-", "Life-"),
        ("B45/S34L", "triangular"),
        ("B4X/S3YLV", "triangular"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
    ] {
        let error = format!("x = 1, y = 1, rule = {rule}\nA!").parse::<Pattern>().unwrap_err();
        assert!(
            matches!(error.kind(), ParseErrorKind::Rule(_)) && error.message().contains(words),
            "{error}"
        );
    }
    assert_refused("x = 2, y = 1, rule = LifeHistory\nAF!", (2, 2), "state 6");
    assert_refused("x = 2, y = 1\nAB!", (2, 2), "state 2");
    assert_refused("[M2]\n1 0 3 0 0\n", (2, 5), "state 3");
}

#[test]
fn a_macrocell_node_must_fit_its_place() {
    assert_refused("[M2]\n4 0 0 0 2\n*$\n", (2, 9), "node 2");
    assert_refused("[M2]\n4 0 0 0 1\n", (2, 9), "node 1");
    assert_refused("[M2]\n*$\n5 1 0 0 0\n", (3, 3), "level 3");
}

#[test]
fn input_past_a_limit_is_refused_before_it_is_spelt_out() {
    let nines = "9".repeat(5000);
    assert_refused(&format!("x = 1, y = 1\n{nines}o!"), (2, 19), "too large");
    assert_refused(&format!("#CXRLE Gen={nines}\no!"), (1, 12), "too large");
    assert_refused(&format!("#CXRLE Pos={nines},0\no!"), (1, 12), "too large");
    assert_refused(&format!("#Life 1.06\n0 {nines}"), (2, 3), "too large");
    assert_refused("1000000000000000000b1000000000000000000bo!", (1, 40), "too large");
    assert_refused("[M2]\n2049 0 0 0 0\n", (2, 1), "too large");
    assert_refused("1000000000000o!", (1, 1), "memory");
    assert_refused("2000000000o1000$o!", (1, 1), "memory");
}

#[test]
fn the_branches_between_far_cells_count_against_the_memory() {
    let options = ReadOptions { memory: 1 << 20, ..ReadOptions::default() };
    let spread = |gap: i64| {
        let lines: String = (0..1000).map(|index| format!("{} 0\n", index * gap)).collect();
        parse(&format!("#Life 1.06\n0 {}\n{lines}", 1_i64 << 59), &options)
    };
    assert_eq!(spread(100).unwrap().pattern.population(), 1001);
    assert!(spread(0x2_545f_4914_f6cd).unwrap_err().message().contains("memory"));
}

#[test]
fn an_endless_input_is_refused() {
    let options = ReadOptions { memory: 2000, ..ReadOptions::default() };
    assert_matches!(read(std::io::repeat(b'.'), &options), Err(ReadError::TooLarge { limit: 1000 }));
}

#[test]
fn a_pattern_too_large_for_the_users_grid_is_refused() {
    assert!(under("Life:P2,2", GLIDER).unwrap_err().message().contains("2x2"));
}

#[test]
fn a_board_is_only_a_drawing() {
    for text in [GLIDER, "bo$2bo$3o!", "[[1]]", "!Rule: B36/S23\nOOO", "!Rule: B3/S23:T3,1\nOOO"] {
        assert!(matches!(text.parse::<Board>().unwrap_err().kind(), ParseErrorKind::NotABoard(_)), "{text}");
    }
}

#[test]
fn the_quoted_line_is_clipped_and_harmless() {
    let side = "ob".repeat(100);
    let error = format!("x = 1, y = 1\n{side}\x1b[2J\u{202e}{side}!").parse::<Pattern>().unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 201: expected a count, `b`, `o`, `$` or `!`, found `�`");
    assert_eq!(error.excerpt(), format!("…{}�[2J�{}…", &side[..50], &side[..45]));
    assert_eq!(&error.excerpt()[error.caret()], "�");
}
