//! Where a pattern comes from, and the rule and board that the options put it on.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};
use life_core::formats::{self, Format, ParseError, ReadError, ReadOptions};
use life_core::{Board, Int, Pattern, Rule, Topology};

use crate::commands::WrongCall;
use crate::values::{self, Size};
use crate::{catalogue, terminal};

#[derive(Args)]
#[command(next_help_heading = "Pattern")]
pub(crate) struct Source {
    /// A file, - for standard input, a name from `life patterns`, or an apgcode
    #[arg(required_unless_present = "soup", conflicts_with_all = ["soup", "density", "seed"])]
    #[arg(value_hint = ValueHint::FilePath, help_heading = None)]
    pattern: Option<PathBuf>,

    /// Start from random cells instead
    #[arg(long, value_name = "WxH")]
    soup: Option<Size>,

    /// The share of a soup that is alive
    #[arg(long, value_name = "SHARE", default_value = "0.5", value_parser = values::density)]
    density: f64,

    /// The same seed gives the same soup everywhere
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,

    /// Replace the rule, such as B36/S23 or HighLife; a suffix such as :T30,20 replaces the grid too
    #[arg(short, long, value_parser = life_core::parse_rule)]
    rule: Option<(Rule, Option<Topology>)>,

    /// Walls, a torus or the infinite plane [default: as the file says; else dead for JSON or with --size;
    /// else none]
    #[arg(long, value_enum)]
    edges: Option<Edges>,

    /// The board, with the pattern centred on it [default: the pattern's own rectangle]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Edges {
    Dead,
    Wrap,
    None,
}

/// A pattern, and the format that it came in if it came from text.
pub(crate) struct Input {
    pub(crate) pattern: Pattern,
    pub(crate) format: Option<Format>,
}

/// A mistake in a file, which is shown in its line.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {error}")]
pub(crate) struct BadText {
    pub(crate) file: String,
    pub(crate) error: ParseError,
}

#[derive(Clone, Copy)]
pub(crate) struct SoupRecipe {
    pub(crate) density: f64,
    pub(crate) seed: u64,
}

impl SoupRecipe {
    pub(crate) fn board(self, width: u32, height: u32, memory: u64) -> Result<Board> {
        let mut board = Board::try_new(width, height, memory)?;
        board.fill_random(self.density, self.seed);
        Ok(board)
    }
}

impl Source {
    pub(crate) fn soup_recipe(&self) -> SoupRecipe {
        SoupRecipe { density: self.density, seed: self.seed }
    }

    pub(crate) fn rule(&self) -> Option<(Rule, Option<Topology>)> {
        self.rule
    }

    pub(crate) fn load(&self, memory: u64) -> Result<Input> {
        ensure!(
            self.size.is_none() || self.edges != Some(Edges::None),
            WrongCall("--size gives a board, but `--edges none` is the infinite plane".into())
        );
        let input = match (self.soup, &self.pattern) {
            (Some(Size { width, height }), _) => {
                self.adopt(self.soup_recipe().board(width, height, memory)?.into())?
            }
            (None, Some(path)) => self.open(path, memory)?,
            (None, None) => bail!(WrongCall("give a PATTERN or --soup".into())),
        };
        Ok(Input { pattern: self.place(input.pattern)?, ..input })
    }

    /// Applies `--rule` to a pattern that no file describes.
    fn adopt(&self, pattern: Pattern) -> Result<Input> {
        let pattern = match self.rule {
            Some((rule, Some(grid))) => pattern.with_rule(rule).centred_on(grid)?,
            Some((rule, None)) => pattern.with_rule(rule),
            None => pattern,
        };
        Ok(Input { pattern, format: None })
    }

    fn open(&self, path: &Path, memory: u64) -> Result<Input> {
        if path == "-" {
            if io::stdin().is_terminal() {
                terminal::note("type or paste a pattern, then press Ctrl-D");
            }
            return self.read(io::stdin().lock(), "<stdin>", memory);
        }
        let name = path.to_string_lossy();
        // A folder that happens to be called `glider` holds no pattern, so it does not hide the name.
        let error = match File::open(path) {
            Ok(_) if path.is_dir() => io::ErrorKind::IsADirectory.into(),
            Ok(file) => return self.read(file, &name, memory),
            Err(error) if path.exists() => return Err(error).context(format!("cannot read {name}")),
            Err(error) => error,
        };
        if let Some(classic) = catalogue::find(&name) {
            self.adopt(classic.pattern())
        } else if looks_like_apgcode(&name) {
            Ok(Input { format: None, ..self.read(name.as_bytes(), "<apgcode>", memory)? })
        } else if error.kind() != io::ErrorKind::NotFound {
            Err(error).context(format!("cannot read {name}"))
        } else {
            let hint = match catalogue::suggest(&name) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "`life patterns` lists the built-in ones".into(),
            };
            bail!("there is no file or pattern called `{name}`; {hint}")
        }
    }

    fn read(&self, bytes: impl Read, name: &str, memory: u64) -> Result<Input> {
        // Cells outside the file's grid need not be dropped if that grid is about to go.
        let plane = (self.edges == Some(Edges::None)).then_some(Topology::PLANE);
        let (rule, grid) = self.rule.unzip();
        let options = ReadOptions { rule, topology: plane.or(grid.flatten()), memory };
        let loaded = formats::read(bytes, &options).map_err(|error| match error {
            ReadError::Parse(error) => BadText { file: name.into(), error }.into(),
            other => anyhow!(other).context(format!("cannot read {name}")),
        })?;
        if loaded.dropped > 0 {
            terminal::note(&format!(
                "live cells outside the file's own grid were left out: {}",
                loaded.dropped
            ));
        }
        if loaded.skipped > 0 {
            terminal::note(&format!("only the first of {} patterns in {name} was read", loaded.skipped + 1));
        }
        Ok(Input { pattern: loaded.pattern, format: Some(loaded.format) })
    }

    /// Applies `--edges` and `--size`.
    fn place(&self, pattern: Pattern) -> Result<Pattern> {
        let grid = match (self.edges, self.size) {
            (None, None) => return Ok(pattern),
            (Some(Edges::None), _) => return Ok(pattern.with_topology(Topology::PLANE)?),
            (Some(Edges::Dead), _) => Topology::walled,
            (Some(Edges::Wrap), _) => Topology::torus,
            (None, Some(_)) => same_edges(pattern.topology())?,
        };
        let Size { width, height } = self.size.map_or_else(|| own_size(&pattern), Ok)?;
        Ok(pattern.centred_on(grid(width, height))?)
    }
}

/// `xs4_33`, `xp2_7`, `xq4_153`.
fn looks_like_apgcode(name: &str) -> bool {
    let prefix =
        name.split_once('_').and_then(|(prefix, _)| prefix.strip_prefix('x')?.strip_prefix(['s', 'p', 'q']));
    prefix.is_some_and(|number| number.parse::<u64>().is_ok()) && !name.contains('.')
}

/// What makes a grid like this one at another size.
fn same_edges(grid: Topology) -> Result<fn(u32, u32) -> Topology> {
    let (width, height) = (grid.width().unwrap_or(0), grid.height().unwrap_or(0));
    if grid.is_plane() || grid == Topology::walled(width, height) {
        Ok(Topology::walled)
    } else if grid == Topology::torus(width, height) {
        Ok(Topology::torus)
    } else {
        bail!("--size cannot resize the grid {grid}: add --edges, or give the new grid as a suffix of --rule")
    }
}

fn own_size(pattern: &Pattern) -> Result<Size> {
    let (rect, side) = (pattern.rect(), |cells: &Int| u32::try_from(cells.to_u64()?).ok());
    let size = side(&rect.width).zip(side(&rect.height)).map(|(width, height)| Size { width, height });
    size.ok_or_else(|| anyhow!("the pattern is too large for a board, whose sides are at most {}", u32::MAX))
}
