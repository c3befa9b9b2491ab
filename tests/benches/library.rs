//! Every public feature on tiny, usual, large and awkward inputs:
//! `cargo bench -p life-tests --features criterion --bench library`.

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, Throughput};
use life_core::analysis::{self, Batch};
use life_core::formats::{self, Format, ReadOptions};
use life_core::{
    Board, Cell, Edges, Engine, Pattern, Rect, Rule, Settings, Symmetry, Topology, Universe, Viewport,
    step_in_place,
};

fn boards() -> Vec<(&'static str, Board)> {
    let mut diagonal = Board::new(3001, 3001);
    (0..3001).for_each(|at| diagonal.set(at, at, true));
    vec![
        ("tiny", Board::soup(11, 7, 0.4, 1)),
        ("usual", Board::soup(701, 499, 0.4, 2)),
        ("large", Board::soup(2203, 1601, 0.4, 3)),
        ("wide", Board::soup(100_003, 5, 0.4, 4)),
        ("tall", Board::soup(5, 100_003, 0.4, 5)),
        ("sparse", Board::soup(2203, 1601, 0.002, 6)),
        ("diagonal", diagonal),
    ]
}

/// Times `work` on what `prepare` makes of each board.
fn on_each<T, R>(
    criterion: &mut Criterion,
    name: &str,
    prepare: impl Fn(&Board) -> T,
    work: impl Fn(&mut T) -> R,
) {
    let mut group = criterion.benchmark_group(name);
    for (shape, board) in boards() {
        group.throughput(Throughput::Elements((board.width() * board.height()) as u64));
        group.bench_function(shape, |bencher| {
            bencher.iter_batched_ref(|| prepare(&board), &work, BatchSize::LargeInput)
        });
    }
}

fn matrix<T: Cell>(criterion: &mut Criterion) {
    let name = std::any::type_name::<T>();
    on_each(criterion, &format!("step_in_place/{name}"), Board::to_rows::<T>, |rows| step_in_place(rows));
}

fn board(criterion: &mut Criterion) {
    on_each(criterion, "board/from_rows", Board::to_rows::<u8>, |rows| Board::from_rows(rows));
    on_each(criterion, "board/to_rows", Board::clone, |board| board.to_rows::<u8>());
    on_each(criterion, "board/step", Board::clone, Board::step);
    on_each(criterion, "board/advance 100", Board::clone, |board| board.advance(100));
    on_each(criterion, "board/rotate", Board::clone, |board| board.transformed(Symmetry::RotateRight));
    on_each(criterion, "board/flip", Board::clone, |board| board.transformed(Symmetry::FlipLeftRight));
    on_each(criterion, "board/pad", Board::clone, |board| board.padded(3));
    on_each(criterion, "board/trim", Board::clone, |board| board.trimmed());
    on_each(criterion, "board/fill", Board::clone, |board| board.fill_random(0.3, 1));
    on_each(criterion, "board/live_cells", Board::clone, |board| {
        board.live_cells().map(|(x, y)| x ^ y).sum::<usize>()
    });
    on_each(criterion, "board/set", Board::clone, |board| {
        (0..board.height()).for_each(|y| board.set(y % 5, y, true))
    });
    on_each(criterion, "board/display", Board::clone, |board| board.to_string());
    on_each(criterion, "board/xor", |board| (board.clone(), !board), |(left, right)| *left ^= &*right);
    on_each(criterion, "board/torus 100", Board::clone, |board| {
        board.advance_under(Rule::LIFE, Edges::Wrap, 100)
    });
}

fn patterns(criterion: &mut Criterion) {
    let on_board: fn(&Board) -> Pattern = |board| board.clone().into();
    let in_tree: fn(&Board) -> Pattern =
        |board| Pattern::from_cells(board.live_cells().map(|(x, y)| (x as i64, y as i64))).unwrap();
    for (storage, make) in [("board", on_board), ("tree", in_tree)] {
        let mut time = |name: &str, work: &dyn Fn(&mut Pattern)| {
            on_each(criterion, &format!("pattern in a {storage}/{name}"), make, work);
        };
        let mut replace = |name: &str, edit: fn(Pattern) -> Pattern| {
            time(name, &|pattern| *pattern = edit(std::mem::take(pattern)));
        };
        replace("rotate", |pattern| pattern.transformed(Symmetry::RotateRight));
        replace("crop", |pattern| pattern.cropped(&Rect::new(1, 1, 600, 400)));
        replace("union", |pattern| pattern.clone().translated(3, 1).unwrap() | pattern);
        time("set 1000", &|pattern| {
            (0..1000).for_each(|at| pattern.set(at % 40 - 20, at / 40, true).unwrap())
        });
        time("iter", &|pattern| _ = black_box(pattern.iter().count()));
        time("hash", &|pattern| _ = black_box(RandomState::new().hash_one(pattern)));
    }
}

fn judge(criterion: &mut Criterion) {
    criterion.bench_function("assert_is_life", |bencher| {
        bencher.iter(|| life_core::assert_is_life(Board::stepped))
    });
}

fn files(criterion: &mut Criterion) {
    for format in [Format::Rle, Format::Cells, Format::Json, Format::Life106, Format::Macrocell] {
        let written = |pattern: &Pattern| {
            let mut bytes = Vec::new();
            formats::write(pattern, format, &mut bytes).unwrap();
            bytes
        };
        let pattern = |board: &Board| Pattern::from(board.clone());
        on_each(criterion, &format!("write/{format:?}"), pattern, |pattern| written(pattern));
        let read = |bytes: &mut Vec<u8>| formats::read(&bytes[..], &ReadOptions::default()).unwrap();
        on_each(criterion, &format!("read/{format:?}"), |board| written(&pattern(board)), read);
    }
}

fn universes(criterion: &mut Criterion) {
    for engine in Engine::ALL {
        let start =
            |board: &Board| Universe::new(board.clone().into(), Settings { engine, ..Settings::default() });
        let running = |board: &Board| {
            let mut universe = start(board);
            universe.advance(1).unwrap();
            universe
        };
        on_each(criterion, &format!("{engine}/first generation"), start, |universe| universe.advance(1));
        on_each(criterion, &format!("{engine}/advance 100"), start, |universe| universe.advance(100));
        on_each(criterion, &format!("{engine}/to_pattern"), running, |universe| universe.to_pattern());
        on_each(criterion, &format!("{engine}/population"), running, |universe| universe.population());
        for zoom in [0, 4] {
            let viewport = Viewport::new(0, 0, zoom, 160, 96);
            on_each(criterion, &format!("{engine}/view {zoom}"), running, |universe| {
                universe.view(&viewport)
            });
        }
    }
    let torus = |board: &Board| {
        let grid = Topology::torus(board.width() as u32, board.height() as u32);
        Universe::from(Pattern::from(board.clone()).centred_on(grid).unwrap())
    };
    on_each(criterion, "auto/torus 100", torus, |universe| universe.advance(100));
}

fn analyses(criterion: &mut Criterion) {
    for side in [4, 16, 50] {
        let soup = Pattern::from(Board::soup(side, side, 0.5, 1));
        criterion.bench_function(&format!("identify/{side}"), |bencher| {
            bencher.iter(|| analysis::identify(&soup, 50_000));
        });
        criterion.bench_function(&format!("objects_left/{side}"), |bencher| {
            bencher.iter(|| analysis::objects_left(&soup, 50_000));
        });
    }
    for soups in [1, 100, 1000] {
        criterion.bench_function(&format!("search_soups/{soups}"), |bencher| {
            bencher.iter(|| analysis::search_soups(Rule::LIFE, Batch { seed: 1, soups: 0..soups }));
        });
    }
}

fn main() {
    let brief = Criterion::default().sample_size(10).nresamples(2000).warm_up_time(Duration::from_millis(20));
    let criterion = &mut brief.measurement_time(Duration::from_millis(50)).configure_from_args();
    for suite in [
        matrix::<u8>,
        matrix::<i16>,
        matrix::<i32>,
        matrix::<u64>,
        matrix::<i128>,
        board,
        patterns,
        judge,
        files,
        universes,
        analyses,
    ] {
        suite(criterion);
    }
    criterion.final_summary();
}
