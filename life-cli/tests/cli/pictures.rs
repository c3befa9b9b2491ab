//! Pictures, decoded again and compared with the cells that they should show.

use std::fs::File;
use std::io::BufReader;

use life_core::Board;
use life_macros::board;

use crate::shell::Shell;

const LIVE: u8 = 1;

/// The cells in an image's palette indices, each read in its middle.
fn cells(inks: &[u8], width: usize, cell_size: usize) -> Board {
    let row = |row: &[u8]| -> Vec<u8> {
        row.iter().skip(cell_size / 2).step_by(cell_size).map(|&ink| u8::from(ink == LIVE)).collect()
    };
    Board::from_rows(&inks.chunks(width).skip(cell_size / 2).step_by(cell_size).map(row).collect::<Vec<_>>())
        .unwrap()
}

fn png(shell: &Shell, cell_size: usize) -> Board {
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(shell.path("out.png")).unwrap())).read_info().unwrap();
    let mut inks = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut inks).unwrap().width;
    cells(&inks, width as usize, cell_size)
}

fn gif(shell: &Shell, cell_size: usize) -> Vec<Board> {
    let decoder = gif::Decoder::new(File::open(shell.path("out.gif")).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let mut inks = vec![0; width * usize::from(decoder.height())];
    let show = |frame: gif::Frame| {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            let shown = inks[y * width + usize::from(frame.left)..].iter_mut();
            shown
                .zip(row)
                .filter(|(_, ink)| Some(**ink) != frame.transparent)
                .for_each(|(shown, &ink)| *shown = ink);
        }
        cells(&inks, width, cell_size)
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

#[test]
fn a_png_shows_the_live_cells_with_a_margin_or_the_whole_board() {
    let shell = Shell::new();
    shell.output("life convert glider -o out.png --cell-size 7");
    assert_eq!(png(&shell, 7), board![. O . ; . . O ; O O O].padded(1));
    shell.output("life convert --soup 70x9 --edges dead -o out.png --cell-size 1");
    assert_eq!(png(&shell, 1), Board::soup(70, 9, 0.5, 1));
}

#[test]
fn a_huge_pattern_is_scaled_down() {
    let shell = Shell::new();
    let said = shell.output("echo 'o999999999bo!' | life convert - -o out.png");
    assert!(said.starts_with("note: the picture is scaled down"), "{said}");
    let picture = png(&shell, 1);
    assert!(picture.population() == 2 && (1024..=2048).contains(&picture.width()));
}

#[test]
fn a_gif_holds_still_while_the_pattern_crosses_it() {
    let shell = Shell::new();
    shell.output("life run glider -g 20 --every 8 -o out.gif --cell-size 6");
    let glider_at = |place| {
        let mut frame = Board::new(10, 10);
        frame.paste(&board![. O . ; . . O ; O O O], place, place);
        frame
    };
    assert_eq!(gif(&shell, 6), [1, 3, 5, 6].map(glider_at));
}

#[test]
fn a_long_gif_skips_generations_without_freezing_a_blinker() {
    let shell = Shell::new();
    shell.output("life run blinker -g 1000 -o out.gif --cell-size 1");
    let frames = gif(&shell, 1);
    assert!(frames.len() <= 501 && frames[0] != frames[1]);
}

#[test]
fn no_attribute_of_an_svg_is_too_long_for_libxml2() {
    let svg = Shell::new().output("life convert --soup 300x300 --to svg");
    assert!(svg.len() > 300_000 && svg.split('"').all(|attribute| attribute.len() < 50_000));
}
