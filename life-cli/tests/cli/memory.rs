//! Every command peaks within 16 MiB of `--memory`, or refuses.

use std::fs;

use crate::shell::Shell;
use crate::terminal::code_of;

const CAP_MIB: u64 = 8;

/// The exit code, and the most memory that the command was seen to hold, in MiB.
fn code_and_peak(shell: &Shell, arguments: &str) -> (i32, u64) {
    let mut child = shell.command(&format!("exec life {arguments} >/dev/null 2>&1")).spawn().unwrap();
    let mut peak = 0;
    loop {
        // The kernel keeps the high-water mark, so only a rise in the last moment could be missed.
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kibibytes =
            status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok());
        peak = peak.max(kibibytes.unwrap_or(0_u64) >> 10);
        if let Some(status) = child.try_wait().unwrap() {
            return (code_of(status), peak);
        }
        std::thread::sleep(std::time::Duration::from_micros(200));
    }
}

#[test]
fn the_peak_stays_near_the_cap() {
    let shell = Shell::new();
    let scattered =
        (1..20_000_u64).map(|at| format!("{} {}\n", at.pow(3) % 999_999_937, at.pow(4) % 999_999_929));
    fs::write(shell.path("scattered"), format!("#Life 1.06\n{}", String::from_iter(scattered))).unwrap();
    fs::write(shell.path("comments"), "#C a\n".repeat(700_000) + "o!").unwrap();
    // An unoptimised program is itself larger than the one that people install.
    let (_, idle) = code_and_peak(&shell, "info --soup 300x300 -g 300");
    for (arguments, expected) in [
        ("convert scattered -o a.mc", 1),
        ("convert comments -o a.mc", 1),
        ("census --soup 3000x3000 --limit 0", 1),
        ("convert --soup 7000x7000 -o a.mc", 0),
        ("convert --soup 7000x7000 -o a.cells", 0),
        ("convert --soup 7000x7000 --cell-size 2 -o a.png", 1),
        ("run --soup 3000x3000 --cell-size 1 -o a.gif", 1),
        ("info gosper-gun -g 2^600", 0),
    ] {
        let (code, peak) = code_and_peak(&shell, &format!("{arguments} --memory {CAP_MIB}MiB"));
        assert!(
            code == expected && peak <= idle + CAP_MIB + 6,
            "{arguments}: exit {code}, {peak} MiB, idle {idle}"
        );
    }
}

#[test]
fn a_ulimit_lowers_the_cap() {
    let refusal = "error: this needs at least 512 MiB of memory, and the limit is 300 MiB\n";
    for script in [
        "ulimit -d 409600; life info --soup 65536x65536",
        "ulimit -v 409600; life info --soup 65536x65536 --memory 9GB",
    ] {
        assert_eq!(Shell::new().run(script), (1, refusal.into()));
    }
}

#[test]
fn threads_that_cannot_start_are_done_without() {
    let shell = Shell::new();
    let job = "life census --soups 40 --threads 4";
    assert_eq!(shell.output(&format!("RUST_MIN_STACK=1000000000000000 {job}")), shell.output(job));
}

#[test]
fn the_deepest_tree_fits_a_stack_of_one_mebibyte() {
    let script =
        "ulimit -s 1024; life run glider -g 2^1999 -o far.mc; life run far.mc -g 100 --to mc | life info -";
    assert!(Shell::new().output(script).contains("population  5\n"));
}
