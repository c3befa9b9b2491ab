//! Drawing the viewer: the cells, two lines below them, and the help over them.

use std::ops::Range;

use life_core::formats::printable;
use life_core::{Board, Int, Topology};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};

use super::camera::{Camera, Glyphs};
use super::input::KEYS;
use super::simulation::Aim;
use super::viewer::{DestructiveAction, FOOTER, Mode, Viewer};
use crate::terminal::half_block;
use crate::values::{brief, notation};

/// In a window this wide, only a path can make a question or a message too long.
const ROOM_FOR_PATHS: u16 = 64;

pub(super) fn draw(viewer: &Viewer, frame: &mut Frame) {
    let (area, buffer) = (frame.area(), frame.buffer_mut());
    let field = Rect { height: area.height.saturating_sub(FOOTER), ..area };
    let line = |index: u16| Rect { y: field.bottom() + index, height: 1, ..area }.intersection(area);
    draw_cells(viewer, field, buffer);
    // A question matters more than the status, if there is room for only one.
    Line::from(status(viewer)).reversed().render(line(0), buffer);
    if area.height >= FOOTER || !matches!(viewer.mode, Mode::Watching) {
        let last = line(area.height.min(FOOTER).saturating_sub(1));
        Clear.render(last, buffer);
        let prompt = prompt(viewer);
        // What is typed, asked or blamed comes last, so it is the start of a long path that is cut off.
        let is_hint =
            matches!(viewer.mode, Mode::Watching | Mode::Editing { .. }) && viewer.message.is_none();
        let overflows = !is_hint && prompt.width() > last.width.into() && last.width >= ROOM_FOR_PATHS;
        if overflows { prompt.right_aligned() } else { prompt }.render(last, buffer);
    }
    if matches!(viewer.mode, Mode::Help) {
        draw_help(field, buffer);
    }
}

fn draw_cells(viewer: &Viewer, area: Rect, buffer: &mut Buffer) {
    let camera = &viewer.camera;
    let viewport = camera.viewport();
    let pixels = viewer.shot.seen_through(&viewport);
    let (columns, rows) =
        grid_pixels(camera, viewer.facts.as_ref().map_or(Topology::PLANE, |facts| facts.topology));
    let cursor = match &viewer.mode {
        Mode::Editing { cursor: (x, y) } => Some(camera.pixels_of(&life_core::Rect::new(x, y, 1, 1))),
        _ => None,
    };
    for position in area.positions() {
        let (column, row) = (usize::from(position.x), usize::from(position.y));
        let ((x, y), (right, bottom)) = (camera.pixel_at(column, row), camera.pixel_at(column + 1, row + 1));
        let on_grid =
            x < columns.end && right.max(x + 1) > columns.start && y < rows.end && bottom > rows.start;
        let (glyph, style) = match glyph(camera, &pixels, column, row) {
            Some(glyph) => (glyph, Style::new().green()),
            None if !on_grid => {
                (if camera.glyphs() == Glyphs::Ascii { '/' } else { '░' }, Style::new().dim())
            }
            None if camera.is_closest() && column % 2 == 0 => ('.', Style::new().dim()),
            None => (' ', Style::new()),
        };
        let cell = buffer[position].set_char(glyph).set_style(style);
        if cursor.as_ref().is_some_and(|(columns, rows)| columns.contains(&x) && rows.contains(&y)) {
            cell.set_char(if column % 2 == 0 { '[' } else { ']' }).set_style(cursor_style(pixels.get(x, y)));
        }
    }
}

/// The columns and rows of pixels that lie on the grid, of which either side may be endless.
fn grid_pixels(camera: &Camera, grid: Topology) -> (Range<usize>, Range<usize>) {
    let finite = Topology::walled(grid.width().unwrap_or(1), grid.height().unwrap_or(1));
    let (columns, rows) = camera.pixels_of(&finite.rect().unwrap_or_default());
    (grid.width().map_or(0..usize::MAX, |_| columns), grid.height().map_or(0..usize::MAX, |_| rows))
}

fn cursor_style(alive: bool) -> Style {
    let style = Style::new().not_dim().bold();
    if alive { style.green().reversed() } else { style.yellow() }
}

/// The character for a place in the window, unless all its cells are dead.
fn glyph(camera: &Camera, pixels: &Board, column: usize, row: usize) -> Option<char> {
    let ((x, y), (right, bottom)) = (camera.pixel_at(column, row), camera.pixel_at(column + 1, row + 1));
    match camera.glyphs() {
        Glyphs::Ascii => (column.is_multiple_of(2) && pixels.get(x, y)).then_some('O'),
        Glyphs::Blocks if camera.is_closest() => pixels.get(x, y).then_some('█'),
        Glyphs::Blocks => Some(half_block(pixels, x, y)).filter(|&glyph| glyph != ' '),
        Glyphs::Braille => {
            // The places of the dots, in the order of their bits in the code point.
            const DOTS: [(usize, usize); 8] =
                [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
            let lit =
                |&(dx, dy): &(usize, usize)| pixels.get(x + dx * (right - x) / 2, y + dy * (bottom - y) / 4);
            let bits = DOTS.iter().rfold(0, |bits, dot| bits << 1 | u32::from(lit(dot)));
            char::from_u32(0x2800 + bits).filter(|_| bits != 0)
        }
    }
}

fn status(viewer: &Viewer) -> String {
    let Some(facts) = &viewer.facts else { return " loading...".into() };
    let power = |log2: usize| if log2 > 10 { format!("2^{log2}") } else { brief(&(Int::from(1) << log2)) };
    let speed = match viewer.speed.log2_step() {
        0 => format!("{}/s", viewer.speed.steps_a_second()),
        log2 => format!("step {}", power(log2)),
    };
    let state = match (&viewer.busy, viewer.playing) {
        (Some(_), _) => "working",
        (None, true) => "playing",
        (None, false) => "paused",
    };
    let zoom = viewer.camera.zoom();
    let parts = [
        Some(format!(" gen {}", brief(viewer.busy.as_ref().unwrap_or(&facts.generation)))),
        Some(format!("pop {}", brief(&facts.population))),
        Some(format!("{state} {speed}")),
        (zoom > 0).then(|| format!("1:{}", power(zoom as usize))),
        (viewer.aim == Aim::Follow).then(|| "following".into()),
        viewer.has_unsaved_edits().then(|| "edited".into()),
        Some(notation(facts.rule, facts.topology)),
        viewer.name.as_deref().map(printable),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
}

fn prompt(viewer: &Viewer) -> Line<'static> {
    let urgent = |text: String| Line::from(format!(" {}", printable(&text))).bold();
    match (&viewer.mode, &viewer.message) {
        (Mode::Naming { name }, _) if name.is_empty() => {
            urgent("Save as: _ (such as mine.rle or mine.png; Esc cancels)".into())
        }
        (Mode::Naming { name }, _) => urgent(format!("Save as: {name}_")),
        (Mode::Asking(DestructiveAction::Overwrite(path)), _) => {
            urgent(format!("Replace {}? y/n", path.display()))
        }
        (Mode::Asking(DestructiveAction::Quit), _) => urgent("Quit and drop your unsaved edits? y/n".into()),
        (Mode::Asking(_), _) => urgent("Drop your unsaved edits? y/n".into()),
        (Mode::Help, _) => Line::from(" press any key").dim(),
        (_, Some(message)) => urgent(message.clone()),
        (Mode::Editing { cursor: (x, y) }, _) => {
            Line::from(format!(" arrows move  space toggles  e ends  ({x}, {y})")).dim()
        }
        (Mode::Watching, _) => {
            Line::from(" ? help  q quit  space play/pause  . step  + - speed  i o zoom  f fit  e edit").dim()
        }
    }
}

fn draw_help(field: Rect, buffer: &mut Buffer) {
    let lines = KEYS.map(|(keys, effect)| Line::from(vec![format!("{keys:14}").bold(), effect.into()]));
    let width = (lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 4).min(field.width);
    let height = (lines.len() as u16 + 2).min(field.height);
    let area = Rect::new((field.width - width) / 2, (field.height - height) / 2, width, height);
    Clear.render(area, buffer);
    let border = Block::bordered().title(" Keys ").padding(Padding::horizontal(1));
    Paragraph::new(lines.to_vec()).block(border).render(area, buffer);
}
