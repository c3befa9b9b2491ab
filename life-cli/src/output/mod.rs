//! Where a result goes, and in what form.

pub(crate) mod checkpoint;
mod drawing;
mod file;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum, ValueHint};
use life_core::Pattern;
use life_core::formats::{self, Format, Losses, WriteError};

use crate::commands::WrongCall;
use crate::picture::{self, Film, Scale};
use crate::terminal;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// Write to this file, gzipped if it ends in .gz [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// The format [default: by the extension of -o; else a drawing on a terminal; else as the input]
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true)]
    to: Option<Form>,

    /// A cell's side in a picture [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS", value_parser = RangedU64ValueParser::<usize>::from(1..=1024))]
    cell_size: Option<usize>,
}

/// What `--to` can name. Each name and alias is also a file extension.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    Rle,
    Cells,
    Json,
    #[value(aliases = ["lif", "life"])]
    Life106,
    #[value(alias = "macrocell")]
    Mc,
    #[value(alias = "rs")]
    Rust,
    Png,
    Svg,
    Gif,
}

impl Form {
    /// The pattern format, unless it is a picture.
    fn format(self) -> Option<Format> {
        match self {
            Self::Rle => Some(Format::Rle),
            Self::Cells => Some(Format::Cells),
            Self::Json => Some(Format::Json),
            Self::Life106 => Some(Format::Life106),
            Self::Mc => Some(Format::Macrocell),
            Self::Rust => Some(Format::Rust),
            Self::Png | Self::Svg | Self::Gif => None,
        }
    }

    /// The form of the input, or RLE if that is one that is only read.
    fn like(input: Option<Format>) -> Self {
        let same = Self::value_variants().iter().find(|form| input.is_some() && form.format() == input);
        same.copied().unwrap_or(Self::Rle)
    }

    fn of_file(path: &Path) -> Option<Self> {
        let inner = if is_gzip(path) { path.file_stem()?.as_ref() } else { path };
        Self::from_str(inner.extension()?.to_str()?, true).ok()
    }

    fn name(self) -> String {
        self.to_possible_value().map_or_else(String::new, |value| value.get_name().into())
    }
}

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

impl Output {
    /// Settles the form, and finds out before any run whether the result could be written.
    pub(crate) fn prepare(&self, input: Option<Format>) -> Result<Target> {
        let path = self.output.clone().filter(|path| path != "-" && path != "/dev/stdout");
        let on_terminal = path.is_none() && io::stdout().is_terminal();
        let named = self.to.or_else(|| Form::of_file(path.as_ref()?));
        let form = named.unwrap_or_else(|| Form::like(input));
        let drawn = on_terminal && named.is_none() && form != Form::Json;
        let target = Target { path, form, drawn, cell_size: self.cell_size };

        let is_picture = form.format().is_none();
        ensure!(
            is_picture || self.cell_size.is_none(),
            WrongCall("--cell-size applies only to a picture".into())
        );
        ensure!(
            !(on_terminal && matches!(form, Form::Png | Form::Gif)),
            WrongCall(format!("a {0} would garble the terminal: add `-o picture.{0}`", form.name()))
        );
        if let Some(path) = target.path() {
            ensure!(
                !(is_picture && is_gzip(path)),
                WrongCall("only pattern files are gzipped, not pictures".into())
            );
            file::check(path)?;
            if named.is_none() && path.extension().is_some() && !is_gzip(path) {
                terminal::note(&format!(
                    "the extension names no format, so writing {}; --to picks another",
                    form.name()
                ));
            }
        }
        Ok(target)
    }
}

/// Whether the file's name asks for a picture, from which no pattern can be read back.
pub(crate) fn is_picture(path: &Path) -> bool {
    Form::of_file(path).is_some_and(|form| form.format().is_none())
}

/// Saves a pattern in the form that the file's name says. Like each `write` here, it returns any caveat.
pub(crate) fn save(pattern: &Pattern, path: &Path) -> Result<Option<String>> {
    let form =
        Form::of_file(path).filter(|&form| form.format().is_some() || form != Form::Gif && !is_gzip(path));
    let form = form.context("end the name in .rle, .mc, .cells, .json, .lif, .rs, .png or .svg")?;
    Target { path: Some(path.into()), form, drawn: false, cell_size: None }.write(pattern)
}

/// A place that can be written to, and the form that it gets.
pub(crate) struct Target {
    /// Standard output if there is none.
    path: Option<PathBuf>,
    form: Form,
    /// Whether a drawing in the terminal stands in for the form.
    drawn: bool,
    cell_size: Option<usize>,
}

impl Target {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(crate) fn cell_size(&self) -> Option<usize> {
        self.cell_size
    }

    /// Whether it takes the whole run, through [`Target::write_film`].
    pub(crate) fn is_film(&self) -> bool {
        self.form == Form::Gif
    }

    pub(crate) fn write_film(&self, film: &Film) -> Result<Option<String>> {
        self.send(|out| Ok(film.write(out)?))?;
        Ok(film.caveat())
    }

    /// Writes one generation, and returns what the user should know of the result.
    pub(crate) fn write(&self, pattern: &Pattern) -> Result<Option<String>> {
        if self.drawn {
            return drawing::write(pattern, terminal::columns(), &mut anstream::stdout().lock());
        }
        let Some(format) = self.form.format() else {
            let (canvas, squares) = Scale::still(self.cell_size).compose(pattern);
            self.send(|out| match self.form {
                Form::Svg => Ok(picture::write_svg(&canvas, &squares, out)?),
                _ => picture::write_png(&canvas, &squares, out),
            })?;
            return Ok(canvas.caveat());
        };
        self.send(|out| encode(pattern, format, self.path().is_some_and(is_gzip), out))?;
        let Losses { rule, grid } = format.losses(pattern);
        let lost = [
            rule.then(|| format!("rule {}", pattern.rule())),
            grid.then(|| format!("grid {}", pattern.topology())),
        ];
        let lost = lost.into_iter().flatten().reduce(|rule, grid| format!("{rule} or the {grid}"));
        Ok(lost.map(|lost| format!("the {format} format cannot hold the {lost}; rle and mc can")))
    }

    fn send(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        match &self.path {
            Some(path) => file::write(path, fill),
            None => file::buffered(io::stdout().lock(), fill),
        }
    }

    /// The options that ask for the same again, whatever the input.
    pub(crate) fn to_words(&self) -> Vec<String> {
        let implied = self.drawn || self.path().and_then(Form::of_file) == Some(self.form);
        let path = self.path().map(|path| ["-o".into(), terminal::operand(path)]);
        let form = (!implied).then(|| ["--to".into(), self.form.name()]);
        let cell_size = self.cell_size.map(|size| ["--cell-size".into(), size.to_string()]);
        [path, form, cell_size].into_iter().flatten().flatten().collect()
    }
}

fn encode(pattern: &Pattern, format: Format, gzip: bool, out: &mut dyn Write) -> Result<()> {
    let write = if gzip { formats::write_gzip } else { formats::write };
    write(pattern, format, out).map_err(|error| match error {
        // Unwrapped, so that a closed pipe is recognised.
        WriteError::Io(error) => error.into(),
        other => other.into(),
    })
}
