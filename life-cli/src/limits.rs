//! How much memory the system lets this process have.

use life_core::Budget;

/// About the address space that the program takes before it has read anything.
const PROGRAM_BYTES: u64 = 24 << 20;

/// The cap to work under: the one that was `asked` for, or else three quarters of what the process may use. The rest is
/// for buffers, stacks and the program itself.
pub(crate) fn memory(asked: Option<u64>) -> u64 {
    let usual = || physical_memory().map_or(Budget::default().limit(), |bytes| bytes / 4 * 3);
    // Past a `ulimit`, even a small allocation fails, and that cannot be caught. A list that grows claims up to a
    // quarter more address space than it uses.
    let ceiling =
        address_space().map(|bytes| (bytes / 4 * 3).min(bytes.saturating_sub(PROGRAM_BYTES) / 5 * 4));
    if asked.is_some() || ceiling.is_some() {
        make_allocator_frugal();
    }
    asked.unwrap_or_else(usual).min(ceiling.unwrap_or(u64::MAX))
}

/// Left alone, glibc keeps freed blocks of up to 32 MiB, and claims 64 MiB of address space for each thread. That is
/// faster, but the budget counts neither.
#[cfg_attr(
    all(target_os = "linux", target_env = "gnu"),
    expect(unsafe_code, reason = "no safe call tunes the allocator")
)]
fn make_allocator_frugal() {
    // SAFETY: these only set two of the allocator's parameters, and no other thread has started yet.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 17);
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// The tighter of `ulimit -v` and `ulimit -d`.
fn address_space() -> Option<u64> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current).min()
    }
    #[cfg(not(unix))]
    None
}

/// The machine's memory, or the control group's if that is less.
fn physical_memory() -> Option<u64> {
    let limits = Some(installed_memory()).filter(|&bytes| bytes > 0).into_iter();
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
    let Ok(mut system) = sysinfo::System::new() else { return 0 };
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
