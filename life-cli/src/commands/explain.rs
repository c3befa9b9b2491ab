//! `life explain`: the two-bit step, stage by stage.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::styling::{AnsiColor, Style};
use life_core::{Edges, Pattern, Rule, mark_next, reference, shift_to_next};

use super::examples;
use crate::limits;
use crate::source::Source;
use crate::terminal::{self, BOLD, DIM, LIVE};
use crate::values::{self, brief};

/// Gosper's gun with its margin just fits 80 columns.
const LONGEST_SIDE: usize = 38;
const GAP: usize = 3;

/// What each marked value means, and how it is shown.
const FATES: [(&str, Style); 4] = [
    ("stays dead", DIM),
    ("dies", AnsiColor::Red.on_default()),
    ("is born", AnsiColor::Yellow.on_default().bold()),
    ("survives", LIVE),
];

/// Show how one generation becomes the next, stage by stage
#[derive(Args)]
#[command(after_help = examples![
    "life explain blinker",
    "life explain glider --cell 1,2",
    "echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | life explain -",
])]
pub(crate) struct Explain {
    /// Say which rule decides the cell in this column and row, as the drawing numbers them
    #[arg(long, value_name = "X,Y", value_parser = values::cell)]
    cell: Option<(usize, usize)>,

    #[command(flatten)]
    source: Source,
}

type Matrix = Vec<Vec<u8>>;

impl Explain {
    pub(super) fn execute(self) -> Result<()> {
        let board = readable_board(&self.source.load(limits::memory(None).into())?)?;
        let (width, height) = (board[0].len(), board.len());
        if let Some((x, y)) = self.cell {
            ensure!(
                x < width && y < height,
                "there is no cell {x},{y}: the last is {},{}",
                width - 1,
                height - 1
            );
        }

        let count_row = |y| (0..width).map(|x| reference::live_neighbours(&board, x, y)).collect();
        let counts: Matrix = (0..height).map(count_row).collect();
        let mut marked = board.clone();
        mark_next(&mut marked)?;
        let mut next = marked.clone();
        shift_to_next(&mut next);

        let by_life = |cells: &Matrix, x: usize, y: usize| if cells[y][x] == 1 { LIVE } else { DIM };
        let stages = [
            self.stage("1. the board", &board, |x, y| by_life(&board, x, y)),
            self.stage("2. neighbours", &counts, |x, y| by_life(&board, x, y)),
            self.stage("3. marked", &marked, |x, y| FATES[usize::from(marked[y][x])].1),
            self.stage("4. after >> 1", &next, |x, y| by_life(&next, x, y)),
        ];
        let mut out = anstream::stdout().lock();
        write_side_by_side(&stages, terminal::columns(), &mut out)?;
        write_legend(&mut out)?;
        if let Some((x, y)) = self.cell {
            writeln!(out, "\n{BOLD}Cell {x},{y}{BOLD:#} {}", verdict(marked[y][x], counts[y][x]))?;
        }
        Ok(())
    }

    /// The lines of one stage: its title, the columns' last digits, and the numbered rows.
    fn stage(&self, title: &str, digits: &Matrix, style: impl Fn(usize, usize) -> Style) -> Vec<String> {
        let ruler: String = (0..digits[0].len()).map(|x| format!(" {}", x % 10)).collect();
        let row = |(y, row): (usize, &Vec<u8>)| {
            let cell = |(x, digit): (usize, &u8)| {
                let style = if self.cell == Some((x, y)) { style(x, y).invert() } else { style(x, y) };
                format!(" {style}{digit}{style:#}")
            };
            format!("{DIM}{y:2} |{DIM:#}{}", row.iter().enumerate().map(cell).collect::<String>())
        };
        let head = [
            format!("{BOLD}{title}{BOLD:#}"),
            format!("{DIM}    {ruler}{DIM:#}"),
            format!("{DIM}   +{}{DIM:#}", "-".repeat(ruler.len())),
        ];
        head.into_iter().chain(digits.iter().enumerate().map(row)).collect()
    }
}

/// The whole of a walled board. On the plane, the live cells with a margin for those about to be born.
fn readable_board(pattern: &Pattern) -> Result<Matrix> {
    let (rule, topology) = (pattern.rule(), pattern.topology());
    ensure!(
        rule == Rule::LIFE,
        "the two-bit step is Conway's rule, not {rule}: add `-r Life` to use these cells"
    );
    ensure!(
        topology.is_plane() || topology.edges() == Some(Edges::Dead),
        "the two-bit step has dead edges, unlike the grid {topology}: add `--edges dead` to use these cells"
    );
    let rect = topology.rect().unwrap_or_else(|| pattern.bounds().unwrap_or_default().padded(1));
    ensure!(rect.width > 0 && rect.height > 0, "the board has no cells to explain");
    ensure!(
        rect.width <= LONGEST_SIDE && rect.height <= LONGEST_SIDE,
        "a {}x{} board is too large to read, and the limit is {LONGEST_SIDE}x{LONGEST_SIDE}: \
         watch it with `life play`, or try `life explain glider`",
        brief(&rect.width),
        brief(&rect.height)
    );
    Ok(pattern.window(&rect)?.to_rows())
}

/// Four abreast if they fit, else two, else one.
fn write_side_by_side(stages: &[Vec<String>], columns: usize, out: &mut impl Write) -> Result<()> {
    let visible = |line: &String| anstream::adapter::strip_str(line).map(str::len).sum::<usize>();
    let pitch = stages.iter().flatten().map(visible).max().unwrap_or(0) + GAP;
    let abreast = [4, 2].into_iter().find(|count| count * pitch - GAP <= columns).unwrap_or(1);
    for group in stages.chunks(abreast) {
        for index in 0..group[0].len() {
            let padded =
                |stage: &Vec<String>| stage[index].clone() + &" ".repeat(pitch - visible(&stage[index]));
            writeln!(out, "{}", group.iter().map(padded).collect::<String>().trim_end())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_legend(out: &mut impl Write) -> Result<()> {
    writeln!(out, "Marking keeps the cell as it is now in bit 0 and writes its next state in bit 1.")?;
    writeln!(out, "Neighbours are read with & 1, so a mark never disturbs a count.\n")?;
    writeln!(out, "  {BOLD}value  next  now{BOLD:#}")?;
    for (value, (fate, style)) in FATES.iter().enumerate() {
        writeln!(out, "    {style}{value}      {}    {}   {fate}{style:#}", value >> 1, value & 1)?;
    }
    Ok(writeln!(out, "\nThen >> 1 drops the old bit, and next becomes now.")?)
}

/// Names the rule behind what marking did to a cell.
fn verdict(mark: u8, neighbours: u8) -> String {
    let rule = match (mark, neighbours) {
        (0, _) => "Reproduction: only exactly three bring a dead cell to life.",
        (1, ..2) => "Underpopulation: a live cell with fewer than two dies.",
        (1, _) => "Overpopulation: a live cell with more than three dies.",
        (2, _) => "Reproduction: a dead cell with exactly three comes to life.",
        _ => "Survival: a live cell with two or three lives on.",
    };
    let state = if mark & 1 == 1 { "alive" } else { "dead" };
    let plural = if neighbours == 1 { "" } else { "s" };
    let fate = FATES[usize::from(mark)].0;
    format!("is {state} with {neighbours} live neighbour{plural}, so it {fate} and is marked {mark}.\n{rule}")
}
