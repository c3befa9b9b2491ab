//! Tells the kernel when a build is meant to compile quickly, as debug builds and the macros' copy are.

use std::env;

// Cargo.toml says why it is listed.
use fearless_simd as _;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(quick_build, wide_vectors)");
    let level = env::var("OPT_LEVEL").unwrap_or_default();
    if level == "0" || level == "1" {
        println!("cargo::rustc-cfg=quick_build");
    }
    // Each instruction set is another copy of every engine. With no optimisation they are half of the compiler's work,
    // and still far from fast.
    if level != "0" && env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64") {
        println!("cargo::rustc-cfg=wide_vectors");
    }
}
