//! Where a pattern comes from, and the rule and board that the options put it on.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};
use life_core::formats::{self, Loaded, ReadError, ReadOptions};
use life_core::{Board, Budget, Error, Pattern, Placement, Rule, Topology, catalogue};
use same_file::Handle;

use crate::errors::{BadText, WrongCall};
use crate::origin::Origin;
use crate::terminal;
use crate::values::{self, Size};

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

#[derive(Clone, Copy)]
pub(crate) struct SoupRecipe {
    pub(crate) density: f64,
    pub(crate) seed: u64,
}

impl SoupRecipe {
    pub(crate) fn board(self, width: u32, height: u32, budget: Budget) -> Result<Board> {
        let mut board = Board::try_new(width, height, budget)?;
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

    /// The pattern, for a command that does not write it. A note says what was left out of it.
    pub(crate) fn load(&self, budget: Budget) -> Result<Pattern> {
        let (pattern, origin) = self.fetch(budget)?;
        origin.reading_note().inspect(|note| terminal::note(note));
        Ok(pattern)
    }

    /// The pattern, for a command that may write it. Its origin knows what each format would lose.
    pub(crate) fn read(&self, budget: Budget) -> Result<(Pattern, Origin)> {
        let (pattern, origin) = self.fetch(budget)?;
        let origin = origin.holding(&pattern);
        Ok((pattern, origin))
    }

    fn fetch(&self, budget: Budget) -> Result<(Pattern, Origin)> {
        ensure!(
            self.size.is_none() || self.edges != Some(Edges::None),
            WrongCall("--size gives a board, but `--edges none` is the infinite plane".into())
        );
        let (pattern, origin) = match (self.soup, &self.pattern) {
            (Some(Size { width, height }), _) => {
                self.adopt(self.soup_recipe().board(width, height, budget)?.into(), budget)?
            }
            (None, Some(path)) => self.open(path, budget)?,
            (None, None) => bail!(WrongCall("give a PATTERN or --soup".into())),
        };
        Ok((self.place(pattern, budget)?, origin))
    }

    /// Applies `--rule` to a pattern that no file describes.
    fn adopt(&self, pattern: Pattern, budget: Budget) -> Result<(Pattern, Origin)> {
        let pattern = match self.rule {
            Some((rule, Some(grid))) => pattern.with_rule(rule).placed(Placement::Grid(grid), budget)?,
            Some((rule, None)) => pattern.with_rule(rule),
            None => pattern,
        };
        Ok((pattern, Origin::default()))
    }

    fn open(&self, path: &Path, budget: Budget) -> Result<(Pattern, Origin)> {
        let with_origin = |loaded: Loaded, name, path, file| {
            let origin = Origin::of_text(name, path, file, &loaded);
            (loaded.pattern, origin)
        };
        if path == "-" {
            if io::stdin().is_terminal() {
                terminal::note("type or paste a pattern, then press Ctrl-D");
            }
            return Ok(with_origin(
                self.parse(io::stdin().lock(), "<stdin>", budget)?,
                "<stdin>",
                None,
                Handle::stdin(),
            ));
        }
        let name = path.to_string_lossy();
        // A folder that happens to be called `glider` holds no pattern, so it does not hide the name.
        let error = match File::open(path) {
            Ok(_) if path.is_dir() => io::ErrorKind::IsADirectory.into(),
            Ok(file) => {
                return Ok(with_origin(
                    self.parse(&file, &name, budget)?,
                    &name,
                    Some(path),
                    Handle::from_file(file),
                ));
            }
            Err(error) if path.exists() => return Err(error).context(format!("cannot read {name}")),
            Err(error) => error,
        };
        if let Some(entry) = catalogue::find(&name) {
            self.adopt(entry.pattern(), budget)
        } else if formats::is_apgcode(&name) {
            Ok((self.parse(name.as_bytes(), "<apgcode>", budget)?.pattern, Origin::default()))
        } else if error.kind() != io::ErrorKind::NotFound {
            Err(error).context(format!("cannot read {name}"))
        } else {
            let hint = match catalogue::suggest(&name) {
                Some(meant) => format!("did you mean `{}`?", meant.name()),
                None => "`life patterns` lists the built-in ones".into(),
            };
            bail!("there is no file or pattern called `{name}`; {hint}")
        }
    }

    fn parse(&self, bytes: impl Read, name: &str, budget: Budget) -> Result<Loaded> {
        // Cells outside the file's grid need not be dropped if that grid is about to go.
        let plane = (self.edges == Some(Edges::None)).then_some(Topology::PLANE);
        let (rule, grid) = self.rule.unzip();
        let options = ReadOptions { rule, topology: plane.or(grid.flatten()), memory: budget.left() };
        formats::read(bytes, &options).map_err(|error| match error {
            ReadError::Parse(error) => BadText { file: name.into(), error }.into(),
            other => anyhow!(other).context(format!("cannot read {name}")),
        })
    }

    /// Applies `--edges` and `--size`.
    fn place(&self, pattern: Pattern, budget: Budget) -> Result<Pattern> {
        let edges = match (self.edges, self.size) {
            (None, None) => return Ok(pattern),
            (Some(Edges::None), _) => return Ok(pattern.with_topology(Topology::PLANE)?),
            (Some(Edges::Dead), _) => Some(life_core::Edges::Dead),
            (Some(Edges::Wrap), _) => Some(life_core::Edges::Wrap),
            (None, Some(_)) => None,
        };
        let size = self.size.map(|Size { width, height }| (width, height));
        pattern.placed(Placement::Board { edges, size }, budget).map_err(|error| match error {
            Error::CannotResize(grid) => {
                anyhow!("--size cannot resize the grid {grid}: add --edges, or give the new grid as a suffix of --rule")
            }
            other => other.into(),
        })
    }
}
