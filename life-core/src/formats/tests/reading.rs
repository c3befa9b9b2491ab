use super::*;
use crate::cells::Cells;
use crate::formats::{Loss, embedded, read};
use crate::{Board, Int, Rect, Rule, Topology};

#[test]
fn an_rle_header_may_be_spelt_in_any_way_or_be_missing() {
    for header in [
        "",
        "x=3,y=3,rule=B3/S23\n",
        "X = 3, Y = 3, Rule = b3/s23\n",
        "x = 3 y = 3,\n",
        "x = 3, y = 3, rule =\n",
        "x = 1, y = 1\n",
        "x = -3, y = -3\n",
        "x = 3, y = 3, rule = B3/S23, pos = 10,20\n",
        "x = 3, y = 3, color = 255 0 0, fps2 = 4, name = big bob\n",
        "#I think\n#U 2020\n#E\nx = 3, y = 3\n",
        "x = 3, y = 3, h = -1, v = 0, rule = B3/S23\n",
        "x = 3, y = 3, rule = B3/S23, zoom = 4 ",
        "x = 2000000000, y = 2000000000\n",
        "x = 3, y = 3 ",
        "x = 3, y = 3, rule = B3/S23 ",
        "x = 3, y = 3, rule = Conway's Life ",
        "x\u{a0}=\u{a0}3,\ty = 3\n",
        "#Life is fun\nx = 3, y = 3\n",
        "#P 5 5\n#R -2 -2\nx = 3, y = 3\n\n#C below the header\n",
        "\u{feff}\n\n",
    ] {
        assert_cells(&format!("{header}bo$2bo$3o!"), GLIDER_CELLS);
    }
}

#[test]
fn an_rle_body_may_be_laid_out_in_any_way() {
    for text in [
        "    #C note\n    x = 3, y = 3\n    bo$2bo$\n    3o!\n",
        "x = 3, y = 3\r\nbo$2bo$3o!\r\n",
        "#C note\rx = 3, y = 3\rbo$2bo$3o!\r",
        "x = 3, y = 3\nb o $ 2b o $\n\n#C 9o in the middle\n3o !",
        "x = 3, y = 3\nbo$2bo$3o!\nfound in 1970: 3o!\n",
        "x = 3, y = 3\nbo$2bo$3o\n",
        "x = 3, y = 3\nbo$2bo$3o$\n\x1a",
        "x = 3, y = 3\nBO$2BO$3O!",
        "x = 3, y = 3\n.A$2.A$3A!",
        "x = 3, y = 3\nbx$2by$\nxzo!",
    ] {
        assert_cells(text, GLIDER_CELLS);
    }
    assert_cells("x = 1, y = 4\no3$o!", &[(0, 0), (0, 3)]);
    assert_cells("x = 3, y = 1\nxox!", ROW);
    assert_cells("3o", ROW);
    assert_cells("x = 12, y = 1\n1\n2o!", &Vec::from_iter((0..12).map(|x| (x, 0))));
    assert_cells("x = 0, y = 0, rule = B3/S23\n!\n", &[]);
}

#[test]
fn a_pattern_may_be_pasted_with_its_fence() {
    assert_cells(&format!("```rle\n{GLIDER}```\n"), GLIDER_CELLS);
    for text in [
        "```x = 3, y = 3\nbo$2bo$3o!\n```",
        "```bo$2bo$3o!```",
        "````.O\n..O\nOOO\n````",
        "```\n.O\n..O\nOOO```",
    ] {
        assert_cells(text, GLIDER_CELLS);
    }
    for caption in ["c#", "game_of_life", "rle title=\"a\"", "My glider"] {
        assert_cells(&format!("```{caption}\n{GLIDER}```"), GLIDER_CELLS);
    }
    assert_cells("```OO\nO\n```", &[(0, 0), (1, 0), (0, 1)]);
    assert_cells("[code].O\n..O\nOOO[/code]", GLIDER_CELLS);
}

#[test]
fn bytes_are_decoded_by_their_mark() {
    let marked = format!("\u{feff}{GLIDER}");
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [b"#O Ren\xe9e \xff 3o\n", GLIDER.as_bytes()].concat(),
    ] {
        let loaded = read(&bytes[..], &ReadOptions::default()).unwrap();
        assert_eq!(live_cells(&loaded.pattern), live_cells(&pattern(GLIDER)));
    }
}

#[test]
fn rle_notes_give_the_position_generation_name_and_comments() {
    let dot =
        pattern("#N Dot\n#CXRLE Pos=-5,7 Gen=100\n#O Ada\n#c one\n#D  two\n#r 23/36\nx = 2, y = 3\no! three");
    assert_eq!(live_cells(&dot), [(-5, 7)].into());
    assert_eq!(dot.rect(), Rect::new(-5, 7, 2, 3));
    assert_eq!((dot.generation(), dot.name()), (100.into(), Some("Dot")));
    assert_eq!(dot.comments(), ["Author: Ada", "one", " two", "three"]);
    assert_eq!(dot.rule().to_string(), "B36/S23");

    let far = Int::power_of_two(200);
    assert_eq!(pattern(&format!("#CXRLE Pos={far},-1\n3o!")).bounds(), Some(Rect::new(far, -1, 3, 1)));
}

#[test]
fn a_rule_in_a_header_may_hold_spaces_and_commas() {
    for (spelling, rule) in [
        ("23/3", "B3/S23"),
        ("B3 / S23", "B3/S23"),
        ("Conway's Life", "B3/S23"),
        ("Day & Night", "B3678/S34678"),
        ("B3_S23-a4ei6", "B3/S23-a4ei6"),
        ("b3/s23:t10, 20", "B3/S23:T10,20"),
        ("B36/S23History:T10", "B36/S23:T10,10"),
    ] {
        for gap in ["\n", " "] {
            let read = pattern(&format!("x = 3, y = 1, rule = {spelling}{gap}3o!"));
            assert_eq!(format!("{}{}", read.rule(), read.topology()), rule);
            assert_eq!(read.population(), 3);
        }
    }
}

#[test]
fn odd_states_of_history_and_super_rules_are_alive() {
    assert_cells("x = 4, y = 1, rule = LifeHistory\nABCD!", &[(0, 0), (2, 0)]);
    assert_cells("x = 4, y = 1, rule = LifeSuper\n2pApBp\nA!", &[(0, 0), (1, 0), (3, 0)]);
    assert_cells("[M2]\n#R LifeHistory\n1 1 2 4 3\n2 0 0 0 1\n", &[(0, 1), (1, 2)]);
}

#[test]
fn the_users_rule_replaces_one_that_cannot_be_run() {
    let walled = under("Life", "x = 3, y = 1, rule = LifeHistory\nAFC!").unwrap();
    assert_eq!(live_cells(&walled), [(0, 0), (2, 0)].into());
    let foreign = under("HighLife", "x = 3, y = 1, rule = 345/2/4:T8,8\nABC!").unwrap();
    assert_eq!(format!("{}{}", foreign.rule(), foreign.topology()), "B36/S23:T8,8");
    assert_eq!(live_cells(&foreign), [(-1, 0)].into());
}

#[test]
fn a_pattern_on_a_grid_lies_where_golly_puts_it() {
    assert_cells("x = 3, y = 1, rule = B3/S23:P10,10\n3o!", &[(-1, 0), (0, 0), (1, 0)]);
    assert_cells("x = 0, y = 0, rule = B3/S23:P10,10\no!", &[(-5, -5)]);
    assert_cells("x = 5, y = 3, rule = B3/S23:T0,8\no!", &[(-2, -1)]);
    assert_cells("#CXRLE Pos=2,2\nx = 1, y = 1, rule = B3/S23:T10,10\no!", &[(2, 2)]);
}

#[test]
fn cells_outside_the_files_own_grid_are_dropped_and_counted() {
    let loaded = parse("x = 5, y = 1, rule = B3/S23:T3,3\n5o!", &ReadOptions::default()).unwrap();
    assert_eq!(live_cells(&loaded.pattern), [(-1, -1), (0, -1), (1, -1)].into());
    assert_eq!(loaded.losses, [Loss::CellsOffGrid(2.into())]);

    let text = full_square(50).replace("[M2]", "[M2]\n#R B3/S23:P4,4");
    let loaded = parse(&text, &ReadOptions::default()).unwrap();
    assert_eq!(loaded.pattern.population(), 16);
    assert_eq!(loaded.losses, [Loss::CellsOffGrid(Int::power_of_two(100) - 16)]);
}

#[test]
fn on_the_users_grid_cells_keep_their_position_or_are_centred() {
    let bounds = |text: &str| under("Life:T8,8", text).unwrap().bounds().unwrap();
    assert_eq!(bounds(GLIDER), Rect::new(-1, -1, 3, 3));
    assert_eq!(bounds(&format!("#CXRLE Pos=1,1\n{GLIDER}")), Rect::new(1, 1, 3, 3));
    assert_eq!(bounds(&format!("#CXRLE Pos=100,1\n{GLIDER}")), Rect::new(-1, -1, 3, 3));
    assert_eq!(bounds("x = 0, y = 0, rule = B3/S23:P8,8\no!"), Rect::new(-4, -4, 1, 1));
    assert_eq!(bounds("x = 5, y = 1, rule = B3/S23:T3,3\n5o!"), Rect::new(-2, 0, 5, 1));
}

#[test]
fn a_drawing_may_use_any_of_the_usual_marks() {
    for text in [
        "!Name: glider\n.O\n..O\nOOO\n",
        ".*.\n..*\n***\n",
        ".o.\n..o\nooo",
        ".#.\n..#\n###\n",
        "010\n001\n111\n",
        "0,1,0\n0,0,1\n1,1,1\n",
        ". O .\n. . O\nO O O\n",
        " O\n  O\nOOO\n",
        "\n\t.X. \n\t..X\n\tXXX\n\n",
        "#N Glider\n# found in 1970\n.O.\n..O\nOOO\n",
        ".O.\n! a remark, with $ and 3o!\n..O\nOOO\n",
    ] {
        assert_cells(text, GLIDER_CELLS);
    }
    assert_cells("##.\n#..\n", &[(0, 0), (1, 0), (0, 1)]);
    assert_cells("##\n##\n", &[(0, 0), (1, 0), (0, 1), (1, 1)]);
    assert_cells(" O\nO O\n O\n", &[(1, 0), (0, 1), (2, 1), (1, 2)]);
}

#[test]
fn an_empty_line_of_a_drawing_is_an_empty_row() {
    assert_cells("!Name: gap\nO\n\nO\n", &[(0, 0), (0, 2)]);
    assert_cells("!Name: gap\n\n!more\n\nO\n", &[(0, 1)]);
}

#[test]
fn a_board_keeps_its_margins_but_not_the_string_literals() {
    let drawn = |text: &str| text.parse::<Board>().unwrap().to_string();
    assert_eq!(drawn("\n    !Name: dot\n    ...\n    .O\n\n    "), "...\n.O.\n...\n");
    assert_eq!(drawn("\n\n. O\n"), "..\n.O\n");
    assert_eq!(drawn("!Rule: B3/S23:P2,1\nO."), "O.\n");
    assert_eq!(drawn(""), "");
}

#[test]
fn an_embedded_drawing_keeps_its_margins() {
    assert_eq!(embedded(b"...\n.O.").rect(), Rect::new(0, 0, 3, 2));
}

#[test]
fn a_matrix_is_a_walled_board_however_it_was_pasted() {
    for text in [
        "[[0,1,0],[1,1,0]]",
        "[\n  [0, 1, 0],\n  [1, 1, 0]\n]\n",
        "board = [[0,1,0],\n  [1,1,0,],\n]",
        "x = [[0,1,0],[1,1,0]]",
        "// the start\nconst board: number[][] =\n  [[0,1,0], // top\n  [1,1,0]];",
        "array([[0., 1., 0.],\n       [1., 1., 0.]])",
        "[[0 1 0]\n [1 1 0]]",
        "[[false,true,false],[true,true,false]]",
        "{\"board\": [[0,1,0],[1,1,0]]}",
        "{\n  \"name\": \"a [[\\\"b\",\n  \"tags\": [],\n  \"cells\": [\n    [0,1,0],\n    [1,1,0]\n  ],\n  \"size\": [3, 2]\n}\n",
        "const data = { grid: { 'rows': [[0,1,0],[1,1,0]] }, rule: null };",
    ] {
        let read = pattern(text);
        assert_eq!((read.topology(), read.rule()), (Topology::walled(3, 2), Rule::LIFE), "in {text:?}");
        assert_eq!(live_cells(&read), [(0, -1), (-1, 0), (0, 0)].into(), "in {text:?}");
    }
}

#[test]
fn life_1_05_and_1_06_keep_their_coordinates() {
    assert_cells("#Life 1.05\n#N\n#P -1 -1\n*\n.\n\n*\n#P 5 0\n*\n", &[(-1, -1), (-1, 1), (5, 0)]);
    assert_cells("#Life 1.05\n#P\n*\n#P 3 4\n*\n#P\n.*\n", &[(0, 0), (3, 4), (4, 5)]);
    assert_cells("#P 2 3\n.*\n", &[(3, 3)]);
    assert_cells("#Life 1.06\n-3 -4\n70\t2\n-3 -4\n-4 -4\n", &[(-3, -4), (70, 2), (-4, -4)]);
    let blocks = pattern("#Life 1.05\n#D note\n#R 23/36\n*\n");
    assert_eq!((blocks.rule().to_string(), blocks.comments()), ("B36/S23".into(), &["note".to_string()][..]));
}

#[test]
fn a_macrocell_root_of_any_level_is_centred_on_0_1() {
    assert_cells("[M2]\n1 0 0 0 1\n", &[(0, 1)]);
    assert_cells("[M2]\n$$$$....*$\n", &[(0, 1)]);
    assert_cells("[M2]\n*$\n4 0 0 0 1\n", &[(0, 1)]);
    assert_cells("[M2]\n*$\n4 1 0 0 0\n5 0 0 0 2\n", &[(0, 1)]);
    assert_cells("[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 3\n", &[(-32, -31), (0, 1)]);
    assert_cells("[M2] (golly 3.3)\n#R B3/S23\n", &[]);
}

#[test]
fn an_apgcode_is_read_and_spelt_alike() {
    assert_cells("xq4_153\n", &[(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)]);
    assert_cells("xs2_1yz1", &[(0, 0), (40, 0)]);
    for cells in ["0", "33", "4r4z4r4", "101w1x1y01yz1yz01yzy11", "1zz01"] {
        let read = pattern(&format!("xp2_{cells}"));
        assert_eq!(crate::formats::apgcode::wechsler(&read.window(&read.rect()).unwrap()), cells);
    }
}

#[test]
fn memory_follows_the_content_and_not_the_box() {
    let options = ReadOptions { memory: 1 << 16, ..ReadOptions::default() };
    let far = parse("x = 0, y = 0\no999999999$999999999bo!", &options).unwrap().pattern;
    assert_eq!(live_cells(&far), [(0, 0), (999_999_999, 999_999_999)].into());

    let huge = parse(&full_square(50), &options).unwrap().pattern;
    let (half, side) = (1_i64 << 49, 1_i64 << 50);
    assert_eq!(huge.population(), Int::power_of_two(100));
    assert_eq!(huge.bounds(), Some(Rect::new(-half, 1 - half, side, side)));
    assert_eq!(pattern(&full_square(2048)).population(), Int::power_of_two(4096));
}

#[test]
fn crowded_cells_load_as_a_board_and_sparse_ones_as_a_tree() {
    let crowded = Pattern::from(properties::noise(300, 300, 1));
    for format in [Format::Rle, Format::Life106, Format::Macrocell] {
        assert!(matches!(pattern(&written(&crowded, format)).cells, Cells::Board(_)), "{format}");
        let sparse = pattern(&written(&pattern("o5000$5000bo!"), format));
        assert!(matches!(sparse.cells, Cells::Tree(_)), "{format}");
    }
}

#[test]
fn a_rule_line_is_never_taken_for_a_remark() {
    for text in [
        "#rB36/S23\nx = 3, y = 1\n3o!",
        "#RHighLife\nx = 3, y = 1\n3o!",
        "x = 3, y = 1,\nrule = B36/S23\n3o!",
        "x = 3, y = 1, rule =\nB36/S23\n3o!",
        "#Life 1.05\n#RB36/S23\n#P 0 0\n***",
        "#C above the signature\n#Life 1.06\n#R 23/36\n0 0\n1 0\n2 0",
        "!Rule: B36/S23 (HighLife)\nOOO",
    ] {
        assert_cells(text, ROW);
        assert_eq!(pattern(text).rule().to_string(), "B36/S23", "in {text:?}");
    }
    for line in ["#R 345/2/4", "#R WireWorld", "#rB39/S23"] {
        assert!(format!("{line}\n3o!").parse::<Pattern>().is_err(), "{line}");
    }
    assert_eq!(pattern("#Random soup\n#R is a letter\n3o!").comments().len(), 2);
    assert_eq!(under("LifeHistory", "3o!").unwrap().rule(), Rule::LIFE);
}

#[test]
fn a_spreadsheet_may_space_its_fields_or_leave_dead_cells_blank() {
    for text in [
        "0, 1, 0\n0, 0, 1,\n1, 1, 1\n",
        ",1,\n,,1\n1,1,1\n",
        "0;1;0\n0;0;1\n1;1;1",
        "\"0\",\"1\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "\tX\t\n\t\tX\nX\tX\tX\n",
    ] {
        assert_cells(text, GLIDER_CELLS);
    }
    assert!("0,,1\n1,1,1".parse::<Pattern>().is_err());
}

#[test]
fn blank_rows_that_fill_a_drawings_grid_keep_it_in_place() {
    assert_eq!(pattern("!Rule: B3/S23:P5,5\nOOO..\n\n\n\n\n").bounds(), Some(Rect::new(-2, -2, 3, 1)));
    assert_eq!(pattern("!Rule: B3/S23:P5,5\nOOO..\n\n").bounds(), Some(Rect::new(-2, 0, 3, 1)));
}

#[test]
fn a_drawing_keeps_its_generation_where_the_future_depends_on_it() {
    let flashing = pattern("#CXRLE Gen=7\nx = 3, y = 1, rule = B0124/S23\n3o!").with_comment("Generation: 2");
    assert_eq!(pattern(&written(&flashing, Format::Cells)), flashing);
}

#[test]
fn further_patterns_in_a_file_are_counted() {
    let loaded = parse(&GLIDER.repeat(3), &ReadOptions::default()).unwrap();
    assert_eq!((loaded.pattern.population(), loaded.losses), (5.into(), vec![Loss::FurtherPatterns(2)]));
}

#[test]
fn an_invisible_character_is_named() {
    assert!("x = 3, y = 1\no\u{200b}2o!".parse::<Pattern>().unwrap_err().message().ends_with("(U+200B)"));
}

#[test]
fn an_objects_rule_is_heeded_wherever_it_stands() {
    for text in [
        r#"{"rule": "B2/S", "cells": [[1]]}"#,
        r#"{"cells": [[1]], "Rule": "B2\/S"}"#,
        "{rule: 'Seeds', a: [[1]]}",
    ] {
        assert_eq!(pattern(text).rule().to_string(), "B2/S", "{text}");
    }
    assert_eq!(pattern(r#"{"rule": "Life:T2,1", "cells": [[1,0]]}"#).topology(), Topology::torus(2, 1));
}

#[test]
fn a_headers_rule_and_grid_stand() {
    let header = "x = 3, y = 1, rule = B36/S23:T8,8\n";
    for text in [
        format!("#r 23/3\n{header}3o!"),
        format!("{header}#R WireWorld\n3o!"),
        format!("{header}rule = Life\n3o!"),
    ] {
        assert_eq!(pattern(&text), pattern(&format!("{header}3o!")), "{text}");
    }
}

#[test]
fn life_1_05s_normal_rules_replace_an_earlier_rule() {
    assert_eq!(pattern("#Life 1.05\n#R 23/36\n#N\n*\n").rule(), Rule::LIFE);
}

#[test]
fn a_timeline_gives_the_frame_of_its_generation() {
    let (flat, upright) = (Rect::new(0, 0, 3, 1), Rect::new(1, -1, 1, 3));
    for (showing, generation, bounds) in [(1002, 1002, &flat), (1001, 1001, &upright), (7, 1000, &flat)] {
        let frame = pattern(&timeline(showing));
        assert_eq!((frame.generation(), frame.bounds().as_ref()), (generation.into(), Some(bounds)));
    }
    let run_on = pattern(&format!("{}*$\n4 0 0 0 6\n", timeline(2000)));
    assert_eq!((run_on.generation(), run_on.population()), (2000.into(), 1.into()));
}

#[test]
fn a_matrix_holds_true_states_under_b0() {
    for rule in ["B0/S:T4,3", "B013/S2:T4,3", "AntiLife:T4,3", "AntiLife:P4,3"] {
        let after = |text: &str, generations| {
            let mut universe = crate::Universe::from(under(rule, text).unwrap());
            universe.advance(generations).unwrap();
            written(&universe.into_pattern(), Format::Json)
        };
        let start = "[[0,1,1,0],[0,0,0,0],[0,0,1,0]]\n";
        assert_eq!((after(start, 0), after(&after(start, 1), 1)), (start.into(), after(start, 2)), "{rule}");
    }
    assert_eq!(under("AntiLife", "[[1,1,0]]").unwrap().population(), 1);
}
