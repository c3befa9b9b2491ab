//! What a run may use: the engine, threads and memory.

use std::num::NonZeroUsize;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_core::{Engine, Settings};

use crate::values;

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub(crate) struct Resources {
    /// How to compute; every engine gives the same cells
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = engine_names())]
    engine: Engine,

    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// The most memory for cells, such as 512MiB [default: 3/4 of what the process may use]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
}

impl Resources {
    pub(crate) fn settings(&self) -> Settings {
        let memory = self.memory.unwrap_or_else(default_memory);
        Settings { engine: self.engine, threads: self.threads, memory }
    }

    /// The options that ask for the same again.
    pub(crate) fn to_words(&self) -> Vec<String> {
        let engine = (self.engine != Engine::Auto).then(|| ["--engine".into(), self.engine.to_string()]);
        let threads = self.threads.map(|threads| ["--threads".into(), threads.to_string()]);
        let memory = self.memory.map(|memory| ["--memory".into(), memory.to_string()]);
        [engine, threads, memory].into_iter().flatten().flatten().collect()
    }
}

fn engine_names() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.map(|engine| engine.name())).try_map(|name| {
        Engine::ALL
            .into_iter()
            .find(|engine| engine.name().eq_ignore_ascii_case(&name))
            .ok_or("no such engine")
    })
}

/// A share that leaves room for buffers, stacks and the program itself.
pub(crate) fn default_memory() -> u64 {
    allowance().map_or_else(|| Settings::default().memory, |bytes| bytes / 4 * 3)
}

/// The bytes that this process may use: the tightest of the limits that the system has.
fn allowance() -> Option<u64> {
    let limits = Some(installed_memory()).filter(|&bytes| bytes > 0).into_iter();
    #[cfg(unix)]
    let limits = {
        use rustix::process::{Resource, getrlimit};
        limits.chain([Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current))
    };
    #[cfg(target_os = "linux")]
    let limits = limits.chain(cgroup_limit(
        &std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default(),
        "/sys/fs/cgroup".as_ref(),
    ));
    limits.min()
}

/// One system call, where the `sysinfo` crate would start by reading every processor's statistics.
#[cfg(target_os = "linux")]
fn installed_memory() -> u64 {
    let system = rustix::system::sysinfo();
    (u128::from(system.totalram) * u128::from(system.mem_unit)) as u64
}

#[cfg(not(target_os = "linux"))]
fn installed_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    system.total_memory()
}

/// The tightest limit on the process's control group or one above it: a container, a service, a batch job.
#[cfg(target_os = "linux")]
fn cgroup_limit(memberships: &str, mount: &std::path::Path) -> Option<u64> {
    let tightest = |membership: &str| {
        let (folder, file, group) = match membership.split_once(':')?.1.split_once(":/")? {
            ("", group) => ("", "memory.max", group),
            ("memory", group) => ("memory", "memory.limit_in_bytes", group),
            _ => return None,
        };
        let limit = |group| std::fs::read_to_string(mount.join(folder).join(group).join(file)).ok();
        std::path::Path::new(group).ancestors().filter_map(|group| limit(group)?.trim().parse().ok()).min()
    };
    memberships.lines().filter_map(tightest).min()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_limit_on_any_enclosing_control_group_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("batch/job/memory.max", "max\n"),
            ("batch/memory.max", "4096\n"),
            ("memory/memory.limit_in_bytes", "8192\n"),
        ] {
            let file = mount.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, limit).unwrap();
        }
        assert_eq!(cgroup_limit("0::/batch/job\n", mount.path()), Some(4096));
        assert_eq!(cgroup_limit("5:cpu:/batch\n4:memory:/docker/1\n", mount.path()), Some(8192));
        assert_eq!(cgroup_limit("0::/\n", mount.path()), None);
    }
}
